import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { scanJson } from '../../support/cli';

/** Scans a server that answers each request with plain JSON, and puts `members` in its reply to tools/list. */
async function scanReplying(members: string) {
  const server = createServer(async (request, response) => {
    const { id, method } = JSON.parse((await text(request)) || '{}');
    if (id === undefined) return void response.writeHead(request.method === 'POST' ? 202 : 405).end();
    const greeting = '"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}}}';
    const rest =
      method === 'tools/list'
        ? members
        : method === 'initialize'
          ? greeting
          : '"error":{"code":-32601,"message":"No."}';
    response.writeHead(200, { 'content-type': 'application/json' }).end(`{"jsonrpc":"2.0","id":${id},${rest}}`);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
  return scanJson([url], { env: { NODE_OPTIONS: '--max-old-space-size=256' } }).finally(() => server.close());
}

describe('a remote server that replies with plain JSON', () => {
  it('is listed although its reply has members that JSON-RPC does not ask for', async () => {
    const { code, servers } = await scanReplying('"result":{"tools":[{"name":"a"}]},"error":null,"took":3');
    assert.deepEqual([code, servers[0].tools], [0, 1]);
  });

  it('is a gap when the reply is to another request', async () => {
    assert.match(
      (await scanReplying('"id":99,"result":{"tools":[]}')).gaps[0].reason,
      /without a valid JSON-RPC reply/,
    );
  });

  it('is a gap when the reply holds millions of objects', async () => {
    const { gaps } = await scanReplying(`"result":{"tools":[${'{},'.repeat(10_000_000)}{}]}`);
    assert.match(gaps[0].reason, /limit of 1,000,000 values/);
  });
});
