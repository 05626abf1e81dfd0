import { setMaxListeners } from 'node:events';
import { GapError } from '../../core/listing/gap';
import { isWithinOrigin } from '../network/addresses';
import { onlyReads, SessionLostError, whileOpen, type Channel, type ChannelContext, type Outgoing } from './channel';
import { HttpError } from './http-error';
import { isEventStream } from './intake';

/** A Streamable HTTP server may open a stream too, but never names an endpoint on it. */
const ENDPOINT_WAIT_MS = 3000;

export class NoEndpointError extends GapError {
  constructor() {
    super('entry', 'No MCP server answers at this URL. Check its path, which often ends in /mcp or /sse.');
  }
}

/** The HTTP+SSE transport of 2024-11-05: one event stream is the session, and names where messages are posted. */
export class SseChannel implements Channel {
  private readonly ended = new AbortController();
  private endpoint: Promise<URL> | undefined;

  constructor(private readonly context: ChannelContext) {
    setMaxListeners(Infinity, this.ended.signal);
  }

  async post(outgoing: Outgoing): Promise<void> {
    const { message, text: body, signal } = outgoing;
    const endpoint = await (this.endpoint ??= this.open());
    if (this.ended.signal.aborted) throw new SessionLostError();
    const headers = { ...outgoing.headers, 'content-type': 'application/json' };
    const response = await this.context.http
      .request({ method: 'POST', headers, body, signal, onlyReads: onlyReads(message) }, endpoint)
      .catch((error: unknown) => {
        throw error instanceof HttpError && error.status === 404 ? new SessionLostError() : error;
      });
    this.context.receive(await this.context.intake.readWhole(response));
    await whileOpen(this.ended.signal, outgoing);
    if (this.ended.signal.aborted) throw this.ended.signal.reason;
  }

  close(): void {
    this.ended.abort(new Error('The server closed its event stream.'));
  }

  private async open(): Promise<URL> {
    const { http, intake } = this.context;
    const headers = { accept: 'text/event-stream' };
    const response = await http.request({ method: 'GET', headers, signal: this.ended.signal, onlyReads: true });
    if (!isEventStream(response)) throw new NoEndpointError();
    const named = await new Promise<string | undefined>((resolve) => {
      setTimeout(() => resolve(undefined), ENDPOINT_WAIT_MS).unref();
      void intake
        .readEvents(response, {
          onEvent: ({ event = 'message', data }) =>
            event === 'endpoint' ? resolve(data) : event === 'message' && this.context.receive(data),
        })
        .then(
          () => this.close(),
          (error: unknown) => this.ended.abort(error),
        )
        .then(() => resolve(undefined));
    });
    // After a redirect, the stream's own address is the base.
    const base = new URL(response.url);
    if (named === undefined || !URL.canParse(named, base.href)) throw new NoEndpointError();
    const endpoint = new URL(named, base);
    if (!isWithinOrigin(base, endpoint)) throw new Error('The server wants its messages sent to another origin.');
    return endpoint;
  }
}
