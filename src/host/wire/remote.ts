import { Writable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { messageOf } from '../../core/errors';
import { isJsonObject, nestsDeeperThan, valueAt, type Json, type JsonObject } from '../../core/json';
import { LIMITS, OVER_LIMIT } from '../../core/limits';
import type { RemoteTarget } from '../target';
import type { Connection, Receiver } from './connection';
import { lineOf, messagesOf, parseFrame } from './frame';
import { fetchFor, HttpError, urlOf, watchBody } from './http';
import { isRequestId, statelessRevisionOf, type RequestId } from './rpc';
import { StatelessHeaders } from './stateless-headers';

const GOODBYE_MS = 1000;
/** The SDK's event parser may be a few turns behind the end of the stream. */
const PARSER_LAG_MS = 50;

interface Exchange {
  readonly request: JsonObject;
  readonly cancel: AbortController;
  /** The stream named its events, so the SDK will take it up again if it breaks. */
  resumable: boolean;
}

/** Each write to `input` must be one whole line. */
export function connectRemote(target: RemoteTarget, limit: number, receiver: Receiver): Connection {
  const remote = new Remote(target, limit, receiver);
  const input = new Writable({
    write(line: Buffer, _encoding, done): void {
      const frame = parseFrame(line.toString());
      // A batch goes as its members, which every revision accepts.
      for (const message of typeof frame === 'object' ? messagesOf(frame) : [])
        if (isJsonObject(message)) remote.send(message);
      done();
    },
  });
  return {
    input,
    pause: () => undefined,
    resume: () => undefined,
    close: (patienceMs) => void remote.close(patienceMs),
  };
}

class Remote {
  private readonly exchanges = new Map<RequestId, Exchange>();
  private readonly headers = new StatelessHeaders();
  private readonly closed = new AbortController();
  private transport: (Transport & { terminateSession?(): Promise<void> }) | undefined;
  /** Separate requests can overtake each other, so everything waits for the steps of the handshake. */
  private ready: Promise<void> | undefined;
  private bytesSinceMessage = 0;

  constructor(
    private readonly target: RemoteTarget,
    private readonly limit: number,
    private readonly receiver: Receiver,
  ) {}

  send(message: JsonObject): void {
    const { id, method } = message;
    const cancelled =
      method === 'notifications/cancelled' && this.exchangeOf(valueAt(message, ['params', 'requestId']));
    if (cancelled && statelessRevisionOf(cancelled.request)) return this.finish(cancelled.request.id)?.cancel.abort();
    if (method !== undefined && isRequestId(id))
      this.exchanges.set(id, { request: message, cancel: new AbortController(), resumable: false });
    const deliver = (): Promise<void> => (this.transport ? this.post(this.transport, message) : this.open(message));
    const sent = (this.ready ?? Promise.resolve()).then(deliver).catch((error: unknown) => this.fail(message, error));
    if (!this.ready || method === 'initialize' || method === 'notifications/initialized') this.ready = sent;
  }

  async close(patienceMs: number): Promise<void> {
    for (let waited = 0; this.exchanges.size > 0 && waited < patienceMs; waited += PARSER_LAG_MS)
      await delay(PARSER_LAG_MS);
    const goodbye = this.transport?.terminateSession?.().catch(() => undefined);
    await Promise.race([goodbye, delay(GOODBYE_MS, undefined, { ref: false })]);
    this.end('The connection was closed.', 0);
  }

  /** Sends the first message. Configs often name the wrong one of the two transports, and clients try both. */
  private async open(message: JsonObject): Promise<void> {
    const [first, second] = this.target.transport === 'sse' ? (['sse', 'http'] as const) : (['http', 'sse'] as const);
    try {
      await this.openWith(first, message);
    } catch (error) {
      if (!suggestsOtherTransport(error)) throw error;
      await this.openWith(second, message).catch((other: unknown) => {
        throw other instanceof HttpError && (other.status === 401 || other.rpcError) ? other : error;
      });
    }
  }

  private async openWith(kind: RemoteTarget['transport'], message: JsonObject): Promise<void> {
    const sdk = await import('../sdk');
    // The SSE transport reports a failed fetch only as text.
    let failure: unknown;
    const fetch = (url: string | URL, init?: RequestInit): Promise<Response> =>
      this.fetch(kind, url, init).catch((error: unknown) => {
        throw (failure = error);
      });
    const url = urlOf(this.target);
    const transport: Transport =
      kind === 'sse'
        ? new sdk.SSEClientTransport(url, { fetch })
        : new sdk.StreamableHTTPClientTransport(url, { fetch });
    transport.onmessage = (received) => this.receive(received as JsonObject);
    this.transport = transport;
    try {
      await transport.start();
      // A new event stream would be a new session.
      transport.onerror = (error) =>
        error instanceof sdk.SseError && this.end('The server closed its event stream.', 1);
      await this.post(transport, message);
    } catch (error) {
      this.transport = undefined;
      await transport.close();
      throw failure ?? error;
    }
  }

  private post(transport: Transport, message: JsonObject): Promise<void> {
    const exchange = this.exchangeFor(message);
    return transport.send(message as JSONRPCMessage, {
      onresumptiontoken: () => exchange && (exchange.resumable = true),
    });
  }

  private async fetch(kind: RemoteTarget['transport'], url: string | URL, init: RequestInit = {}): Promise<Response> {
    const message = typeof init.body === 'string' ? (JSON.parse(init.body) as JsonObject) : {};
    const exchange = this.exchangeFor(message);
    const headers = new Headers(init.headers);
    this.headers.addTo(headers, message);
    const signal = exchange?.cancel.signal ?? this.closed.signal;
    const raw = await fetchFor(this.target, url, { ...init, headers, signal });
    const isStream = raw.ok && raw.headers.get('content-type')?.includes('text/event-stream');
    const response = watchBody(raw, {
      received: (bytes) => this.count(bytes),
      ended: () =>
        isStream && exchange && setTimeout(() => exchange.resumable || this.fail(message, NO_REPLY), PARSER_LAG_MS),
    });
    if (response.status >= 400) throw new HttpError(response, await response.text());
    const holdsReply = exchange && response.status === 200 && !isStream && kind === 'http';
    return holdsReply ? this.takeReply(message, response) : response;
  }

  /** The SDK would parse a body of any density, and drop a reply that clients accept, such as one with `"error": null`. */
  private async takeReply(request: JsonObject, response: Response): Promise<Response> {
    const body = await response.text();
    const frame = parseFrame(body);
    if (frame === 'not-json') return new Response(body, response);
    if (typeof frame === 'string') this.fail(request, `The server sent a message ${OVER_LIMIT[frame]}.`);
    else for (const message of messagesOf(frame)) if (isJsonObject(message)) this.receive(message);
    this.fail(request, NO_REPLY);
    return new Response(null, { status: 202, headers: response.headers });
  }

  private count(bytes: number): void {
    this.bytesSinceMessage += bytes;
    if (this.bytesSinceMessage <= this.limit) return;
    this.bytesSinceMessage = 0;
    this.receiver.oversize();
    throw new Error('The reply was too large.');
  }

  private receive(message: JsonObject): void {
    this.bytesSinceMessage = 0;
    if (nestsDeeperThan(message, LIMITS.nesting)) {
      return this.fail(this.exchangeOf(message.id)?.request ?? {}, `The server sent a message ${OVER_LIMIT.nesting}.`);
    }
    const request = message.method === undefined ? this.finish(message.id)?.request : undefined;
    const revision = valueAt(message, ['result', 'protocolVersion']);
    if (request?.method === 'initialize' && typeof revision === 'string')
      this.transport?.setProtocolVersion?.(revision);
    if (request?.method === 'tools/list') this.headers.learnFrom(message);
    this.receiver.line(Buffer.from(lineOf(message)));
  }

  private fail(message: JsonObject, error: unknown): void {
    const { id } = message;
    if (!isRequestId(id) || !this.exchangeFor(message)) return;
    // Every server knows this method, so 404 can only mean the session. A client starts afresh when its guard ends.
    if (
      error instanceof HttpError &&
      error.status === 404 &&
      this.transport?.sessionId &&
      message.method === 'tools/list'
    ) {
      return this.end('The server has ended the session.', 1);
    }
    if (error instanceof HttpError && error.rpcError && !isRefusal(error))
      return this.receive({ jsonrpc: '2.0', id, error: error.rpcError });
    this.finish(id);
    const isMalformed = error instanceof SyntaxError || (error instanceof Error && error.name.endsWith('ZodError'));
    this.receiver.unanswered(
      id,
      error instanceof HttpError ? error : new Error(isMalformed ? NO_REPLY : messageOf(error)),
    );
  }

  private end(reason: string, exitCode: number): void {
    if (this.closed.signal.aborted) return;
    this.closed.abort();
    for (const id of this.exchanges.keys()) this.finish(id)?.cancel.abort();
    void this.transport?.close();
    this.receiver.ended({ reason, exitCode });
  }

  private exchangeOf(id: Json | undefined): Exchange | undefined {
    return isRequestId(id) ? this.exchanges.get(id) : undefined;
  }

  private exchangeFor(message: JsonObject): Exchange | undefined {
    return message.method === undefined ? undefined : this.exchangeOf(message.id);
  }

  private finish(id: Json | undefined): Exchange | undefined {
    const exchange = this.exchangeOf(id);
    if (isRequestId(id)) this.exchanges.delete(id);
    // A server need not end the stream that carried its reply.
    if (exchange) setTimeout(() => exchange.cancel.abort(), PARSER_LAG_MS);
    return exchange;
  }
}

const NO_REPLY = 'The server ended its response without a valid JSON-RPC reply.';

function isRefusal({ status }: HttpError): boolean {
  return status === 401 || status === 403 || status === 429;
}

function suggestsOtherTransport(error: unknown): boolean {
  return (
    error instanceof HttpError && error.status < 500 && !isRefusal(error) && (error.status === 405 || !error.rpcError)
  );
}
