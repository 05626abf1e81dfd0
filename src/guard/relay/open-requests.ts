import type { Json, JsonObject } from '../../core/json';
import { isSubscription } from '../../host/wire/rpc';

/** A server need not answer a cancelled request, so only so many are remembered. */
const MOST_CANCELLED = 1000;

export interface OpenRequest {
  readonly request: JsonObject;
  /** For a list: how many changes had been announced when it was asked for. */
  readonly edition?: number;
}

/** The client's requests that the server has been sent. Each may be answered once, under its exact id: 1 is not "1". */
export class OpenRequests {
  private readonly open = new Map<Json | undefined, OpenRequest>();
  private readonly cancelled = new Map<Json | undefined, OpenRequest>();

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

  take(id: Json | undefined): OpenRequest | undefined {
    const requests = this.open.has(id) ? this.open : this.cancelled;
    const entry = requests.get(id);
    requests.delete(id);
    return entry;
  }
}
