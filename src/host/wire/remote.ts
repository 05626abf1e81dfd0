import { Writable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { isJsonArray, isJsonObject, valueAt, type Json, type JsonObject } from '../../core/json';
import { OVER_LIMIT } from '../../core/limits';
import { GapError } from '../../core/listing/gap';
import type { RemoteTarget } from '../target';
import { SessionLostError, type Channel, type ChannelContext, type Outgoing } from './channel';
import type { Connection, Receiver } from './connection';
import { messagesOf, parseFrame, type Frame } from './frame';
import { HttpClient, type RedirectPolicy } from './http';
import { HttpError } from './http-error';
import { Intake } from './intake';
import { ProtocolHeaders } from './protocol-headers';
import { isRequestId, isSubscription, statelessRevisionOf } from './rpc';
import { spellerOf } from './spelling';
import { NoEndpointError, SseChannel } from './sse-channel';
import { StreamableChannel } from './streamable-channel';

const GOODBYE_MS = 1000;
/** A response that ends by itself leaves its connection for the next request. One that does not is cut off after this. */
const LINGER_MS = 1000;
const NO_REPLY = 'The server ended its response without a valid JSON-RPC reply.';

/** A message that has been handed over, until it is delivered or, if it is a request, answered. */
interface Exchange {
  readonly message: JsonObject;
  readonly abort: AbortController;
  readonly done: Promise<void>;
  finish(): void;
}

/** Lines of JSON to and from a remote server. Messages keep their text, and every request is answered or reported. */
export class RemoteConnection implements Connection, ChannelContext {
  /** Each write must be one whole line. */
  readonly input = new Writable({
    write: (line: Buffer, _encoding, done): void => {
      this.write(line.toString());
      if (this.intake.flowing) void this.intake.flowing.then(() => done());
      else done();
    },
  });
  readonly http: HttpClient;
  readonly intake: Intake;
  private readonly headers = new ProtocolHeaders();
  private readonly exchanges = new Set<Exchange>();
  private readonly requests = new Map<Json | undefined, Exchange>();
  private readonly stateless: Channel = new StreamableChannel(this);
  /** Each `initialize` starts a new one. */
  private session: Channel = this.stateless;
  /** Separate POSTs can overtake each other, so messages wait for the steps of the handshake. */
  private handshake: Promise<void> | undefined;
  private isClosed = false;

  constructor(
    private readonly target: RemoteTarget,
    limit: number,
    private readonly receiver: Receiver,
    mayRedirectTo?: RedirectPolicy,
  ) {
    this.http = new HttpClient(target, mayRedirectTo);
    this.intake = new Intake(limit);
  }

  pause(): void {
    this.intake.pause();
  }

  resume(): void {
    this.intake.resume();
  }

  close(patienceMs: number): void {
    void this.closeAfter(patienceMs);
  }

  receive(text: string): void {
    const frame = parseFrame(text);
    if (frame === 'not-json' || this.isClosed) return;
    if (typeof frame === 'string') throw new GapError('limit', `The server sent a message ${OVER_LIMIT[frame]}.`);
    for (const reply of messagesOf(frame)) {
      const exchange = isJsonObject(reply) && reply.method === undefined && this.requests.get(reply.id);
      if (!exchange) continue;
      this.headers.learnFrom(exchange.message, reply);
      exchange.finish();
    }
    // In valid JSON, a line break can only be white space.
    for (const [, own] of membersOf(frame)) this.receiver.line(Buffer.from(`${own.replace(/[\n\r]/g, ' ')}\n`));
  }

  private write(line: string): void {
    const frame = parseFrame(line);
    if (typeof frame === 'string' || this.isClosed) return;
    for (const [message, text] of membersOf(frame)) this.send(message, text);
  }

  private send(message: JsonObject, text: string): void {
    const { method } = message;
    const cancelled =
      method === 'notifications/cancelled' && this.requests.get(valueAt(message, ['params', 'requestId']));
    if (cancelled) cancelled.finish();
    // From 2026-07-28 on, closing its response is how a request is cancelled.
    if (cancelled && statelessRevisionOf(cancelled.message)) return cancelled.abort.abort();
    const exchange = this.begin(message);
    // The server may need a reply before it finishes the handshake.
    void this.deliver(exchange, text, method === undefined ? undefined : this.handshake);
    if (method === 'initialize' || method === 'notifications/initialized') this.handshake = exchange.done;
  }

  private begin(message: JsonObject): Exchange {
    const abort = new AbortController();
    let resolve = (): void => undefined;
    const done = new Promise<void>((settle) => (resolve = settle));
    const finish = (): void => {
      if (!this.exchanges.delete(exchange)) return;
      if (this.requests.get(message.id) === exchange) this.requests.delete(message.id);
      setTimeout(() => abort.abort(), LINGER_MS).unref();
      resolve();
    };
    const exchange = { message, abort, done, finish };
    this.exchanges.add(exchange);
    if (message.method !== undefined && isRequestId(message.id)) this.requests.set(message.id, exchange);
    return exchange;
  }

  private async deliver(exchange: Exchange, text: string, turn: Promise<void> | undefined): Promise<void> {
    const { message, abort } = exchange;
    const isAwaited = (): boolean => this.requests.get(message.id) === exchange;
    let failure: unknown = new Error(NO_REPLY);
    try {
      await turn;
      const outgoing = { message, text, headers: this.headers.for(message), signal: abort.signal, isAwaited };
      if (message.method === 'initialize') await this.startSession(outgoing);
      else await (statelessRevisionOf(message) ? this.stateless.post(outgoing) : this.postInSession(outgoing));
    } catch (error) {
      failure = error;
    }
    if (isAwaited()) this.fail(exchange, text, failure);
    else exchange.finish();
  }

  private async postInSession(outgoing: Outgoing): Promise<void> {
    const { session } = this;
    await session.post(outgoing).catch((error: unknown) => {
      throw error instanceof SessionLostError ? new SessionLostError(session !== this.session) : error;
    });
  }

  /** Configs often name the wrong one of the two transports, and clients try both. */
  private async startSession(initialize: Outgoing): Promise<void> {
    const open = (Transport: new (context: ChannelContext) => Channel): Promise<void> => {
      this.session.close();
      return (this.session = new Transport(this)).post(initialize);
    };
    const [first, second] =
      this.target.transport === 'sse' ? [SseChannel, StreamableChannel] : [StreamableChannel, SseChannel];
    await open(first).catch(async (error: unknown) => {
      if (!suggestsOtherTransport(error) || initialize.signal.aborted) throw error;
      await open(second).catch((other: unknown) => {
        throw suggestsOtherTransport(other) ? error : other;
      });
    });
  }

  private fail(exchange: Exchange, requestText: string, failure: unknown): void {
    const { id } = exchange.message;
    const request = parseFrame(requestText);
    if (failure instanceof HttpError && failure.rpc && !failure.isAboutAccess && typeof request === 'object') {
      // Such an error often has no id, or another.
      const envelope = spellerOf(request)({ jsonrpc: '2.0', id: id ?? null }, request.value).slice(0, -1);
      return this.receive(`${envelope},"error":${spellerOf(failure.rpc.frame)(failure.rpc.error)}}`);
    }
    exchange.finish();
    if (isRequestId(id)) this.receiver.unanswered(id, failure as Error);
  }

  private async closeAfter(patienceMs: number): Promise<void> {
    const owed = [...this.exchanges].filter(({ message }) => !isSubscription(message));
    await Promise.race([Promise.all(owed.map(({ done }) => done)), delay(patienceMs, undefined, { ref: false })]);
    if (this.isClosed) return;
    this.isClosed = true;
    for (const exchange of this.exchanges) {
      exchange.finish();
      exchange.abort.abort();
    }
    this.session.close();
    this.intake.resume();
    await this.session.sayGoodbye?.(AbortSignal.timeout(GOODBYE_MS)).catch(() => undefined);
    this.receiver.ended({ reason: 'The connection was closed.', exitCode: 0 });
  }
}

/** Each message with its text. A batch goes on as its members, which every revision and every client accepts. */
function membersOf(frame: Frame): [message: JsonObject, text: string][] {
  const spell = isJsonArray(frame.value) ? spellerOf(frame) : (): string => frame.text;
  return messagesOf(frame)
    .filter(isJsonObject)
    .map((message) => [message, spell(message)]);
}

function suggestsOtherTransport(error: unknown): boolean {
  if (!(error instanceof HttpError)) return error instanceof NoEndpointError;
  return error.status < 500 && !error.isAboutAccess && (error.status !== 400 || !error.rpc);
}
