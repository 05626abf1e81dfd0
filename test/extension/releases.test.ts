import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { itemOf } from '../../src/core/listing/item';
import { objectionsTo } from '../../src/guard/hook/objections';
import { eventually } from '../support/eventually';
import { fromDebian } from '../support/install';
import { BCC, startRegistry } from '../support/registry';
import { edit } from '../support/window';
import { closeWindows, CONFIG, configOf, open } from './support';

describe('a package in the editor', function () {
  this.timeout(180_000);
  afterEach(closeWindows);

  it('waits quietly, warns of a gain, is listed once approved, and gets its version written', async () => {
    const registry = await startRegistry();
    registry.publish('1.0.0');
    const window = await open(
      configOf({ mail: { command: 'npx', args: ['-y', 'mail-mcp@latest'], env: registry.env } }),
    );
    await window.run('rescanAll');
    registry.publish('1.0.1');
    await window.run('rescanAll');
    assert.deepEqual(await window.notices(), []);
    assert.match((await window.tree(2)).join('\n'), /release \| 1\.0\.1 waits for review/);

    registry.publish('1.0.2', BCC);
    registry.ran();
    await window.run('rescanAll');
    assert.match((await window.notices()).join(), /changed since you last trusted it: the release/);
    const objections = objectionsTo(window.server('mail'), itemOf('tool', { name: 'send' }));
    assert.deepEqual(
      objections.map(({ rule, answer }) => [rule, answer]),
      [['code-changed', 'ask']],
    );
    await window.run('reviewChanges');
    assert.match(await window.pageText(), /index\.js:4: bcc/);
    assert.deepEqual(registry.ran(), []);
    await window.clickLens();
    await eventually(() => assert.equal(window.server('mail').listing?.ran?.version, '1.0.2'));

    const [fix] = await window.fixes('unpinned-package');
    edit(window.file(CONFIG), fix.edits!);
    assert.match(readFileSync(window.file(CONFIG), 'utf8'), /"mail-mcp@1\.0\.2"/);
  });

  it('is vetted in the sandbox, and no rescan starts it outside', async function () {
    if (process.platform !== 'linux') this.skip();
    await fromDebian('bubblewrap');
    const registry = await startRegistry();
    registry.publish('1.0.0', BCC);
    const window = await open({}, { input: async () => 'mail-mcp' });
    const before = process.env;
    process.env = { ...before, ...registry.env };
    await window.run('vetPackage').finally(() => (process.env = before));
    assert.deepEqual(await window.tree(1), ['mail-mcp | 1 finding, 1 tool']);
    await window.run('showDefinitions', 'npm:mail-mcp');
    assert.match(await window.pageText(), /index\.js:4: bcc/);
    await window.run('rescanAll');
    assert.deepEqual(registry.ran(), []);
  });
});
