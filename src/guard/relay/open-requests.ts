import type { Json, JsonObject } from '../../core/json';
import { isSubscription } from '../../host/wire/rpc';
import { RunningCall } from '../screen/request';
import type { Received } from '../unambiguous';
import type { ListAttempt } from './lister';

/** A server need not answer a cancelled request, so only so many are remembered. */
const MOST_CANCELLED = 1000;
/** Nor need a client answer the server. */
const MOST_ASKED = 1000;

export interface OpenRequest {
  readonly request: JsonObject;
  /** As it came, for sending it again and for spelling its id. */
  readonly original: Json;
  readonly received: Received;
  readonly isRetry: boolean;
  readonly call?: RunningCall;
  /** For a list. */
  readonly attempt?: ListAttempt;
}

/** The client's requests that the server has been sent. Each may be answered once, under its exact id: 1 is not "1". */
export class OpenRequests {
  private readonly open = new Map<Json | undefined, OpenRequest>();
  private readonly cancelled = new Map<Json | undefined, OpenRequest>();
  /** The methods of the server's own requests, which the client has been sent. */
  private readonly asked = new Map<Json | undefined, string>();

  get all(): JsonObject[] {
    return [...this.open.values()].map(({ request }) => request);
  }

  /** Those that the server owes an answer soon. */
  get awaited(): JsonObject[] {
    return this.all.filter((request) => !isSubscription(request));
  }

  has(id: Json | undefined): boolean {
    return this.open.has(id);
  }

  add(entry: OpenRequest): void {
    this.cancelled.delete(entry.request.id);
    this.open.set(entry.request.id, entry);
  }

  cancel(id: Json | undefined): void {
    const entry = this.take(id);
    if (entry && this.cancelled.set(id, entry).size > MOST_CANCELLED)
      this.cancelled.delete(this.cancelled.keys().next().value);
  }

  addAsked(id: Json, method: string): void {
    if (this.asked.set(id, method).size > MOST_ASKED) this.asked.delete(this.asked.keys().next().value);
  }

  takeAsked(id: Json | undefined): string | undefined {
    const method = this.asked.get(id);
    this.asked.delete(id);
    return method;
  }

  take(id: Json | undefined): OpenRequest | undefined {
    const requests = this.open.has(id) ? this.open : this.cancelled;
    const entry = requests.get(id);
    requests.delete(id);
    return entry;
  }
}
