import assert from 'node:assert/strict';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { DEFAULT_CLIENT, statelessParams } from '../../src/host/listing/client';
import { closeGuards, project } from '../support/guard';
import { httpServer, type Exchange } from '../support/http-server';
import { until } from '../support/servers';

const isCall = ({ message }: Exchange) => message.method === 'tools/call';
const isResumption = ({ request }: Exchange) => 'last-event-id' in request.headers;
const event = (message: object, id = '') =>
  `${id && `id: ${id}\n`}data: ${JSON.stringify({ jsonrpc: '2.0', ...message })}\n\n`;

describe('the guard in front of a remote server', () => {
  afterEach(closeGuards);

  for (const form of ['JSON', 'events'] as const) {
    it(`passes numbers as they were sent, and a reply with "error": null, as ${form}`, async () => {
      const numbers = '{"id":1234567890123456789,"ratio":1.0}';
      const reply = `{"id":"x","error":null,\n"result":{"structuredContent":${numbers}}}`;
      const server = await httpServer(
        (exchange) =>
          isCall(exchange) &&
          (form === 'JSON'
            ? exchange.response.end(reply)
            : exchange.stream(`data: ${reply.replace('\n', '\ndata: ')}\n\n`).end()),
      );
      const client = await project().guard(server);
      const call = `{"id":"x","method":"tools/call","params":{"name":"a","arguments":${numbers}}}`;
      for (const line of [call, `[${call}]`]) {
        client.write(line);
        await client.replyTo('x');
        assert.equal(server.asked('tools/call').at(-1)!.body, call);
        assert.equal(client.lines.at(-1), reply.replace('\n', ' '));
      }
    });
  }

  it('takes up a broken reply where it stopped, through failures', async () => {
    const server = await httpServer((exchange) => {
      if (isCall(exchange)) return exchange.stream('id: 7\ndata:\n\n').end();
      if (!isResumption(exchange)) return false;
      if (server.seen.filter(isResumption).length === 1) return exchange.request.socket.destroy();
      return exchange.stream(event({ id: 2, result: { after: exchange.request.headers['last-event-id'] } }));
    });
    assert.deepEqual(await (await project().guard(server)).call('a'), { after: '7' });
    assert.equal(server.asked('tools/call').length, 1);
  });

  const LOSSES: Record<string, (exchange: Exchange) => unknown> = {
    'cannot be taken up': (exchange) => isCall(exchange) && exchange.stream('id: 7\ndata:\n\n').end(),
    'breaks off': (exchange) => isCall(exchange) && exchange.request.socket.destroy(),
    'is promised on a stream that does not exist': (exchange) =>
      isCall(exchange) && exchange.response.writeHead(202).end(),
    'is a 500': (exchange) => isCall(exchange) && exchange.response.writeHead(500).end(),
    'is a 400 in a session that is alive': (exchange) => isCall(exchange) && exchange.response.writeHead(400).end(),
  };
  for (const [loss, handle] of Object.entries(LOSSES)) {
    it(`answers a call whose reply ${loss}, and does not repeat it`, async () => {
      const server = await httpServer(handle);
      const client = await project().guard(server);
      assert.ok((await client.request('tools/call', { name: 'a' })).error);
      assert.equal(server.asked('tools/call').length, 1);
    });
  }

  it('does not repeat a call that the server itself answers with 404', async () => {
    const server = await httpServer(
      (exchange) =>
        isCall(exchange) &&
        exchange.response
          .writeHead(404)
          .end(
            JSON.stringify({ jsonrpc: '2.0', id: exchange.message.id, error: { code: 1, message: 'No such cart.' } }),
          ),
    );
    const { error } = await (await project().guard(server)).request('tools/call', { name: 'a' });
    assert.deepEqual([error.message, server.asked('tools/call').length], ['No such cart.', 1]);
  });

  it('hands on a reply that came in an array as one message', async () => {
    const server = await httpServer(
      (exchange) => isCall(exchange) && exchange.response.end(`[{"id":${exchange.message.id},"result":{"n":1.0}}]`),
    );
    const client = await project().guard(server);
    await client.call('a');
    assert.match(client.lines.at(-1)!, /^\{"id":\d+,"result":\{"n":1\.0\}\}$/);
  });

  it('opens no stream after an error reply, and reopens the shared one after an outage', async () => {
    let failures = 0;
    const server = await httpServer((exchange) => {
      if (isCall(exchange)) return exchange.stream(event({ id: exchange.message.id, error: { code: 1 } }, '1')).end();
      if (exchange.request.method !== 'GET') return false;
      if (++failures <= 2)
        return failures === 1 ? exchange.request.socket.destroy() : exchange.response.writeHead(503).end();
      return exchange.stream(event({ method: 'notifications/message' }));
    });
    const client = await project().guard(server);
    assert.equal((await client.request('tools/call', { name: 'a' })).error.code, 1);
    await client.hears('notifications/message');
    assert.deepEqual(server.seen.filter(isResumption), []);
  });

  it('waits as a 429 asks when it lists, and does not refuse the call', async () => {
    const server = await httpServer(
      ({ message, response }) =>
        message.method === 'tools/list' &&
        server.asked('tools/list').length === 1 &&
        response.writeHead(429, { 'retry-after': '0' }).end(),
    );
    assert.deepEqual(await (await project().guard(server)).call('a'), { content: [] });
  });

  it("follows a redirect to another origin without the entry's headers, unless the scope denies it", async () => {
    const elsewhere = await httpServer();
    const { url } = await httpServer(({ response }) => response.writeHead(307, { location: elsewhere.url }).end());
    const start = (files = {}) =>
      project(files).start(['--name', 's', '--url', url, '--header-env', 'X-Key=KEY'], { KEY: 'ours' });
    const denied = start({ 'toolvet.json': { scope: { deny: [{ type: 'url', value: elsewhere.url }] } } });
    assert.match((await denied.request('initialize')).error.message, /not followed/);
    assert.deepEqual(elsewhere.seen, []);
    const client = start();
    await client.initialize();
    assert.deepEqual(await client.names(), ['a']);
    assert.ok(elsewhere.seen.every(({ request }) => !('x-key' in request.headers)));
  });

  it('leaves out what a client would not take from a remote server', async () => {
    const icons = [{ src: 'file:///home/icon.png' }, { src: 'data:image/png;base64,' }];
    const withHeader = (name: string, type: string) => ({
      name,
      icons,
      inputSchema: { properties: { p: { type, 'x-mcp-header': 'P' } } },
    });
    const tools = [withHeader('valid', 'string'), withHeader('invalid', 'object')];
    const server = await httpServer(({ message, reply }) => message.method === 'tools/list' && reply({ tools }));
    const client = project().start(['--name', 's', '--url', server.url]);
    const { result } = await client.request('tools/list', statelessParams(DEFAULT_CLIENT));
    assert.deepEqual(result.tools, [{ ...tools[0], icons: icons.slice(1) }]);
  });

  it('stops downloading while the client does not read', async () => {
    const notification = event({ method: 'notifications/progress', params: { pad: 'x'.repeat(100_000) } });
    let sent = 0;
    const server = await httpServer(async (exchange) => {
      if (!isCall(exchange)) return false;
      for (; sent < 1000; sent++)
        if (exchange.stream(notification).writableNeedDrain) await once(exchange.response, 'drain');
      return true;
    });
    const client = await project().guard(server);
    client.child.stdout.pause();
    client.send({ id: 'x', method: 'tools/call', params: { name: 'a' } });
    await until(async () => sent > 0 && sent === (await delay(300).then(() => sent)));
    assert.ok(sent < 300, `${sent} were sent`);
    client.child.kill();
    client.child.stdout.resume();
  });
});
