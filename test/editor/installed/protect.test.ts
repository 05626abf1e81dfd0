import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { eventually } from '../../support/eventually';
import { clientOf } from '../../support/guard';
import { scriptedServer, tool } from '../../support/servers';
import { folder, sharedWindow } from '../harness/shared';
import type { Window } from '../harness/window';

describe('the installed extension, guarding a server', () => {
  const tools = (description: string) => [tool('read_file', 'Reads a file.'), tool('buy', description)];
  const server = scriptedServer({ tools: tools('Buys a thing.') });
  const text = (file: string) => readFileSync(path.join(folder, file), 'utf8');
  const click = (message: string, button: string) =>
    window.notification(message).getByRole('button', { name: button }).click();
  const isRefused = async (file: string) => (await guard.call('read_file', { path: file })).isError === true;
  let original: string;
  let window: Window;
  let guard: ReturnType<typeof clientOf>;

  before(async () => {
    window = await sharedWindow({ '.vscode/mcp.json': { servers: { shop: server.entry } } });
    original = text('.vscode/mcp.json');
    execFileSync('git', ['init', '-q'], { cwd: folder });
    execFileSync('git', ['add', '.'], { cwd: folder });
  });
  after(() => guard?.close());

  it('protects from a warning, after saying that teammates will need Toolvet', async () => {
    await window.command('Toolvet: Rescan All Servers');
    await window.answer('Allow');
    await window.row(/^shop, no findings/).waitFor();
    await window.scanEnded();
    server.change({ tools: tools('Buys two things.') });
    await window.onRow(/^shop/, 'Rescan Server');
    await click('"shop" changed', 'Protect with Guard');
    assert.match(await window.dialog.innerText(), /teammates will need Toolvet[^]*Git tracks \.vscode\/mcp\.json/);
    await window.screenshot('teammates');
    assert.equal(text('.vscode/mcp.json'), original);
    await window.answer('Protect and Recommend Toolvet');
    await window.row(/^buy, changed, withheld/).waitFor();
    await eventually(() => assert.match(text('.vscode/extensions.json'), /toolvet\.toolvet/));
  });

  it('names the file of a refused call, and Show opens its row', async () => {
    const { args } = JSON.parse(text('.vscode/mcp.json')).servers.shop;
    guard = clientOf([path.join(window.home, '.toolvet/bin/toolvet.cmd'), ...args], {
      cwd: folder,
      env: { HOME: window.home },
    });
    await guard.initialize();
    await window.command('View: Show Explorer');
    assert.deepEqual([await isRefused('~/.netrc'), await isRefused('~/.netrc')], [true, true]);
    await click('"~/.netrc"', 'Show');
    await window
      .row(/^~\/\.netrc, 2 times/)
      .and(window.page.locator('.selected'))
      .waitFor();
    await window.row(/, first$/).waitFor();
    await window.screenshot('refusal');
  });

  it('allows it from the tree, for that file alone, until that is revoked', async () => {
    await window.onRow(/^~\/\.netrc, 2 times/, 'Allow…');
    await window.screenshot('allow');
    await window.answer('Always');
    await window.row(/^Allowed by you/).click();
    await eventually(async () => assert.ok(!(await isRefused('~/.netrc'))));
    await window.screenshot('allowed');
    await window.onRow(/^~\/\.netrc, read_file/, 'Revoke');
    await eventually(async () => assert.ok(await isRefused('~/.netrc')));
  });

  it('adds a new call to the recent ones that are in view', async () => {
    await window.row(/^Recent calls/).click();
    await window
      .row(/^read_file, refused/)
      .first()
      .waitFor();
    await guard.call('read_file', { path: 'notes.txt' });
    await eventually(async () => assert.match((await window.rows()).join('\n'), /Recent calls\n *read_file, passed/));
  });

  it('removes the guard from the tree', async () => {
    await window.row(/^shop/).click({ button: 'right' });
    await window.page.getByRole('menuitem', { name: 'Remove Guard' }).hover();
    await window.page.keyboard.press('Enter');
    await eventually(() => assert.equal(text('.vscode/mcp.json'), original));
  });
});
