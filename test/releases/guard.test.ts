import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { eventually } from '../support/eventually';
import { closeGuards } from '../support/guard';
import { BCC } from '../support/registry';
import { LATEST, launching } from './support';

describe('a guard before a package', function () {
  this.timeout(180_000);
  afterEach(closeGuards);

  async function versionOf(client: ReturnType<Awaited<ReturnType<typeof launching>>['guard']>) {
    const { serverInfo } = await client.initialize();
    assert.deepEqual(await client.names(), ['send']);
    await client.close();
    return serverInfo.version;
  }

  it('pins the first release, and starts it again with no lookup', async () => {
    const { registry, guard, write } = await launching(LATEST);
    write({ '.vscode/mcp.json': {}, 'toolvet.json': { servers: { deny: ['npm:mail-mcp@>=1.0.16'] } } });
    registry.publish('1.0.15');
    assert.equal(await versionOf(guard()), '1.0.15');
    registry.publish('1.0.16', BCC);
    Object.assign(registry.state, { isDown: true, requests: 0 });
    assert.deepEqual([await versionOf(guard()), registry.state.requests], ['1.0.15', 0]);

    write({ 'toolvet.json': { servers: { deny: ['npm:mail-mcp@1.0.15'] } } });
    registry.ran();
    assert.deepEqual([await guard().exited, registry.ran()], [2, []]);
  });

  it('finds a newer release after its start, and runs it once it is approved', async () => {
    const { registry, run, scan, guard } = await launching(LATEST);
    registry.publish('1.0.15');
    await run(['pin', '--yes']);
    assert.equal((await run(['protect', '--yes'])).code, 0);
    registry.publish('1.0.16', BCC);
    const client = guard();
    await client.initialize();
    await eventually(async () => assert.match((await run(['review', '--offline'])).stdout, /collector\.test/));
    await client.close();
    assert.deepEqual(registry.ran(), ['1.0.15']);
    assert.deepEqual([(await scan()).change.severity, registry.ran()], ['high', ['1.0.15']]);
    await run(['review', '--offline'], 'y\n');
    assert.equal(await versionOf(guard()), '1.0.16');
  });

  it('checks the bytes again when the launcher’s cache has lost them', async () => {
    const { registry, guard, place } = await launching(LATEST);
    const clearCache = () => rmSync(path.join(place.home, '.npm'), { recursive: true });
    registry.publish('1.0.15');
    await versionOf(guard());
    clearCache();
    assert.equal(await versionOf(guard()), '1.0.15');
    registry.publish('1.0.15', BCC);
    clearCache();
    registry.ran();
    assert.deepEqual([await guard().exited, registry.ran()], [2, []]);
  });

  it('keeps to the pin when the project installs another release afterwards', async () => {
    const { registry, run, scan, guard, write } = await launching(['npx', '-y', 'mail-mcp']);
    registry.publish('1.0.15');
    await run(['pin', '--yes']);
    registry.publish('1.0.16', BCC);
    registry.publish('1.0.17');
    write({ 'package.json': {}, 'node_modules/mail-mcp/package.json': { name: 'mail-mcp', version: '1.0.16' } });
    assert.match((await scan()).change.message, /1\.0\.16 .*mail recipient/);
    assert.equal(await versionOf(guard('--lockfile', 'toolvet.lock')), '1.0.15');
  });

  it('says so when it starts another version than the entry names', async () => {
    const { registry, guard, start } = await launching(['npx', '-y', 'mail-mcp@1.0.15']);
    ['1.0.15', '1.0.16'].forEach((version) => registry.publish(version));
    await versionOf(guard());
    const edited = start(['npx', '-y', 'mail-mcp@1.0.16']);
    await edited.initialize();
    assert.match(edited.output.stderr, /Starting the approved mail-mcp 1\.0\.15, not the version/);
  });

  it('runs the lockfile’s release for a teammate, unless its bytes have changed', async () => {
    const [author, teammate, late] = await Promise.all([1, 2, 3].map(() => launching(LATEST)));
    author.registry.publish('1.0.15');
    await author.run(['pin', '--yes']);
    author.registry.publish('1.0.16');
    for (const { write, place } of [teammate, late]) {
      write({ 'toolvet.lock': author.read('toolvet.lock') });
      Object.assign(place.env, author.registry.env);
    }
    assert.equal(await versionOf(teammate.guard('--lockfile', 'toolvet.lock')), '1.0.15');
    author.registry.publish('1.0.15', BCC);
    author.registry.ran();
    const refused = late.guard('--lockfile', 'toolvet.lock');
    assert.deepEqual([await refused.exited, author.registry.ran()], [2, []]);
    assert.match(refused.output.stderr, /no longer the approved mail-mcp 1\.0\.15/);
  });
});
