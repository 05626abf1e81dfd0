import { once } from 'node:events';
import type { JsonObject } from '../../core/json';
import type { HttpClient } from './http';
import type { Intake } from './intake';

/** One message on its way to a remote server. */
export interface Outgoing {
  readonly message: JsonObject;
  /** As its sender wrote it. */
  readonly text: string;
  readonly headers: Readonly<Record<string, string>>;
  /** Aborts once nobody waits for anything more from it. */
  readonly signal: AbortSignal;
  isAwaited(): boolean;
}

/** One session over one of the two HTTP transports. */
export interface Channel {
  /** Settles when no reply to the message can come any more. */
  post(outgoing: Outgoing): Promise<void>;
  /** Tells the server that the session is over. */
  sayGoodbye?(signal: AbortSignal): Promise<void>;
  close(): void;
}

export interface ChannelContext {
  readonly http: HttpClient;
  readonly intake: Intake;
  /** Takes the text of a message or a batch. Throws if that is past a limit. */
  receive(text: string): void;
}

/** The server has forgotten the session, and so did not act on the message. Another `initialize` starts a new one. */
export class SessionLostError extends Error {
  /** `isRenewed` if the new one has been started already. */
  constructor(readonly isRenewed = false) {
    super('The server has ended the session.');
  }
}

export function onlyReads({ method }: JsonObject): boolean {
  return typeof method === 'string' && /^(?:initialize|ping|server\/discover|notifications\/.+)$|\/list$/.test(method);
}

/** Waits for a reply that comes on the session's shared stream, for as long as that is open. */
export async function whileOpen(streamEnded: AbortSignal, outgoing: Outgoing): Promise<void> {
  if (outgoing.isAwaited() && !streamEnded.aborted) await once(streamEnded, 'abort', { signal: outgoing.signal });
}
