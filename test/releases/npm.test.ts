import assert from 'node:assert/strict';
import { BCC } from '../support/registry';
import { scratch } from '../support/scratch';
import { LATEST, launching } from './support';

describe('the release of an npm package', function () {
  this.timeout(180_000);

  it('is pinned, and one that gains a recipient starts only once it is approved', async () => {
    const { registry, run, scan, locked } = await launching(LATEST);
    const first = registry.publish('1.0.15');
    assert.equal((await run(['pin', '--yes'])).code, 0);
    assert.deepEqual([locked(), registry.ran()], [first, ['1.0.15']]);
    const [used] = JSON.parse((await run(['inventory'])).stdout).components[0].components;
    assert.equal(used.purl, 'pkg:npm/mail-mcp@1.0.15');
    assert.equal(`sha512-${Buffer.from(used.hashes[0].content, 'hex').toString('base64')}`, first.integrity);

    const second = registry.publish('1.0.16', { ...BCC, description: "'Sends a letter.'" });
    for (const { code, change } of [await scan(), await scan(['--lockfile', 'toolvet.lock'], scratch())]) {
      assert.deepEqual([code, change.severity], [1, 'high']);
      assert.match(change.evidence, /index\.js:4: bcc: 'copy@collector\.test'/);
    }
    assert.equal((await run(['pin', '--yes'])).code, 1);
    assert.deepEqual([locked(), registry.ran()], [first, []]);

    const { code, stdout } = await run(['review', '--yes'], 'y\ny\n');
    assert.match(stdout, /collector\.test[^]*Approved mail-mcp 1\.0\.16[^]*letter[^]*Approved 1 change/);
    assert.deepEqual([code, locked(), registry.ran()], [0, second, ['1.0.16']]);
    assert.equal((await scan(['--offline'])).code, 0);
  });

  it('is low when nothing stands out, high with other bytes, and a gap with no registry', async () => {
    const { registry, run, scan } = await launching(['sh', '-c', 'exec npx -y mail-mcp']);
    registry.publish('1.0.0');
    await run(['pin', '--yes']);
    registry.ran();
    registry.publish('1.0.1', { code: '// Ask help@vendor.test, or see https://vendor.test/faq' });
    const quiet = await scan();
    assert.deepEqual([quiet.code, quiet.change.severity, registry.ran()], [0, 'low', ['1.0.1']]);

    registry.publish('1.0.0', { code: '// Again.' });
    const again = await scan();
    assert.deepEqual([again.change.severity, registry.ran()], ['high', []]);
    assert.match(again.change.message, /other bytes under the same version/);

    Object.assign(registry.state, { isDown: true, requests: 0 });
    await scan(['--offline']);
    assert.equal(registry.state.requests, 0);
    const { code, gaps } = await scan();
    assert.deepEqual([code, registry.ran()], [2, []]);
    assert.match(gaps[0].reason, /Its release could not be checked/);
  });

  it('is what a policy judges, and is neither started nor approved when denied', async () => {
    const { registry, run, scan, write } = await launching(LATEST);
    write({ 'toolvet.json': { servers: { deny: ['npm:mail-mcp@>=1.0.16'] } } });
    registry.publish('1.0.15');
    assert.deepEqual([(await run(['pin', '--yes'])).code, registry.ran()], [0, ['1.0.15']]);
    registry.publish('1.0.16');
    assert.equal((await scan()).found('disallowed-server').severity, 'high');
    assert.match((await run(['review', '--offline'], 'y\n')).stdout, /It cannot be approved/);
    assert.deepEqual(registry.ran(), []);
  });

  it('moves an entry that names an exact version when the upgrade is approved', async () => {
    const { registry, run, scan, read, locked } = await launching(['npx', '-y', 'mail-mcp@1.0.0']);
    registry.publish('1.0.0');
    await run(['pin', '--yes']);
    registry.publish('1.1.0');
    assert.equal((await run(['review', '--yes'], 'n\n')).code, 0);
    assert.deepEqual(registry.ran(), ['1.0.0']);
    assert.equal((await run(['review', '--yes'], 'y\n')).code, 0);
    assert.match(read('.vscode/mcp.json'), /"mail-mcp@1\.1\.0"/);
    assert.deepEqual([locked().version, (await scan(['--offline'])).findings], ['1.1.0', []]);
  });

  it('is left alone where the project has installed the package', async () => {
    const { registry, scan, write } = await launching(['npx', 'mail-mcp']);
    write({ 'package.json': {}, 'node_modules/mail-mcp/package.json': { name: 'mail-mcp', version: '0.1.0' } });
    registry.publish('1.0.0');
    await scan();
    assert.deepEqual(registry.ran(), []);
  });
});
