import { setMaxListeners } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { valueAt } from '../../core/json';
import { GapError } from '../../core/listing/gap';
import { onlyReads, SessionLostError, whileOpen, type Channel, type ChannelContext, type Outgoing } from './channel';
import { HttpError } from './http-error';
import { isEventStream } from './intake';
import { isRequestId, METHOD_NOT_FOUND } from './rpc';

const BACK_OFF_MS = { first: 250, longest: 4000 };
const LONGEST_RETRY_MS = 60_000;
/** With the back-off, about eight seconds. */
const MOST_FRUITLESS_TRIES = 5;
/** A stream that stayed open this long was working, although it brought nothing. */
const WORKING_MS = 1000;
const POST_HEADERS = { accept: 'application/json, text/event-stream', 'content-type': 'application/json' };

/** Where an event stream stands, for taking it up again. */
interface Position {
  lastEventId?: string;
  retryMs?: number;
  /** Attempts in a row that brought nothing. */
  fruitless: number;
}

/** Streamable HTTP: each message is a POST, whose response carries the reply. */
export class StreamableChannel implements Channel {
  private sessionId: string | undefined;
  /** Aborts when the stream on which the server speaks unasked has ended for good. */
  private listening: AbortController | undefined;
  /** Those of the latest message, which name the revision. */
  private headers: Outgoing['headers'] = {};

  constructor(private readonly context: ChannelContext) {}

  async post(outgoing: Outgoing): Promise<void> {
    const { message, signal } = outgoing;
    this.headers = outgoing.headers;
    const response = await this.send(outgoing).catch(async (error: unknown) => {
      throw (await this.showsLostSession(error, signal)) ? new SessionLostError() : error;
    });
    if (message.method === 'initialize') this.sessionId = response.headers.get('mcp-session-id') ?? undefined;
    if (message.method === 'notifications/initialized' && !this.listening) void this.listen();
    if (isEventStream(response)) return this.readReply(response, outgoing);
    this.context.receive(await this.context.intake.readWhole(response));
    if (response.status === 202 && this.listening) await whileOpen(this.listening.signal, outgoing);
  }

  async sayGoodbye(signal: AbortSignal): Promise<void> {
    if (this.sessionId === undefined) return;
    const response = await this.context.http.request({ method: 'DELETE', headers: this.inSession({}), signal });
    await response.body?.cancel();
  }

  close(): void {
    (this.listening ??= new AbortController()).abort();
  }

  private inSession(headers: Outgoing['headers']): Outgoing['headers'] {
    return { ...this.headers, ...headers, ...(this.sessionId && { 'mcp-session-id': this.sessionId }) };
  }

  private send({ message, text, signal }: Pick<Outgoing, 'message' | 'text' | 'signal'>): Promise<Response> {
    const headers = this.inSession(POST_HEADERS);
    return this.context.http.request({ method: 'POST', headers, body: text, signal, onlyReads: onlyReads(message) });
  }

  /** The specification says 404. Many servers say 400, which may also be about the message, as may an error under its id. There a ping decides. */
  private async showsLostSession(error: unknown, signal: AbortSignal): Promise<boolean> {
    const isCandidate = (failure: unknown): failure is HttpError =>
      failure instanceof HttpError &&
      [400, 404].includes(failure.status) &&
      failure.rpc?.error.code !== METHOD_NOT_FOUND;
    if (this.sessionId === undefined || !isCandidate(error)) return false;
    if (error.status === 404 && !isRequestId(error.rpc && valueAt(error.rpc.frame.value, ['id']))) return true;
    const message = { jsonrpc: '2.0', id: `toolvet-${crypto.randomUUID()}`, method: 'ping' };
    return this.send({ message, text: JSON.stringify(message), signal })
      .then((response) => response.body?.cancel())
      .then(() => false, isCandidate);
  }

  /** A stream that named its events can be taken up again where it broke off. */
  private async readReply(response: Response, outgoing: Outgoing): Promise<void> {
    const position: Position = { fruitless: 0 };
    await this.read(response, position);
    while (outgoing.isAwaited() && position.lastEventId && position.fruitless < MOST_FRUITLESS_TRIES) {
      await backOff(position, outgoing.signal);
      await this.get(position, outgoing.signal).catch((error: unknown) => {
        if (!isPassing(error)) throw error;
      });
    }
  }

  /** Keeps the shared stream open through any outage, unless the server says that it has none. */
  private async listen(): Promise<void> {
    const listening = (this.listening = new AbortController());
    setMaxListeners(Infinity, listening.signal);
    const position: Position = { fruitless: 0 };
    let hasWorked = false;
    while (!listening.signal.aborted) {
      try {
        await this.get(position, listening.signal);
        hasWorked = true;
      } catch (error) {
        const mayRecover = isPassing(error) || (hasWorked && !(error instanceof HttpError && !error.isAboutAccess));
        if (!mayRecover && position.lastEventId === undefined) listening.abort();
        // The server may have dropped the place, or it may lie before a message that is past a limit.
        if (!isPassing(error)) position.lastEventId = undefined;
      }
      await backOff(position, listening.signal).catch(() => undefined);
    }
  }

  private async get(position: Position, signal: AbortSignal): Promise<void> {
    position.fruitless++;
    const { lastEventId } = position;
    const headers = this.inSession({
      accept: 'text/event-stream',
      ...(lastEventId && { 'last-event-id': lastEventId }),
    });
    const response = await this.context.http.request({ method: 'GET', headers, signal });
    if (!isEventStream(response)) {
      await response.body?.cancel();
      throw new GapError('server', 'The server did not open an event stream.');
    }
    const opened = performance.now();
    await this.read(response, position);
    if (performance.now() - opened > WORKING_MS) position.fruitless = 0;
  }

  private read(response: Response, position: Position): Promise<void> {
    return this.context.intake.readEvents(response, {
      onRetry: (milliseconds) => (position.retryMs = Math.min(milliseconds, LONGEST_RETRY_MS)),
      onEvent: ({ id, event = 'message', data }) => {
        if (id !== undefined && id !== position.lastEventId) Object.assign(position, { lastEventId: id, fruitless: 0 });
        if (event === 'message') this.context.receive(data);
      },
    });
  }
}

function backOff({ retryMs = 0, fruitless }: Position, signal: AbortSignal): Promise<void> {
  const wait = Math.min(BACK_OFF_MS.first * 2 ** fruitless, BACK_OFF_MS.longest);
  return delay(Math.max(wait, retryMs), undefined, { signal });
}

/** A failure of the network, or a status that may be over soon. 409 means that the old stream still counts as open. */
function isPassing(error: unknown): boolean {
  if (error instanceof HttpError) return error.status >= 500 || [408, 409, 429].includes(error.status);
  return !(error instanceof GapError);
}
