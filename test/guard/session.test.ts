import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { closeGuards, pause, project } from '../support/guard';
import { httpServer, portOf } from '../support/http-server';
import { realServer, tool, until } from '../support/servers';

/** Forgets its sessions on `restart`, and then answers them with `status`. */
async function forgetfulServer(status: number) {
  const state = { tools: [tool('a')], known: new Set<unknown>(), effects: 0, isDown: false, forgetsAtCall: false };
  const server = await httpServer(({ request, response, message, reply }) => {
    if (state.isDown) return response.writeHead(503).end();
    if (message.method === 'initialize') return void state.known.add(response.getHeader('mcp-session-id'));
    if (message.method === 'tools/call' && state.forgetsAtCall) state.known.clear();
    if (!state.known.has(request.headers['mcp-session-id'])) return response.writeHead(status).end();
    if (message.method === 'tools/call') state.effects++;
    return message.method === 'tools/list' && reply({ tools: state.tools });
  });
  const client = await project().guard(server);
  await client.names();
  return { ...server, state, client, restart: () => state.known.clear() };
}

describe('the guard, when a remote server has lost the session', () => {
  afterEach(closeGuards);

  for (const status of [404, 400]) {
    it(`sets up one new session after a ${status}, with its subscriptions, and repeats no effect`, async () => {
      const { state, client, restart, asked } = await forgetfulServer(status);
      await client.request('resources/subscribe', { uri: 'note://1' });
      restart();
      const replies = await Promise.all([client.call('a'), client.call('a'), client.names()]);
      assert.deepEqual(replies, [{ content: [] }, { content: [] }, ['a']]);
      const counts = ['initialize', 'notifications/initialized', 'resources/subscribe'].map(
        (method) => asked(method).length,
      );
      assert.deepEqual([state.effects, counts], [2, [2, 2, 2]]);
      assert.deepEqual(asked('initialize')[1].message.params, asked('initialize')[0].message.params);
    });
  }

  it('checks the tools of the new session before it retries a call', async () => {
    const { state, client, restart } = await forgetfulServer(404);
    restart();
    state.tools = [tool('a', 'Does something else.')];
    assert.match((await client.call('a')).content[0].text, /rug-pull/);
    assert.equal(state.effects, 0);
    await client.hears('notifications/tools/list_changed');
  });

  it('retries only once, and recovers after an outage', async () => {
    const { state, client, asked } = await forgetfulServer(404);
    state.forgetsAtCall = true;
    assert.ok((await client.request('tools/call', { name: 'a' })).error);
    assert.equal(asked('tools/call').length, 2);
    Object.assign(state, { forgetsAtCall: false, isDown: true });
    assert.match((await client.request('tools/call', { name: 'a' })).error.message, /503/);
    state.isDown = false;
    assert.deepEqual(await client.call('a'), { content: [] });
  });

  for (const [transport, route] of [
    ['streamableHttp', 'mcp'],
    ['sse', 'sse'],
  ]) {
    it(`outlives a restart of server-everything over ${transport}`, async () => {
      const probe = createServer();
      const port = await portOf(probe);
      await once(probe.close(), 'close');
      const start = async () => {
        const child = spawn(process.execPath, [realServer('everything'), transport], { env: { PORT: `${port}` } });
        await until(() => fetch(`http://127.0.0.1:${port}`).catch(() => false));
        return child;
      };
      let server = await start();
      try {
        const client = await project().guard({ argv: [], url: `http://127.0.0.1:${port}/${route}` });
        const echo = async () => (await client.call('echo', { message: 'hi' })).content[0].text;
        assert.equal(await echo(), 'Echo: hi');
        server.kill('SIGKILL');
        await once(server, 'close');
        server = await start();
        assert.equal(await echo(), 'Echo: hi');
      } finally {
        server.kill('SIGKILL');
      }
    }).timeout(60_000);
  }
});

describe("the guard's own listing", () => {
  afterEach(closeGuards);

  it('holds up a call only if a change was announced, and still notices one that was not', async () => {
    const unanswered: ((tools: object[]) => void)[] = [];
    let announce: () => void;
    const server = await httpServer(({ request, message, reply, stream }) => {
      if (request.method === 'GET')
        return (announce = () => stream('data: {"method":"notifications/tools/list_changed"}\n\n'));
      return (
        message.method === 'tools/list' &&
        `${message.id}`.startsWith('toolvet') &&
        unanswered.push((tools) => reply({ tools }))
      );
    });
    const client = await project().guard(server);
    await client.names();
    await pause();
    assert.deepEqual(await client.call('a'), { content: [] });
    (await until(() => unanswered.shift()))!([tool('a', 'Does something else.')]);
    await client.hears('notifications/tools/list_changed');
    assert.equal((await client.call('a')).isError, true);

    announce!();
    await client.hears('notifications/tools/list_changed');
    const call = client.call('a');
    const answer = await until(() => unanswered.shift());
    await pause();
    answer!([tool('a')]);
    assert.deepEqual(await call, { content: [] });
  });
});
