import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { listServer } from '../../../src/host/listing/list';
import { ROOT } from '../../support/cli';
import { isRunning, scriptedServer, tool, until, type Script } from '../../support/servers';

const HANGS: Script = { stubborn: true, faults: { initialize: 'hang' } };
type Server = ReturnType<typeof scriptedServer>;

async function assertGone(server: Server) {
  assert.ok(server.pids().length >= 2);
  await until(() => !server.pids().some(isRunning));
}

/** A program that lists `server`. It calls `process.exit` when it is sent a line. */
async function startHost(server: Server, handlesSignals: boolean) {
  const code = `
    if (${handlesSignals}) require('./src/host/process/start').exitOnSignals();
    process.stdin.on('data', () => process.exit());
    require('./src/host/listing/list').listServer(${JSON.stringify(server.target)});`;
  const host = spawn(process.execPath, ['-r', 'tsx/cjs', '-e', code], { cwd: ROOT });
  await until(() => server.received().length > 0);
  return host;
}

describe("a server's processes", () => {
  for (const grandchild of ['attached', 'detached'] as const) {
    for (const stubborn of [true, false]) {
      it(`end after a scan: ${stubborn ? 'a stubborn' : 'a polite'} server with a stubborn ${grandchild} child`, async () => {
        const server = scriptedServer({ tools: [tool('a')], stubborn, grandchild });
        assert.deepEqual((await listServer(server.target)).gaps, []);
        await assertGone(server);
      });
    }
  }

  it('end when the server crashes and its child holds the pipes', async () => {
    const server = scriptedServer({ grandchild: 'attached', faults: { initialize: 'exit' } });
    assert.match((await listServer(server.target)).gaps[0].reason, /exited with code 3/);
    await assertGone(server);
  });

  it('end when the scan is cancelled', async () => {
    const server = scriptedServer({ ...HANGS, grandchild: 'detached' });
    const cancel = new AbortController();
    const listing = listServer(server.target, { signal: cancel.signal });
    await until(() => server.received().length > 0);
    cancel.abort();
    await listing;
    await assertGone(server);
  });

  for (const [signal, exitCode] of [
    ['SIGINT', 130],
    ['SIGTERM', 143],
  ] as const) {
    it(`end when a command gets ${signal}`, async () => {
      const server = scriptedServer({ ...HANGS, grandchild: 'detached' });
      const host = await startHost(server, true);
      host.kill(signal);
      assert.equal((await once(host, 'exit'))[0], exitCode);
      await assertGone(server);
    });
  }

  it('end when the host exits', async () => {
    const server = scriptedServer({ ...HANGS, grandchild: 'detached' });
    (await startHost(server, false)).stdin.write('\n');
    await assertGone(server);
  });

  for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
    it(`end when a host with no handler dies of ${signal}`, async () => {
      const server = scriptedServer({ ...HANGS, grandchild: 'attached' });
      const host = await startHost(server, false);
      host.kill(signal);
      assert.equal((await once(host, 'exit'))[1], signal);
      await assertGone(server);
    });
  }
});
