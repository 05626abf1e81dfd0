import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo, Server } from 'node:net';
import { text } from 'node:stream/consumers';
import type { Message } from './guard';
import { tool } from './servers';

export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  body: string;
  /** Empty for a GET or DELETE. */
  message: Message;
  /** Answers with JSON. */
  reply(result: object): void;
  /** Opens an event stream if need be, and writes to it. */
  stream(events: string): ServerResponse;
}

export async function portOf(server: Server) {
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return (server.address() as AddressInfo).port;
}

/** A Streamable HTTP server with the tool `a`, in this process. `handle` returns a true value for what it has answered. */
export function mcpHandler(
  handle: (exchange: Exchange) => unknown = () => false,
  seen: Exchange[] = [],
): RequestListener {
  let sessions = 0;
  return async (request, response) => {
    const body = await text(request);
    const message = JSON.parse(body || '{}');
    const json = (members: object) =>
      response
        .writeHead(200, { 'content-type': 'application/json' })
        .end(JSON.stringify({ jsonrpc: '2.0', id: message.id, ...members }));
    const stream = (events: string) => {
      if (!response.headersSent) response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.write(events);
      return response;
    };
    const exchange = { request, response, body, message, stream, reply: (result: object) => json({ result }) };
    seen.push(exchange);
    if (message.method === 'initialize') response.setHeader('mcp-session-id', `session-${++sessions}`);
    if (await handle(exchange)) return;
    if (message.id === undefined || !message.method)
      return response.writeHead(request.method === 'POST' ? 202 : 405).end();
    const result = {
      initialize: { protocolVersion: '2025-11-25', capabilities: { tools: {} } },
      ping: {},
      'tools/list': { tools: [tool('a')] },
      'tools/call': { content: [] },
    }[message.method as string];
    return json(result ? { result } : { error: { code: -32601, message: 'Method not found' } });
  };
}

export async function httpServer(handle?: Parameters<typeof mcpHandler>[0]) {
  const seen: Exchange[] = [];
  const server = createServer(mcpHandler(handle, seen));
  const url = `http://127.0.0.1:${await portOf(server)}/mcp`;
  /** The requests with this JSON-RPC or HTTP method. */
  const asked = (method: string) =>
    seen.filter(({ message, request }) => (message.method ?? request.method) === method);
  return { server, url, argv: [], seen, asked };
}
