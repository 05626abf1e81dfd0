import { setImmediate as afterInput, setTimeout as delay } from 'node:timers/promises';
import { messageOf } from '../../core/errors';
import { valueAt, type JsonObject } from '../../core/json';
import { LIMITS, OVER_LIMIT } from '../../core/limits';
import { LISTS, type Item } from '../../core/listing/item';
import { LimitError, type List } from '../../host/listing/pages';
import { capabilityOf, readList, type ListReading } from '../../host/listing/read';
import { SessionLostError } from '../../host/wire/channel';
import { HttpError } from '../../host/wire/http-error';
import { META, statelessRevisionOf } from '../../host/wire/rpc';
import type { OwnRequests } from './own-requests';
import type { SessionRenewer } from './renewer';

const FRESH_MS = 1000;
/** Leaves room for the guard's own work within the 250 ms that a call may wait. */
const WAIT_MS = 230;
/** A list that took longer is read after a call and not before it, since the call might queue behind it in the server. */
const SLOW_MS = 500;
/** How long a slow list counts as fresh once a call has queued behind it. */
const BLOCKING_FRESH_MS = 60_000;
const MOST_READINGS = 3;

interface Host {
  readonly own: OwnRequests;
  readonly session: SessionRenewer;
  /** Whether the server works on a call. */
  isBusy(): boolean;
  isOpen(request: JsonObject): boolean;
  listed(list: List, items: readonly Item[], request: JsonObject): void;
}

/** How things stood when a list was asked for. */
export interface ListAttempt {
  /** How many changes had been announced. The listing is current only if this has not moved. */
  readonly edition: number;
  readonly started: number;
  /** Its duration then says nothing about the list. */
  readonly wasBusy: boolean;
}

/** The last whole listing, unless a change has been announced since. */
interface Known {
  readonly time: number;
  readonly isSlow: boolean;
  /** Why a later attempt failed. */
  failure?: Error;
}

interface Running {
  readonly started: number;
  readonly done: Promise<Error | undefined>;
  /** The first call that went on without it, and when. */
  overtaker?: { readonly request: JsonObject; readonly time: number };
}

/** Lists on the guard's own account, so that a change is noticed although the server does not announce it. */
export class Lister {
  private readonly known = new Map<List, Known>();
  private readonly running = new Map<List, Running>();
  /** The slow lists to read once a call has been answered, each with that call. */
  private readonly due = new Map<List, JsonObject>();
  private readonly announcements = new Map<string, number>();
  private slowFreshMs = FRESH_MS;

  constructor(private readonly host: Host) {}

  /** What `request` must wait for before it is judged, if anything. That resolves to why the list cannot be relied on. */
  checkBefore(list: List, request: JsonObject): Promise<Error | undefined> | undefined {
    const [known, running, now] = [this.known.get(list), this.running.get(list), performance.now()];
    if (!known) return this.refresh(list, request);
    if (known.failure) return this.refreshBriefly(list, request);
    if (running && (known.isSlow || now - running.started > WAIT_MS)) running.overtaker ??= { request, time: now };
    else if (!running && now - known.time <= (known.isSlow ? this.slowFreshMs : FRESH_MS)) return undefined;
    else if (known.isSlow) this.due.set(list, request);
    else return this.refreshBriefly(list, request);
    return undefined;
  }

  /** For when the server has answered a request. */
  catchUp(): void {
    for (const [list, request] of this.due) if (!this.host.isOpen(request)) void this.refresh(list, request);
  }

  attempt(list: List): ListAttempt {
    return { edition: this.editionOf(list), started: performance.now(), wasBusy: this.host.isBusy() };
  }

  markListed(list: List, { edition, started, wasBusy }: ListAttempt): void {
    const time = performance.now();
    const isSlow = wasBusy ? (this.known.get(list)?.isSlow ?? false) : time - started > SLOW_MS;
    if (edition === this.editionOf(list)) this.known.set(list, { time, isSlow });
  }

  /** With no `capability`, every list has changed. */
  markChanged(capability?: string): void {
    for (const list of LISTS) {
      if (capability !== undefined && capabilityOf(list) !== capability) continue;
      this.announcements.set(list.kind, this.editionOf(list) + 1);
      this.known.delete(list);
    }
  }

  /** Asks as the sender of `request` would. Resolves to what went wrong, if anything did. */
  refresh(list: List, request: JsonObject): Promise<Error | undefined> {
    const earlier = this.running.get(list);
    if (earlier) return earlier.done;
    this.due.delete(list);
    const done = this.read(list, request).then((failure) => {
      const { overtaker } = this.running.get(list) ?? {};
      if (overtaker && this.host.isOpen(overtaker.request) && performance.now() - overtaker.time > WAIT_MS)
        this.slowFreshMs = BLOCKING_FRESH_MS;
      this.running.delete(list);
      const known = this.known.get(list);
      // A rate limit is as a slow answer: what was listed before still stands.
      if (known && !(failure?.cause instanceof HttpError && failure.cause.status === 429)) known.failure = failure;
      return known ? known.failure : failure;
    });
    this.running.set(list, { started: performance.now(), done });
    return done;
  }

  private editionOf({ kind }: List): number {
    return this.announcements.get(kind) ?? 0;
  }

  private async refreshBriefly(list: List, request: JsonObject): Promise<Error | undefined> {
    const done = this.refresh(list, request);
    await Promise.race([done, delay(WAIT_MS, undefined, { ref: false }).then(() => afterInput())]);
    const [known, running] = [this.known.get(list), this.running.get(list)];
    if (!known) return done;
    if (running) running.overtaker ??= { request, time: performance.now() };
    return known.failure;
  }

  private async read(list: List, request: JsonObject): Promise<Error | undefined> {
    const { session } = this.host;
    try {
      for (let reading = 1; reading <= MOST_READINGS; reading++) {
        const noSession = session.isNeeded && (await session.ready());
        if (noSession) return noSession;
        const attempt = this.attempt(list);
        const { items, failure } = await this.readOnce(list, request);
        if (reading === 1 && failure instanceof Error && failure.cause instanceof SessionLostError) continue;
        if (failure) return failure as Error;
        this.host.listed(list, items, request);
        this.markListed(list, attempt);
        if (attempt.edition === this.editionOf(list)) break;
      }
      return undefined;
    } catch (error) {
      return new Error(messageOf(error));
    }
  }

  private readOnce(list: List, request: JsonObject): Promise<ListReading> {
    let total = 0;
    return readList(list, async (method, params) => {
      const { result, bytes } = await this.host.own.ask(method, { ...params, ...envelopeOf(request) });
      if ((total += bytes) > LIMITS.documentBytes) throw new LimitError(`The list is ${OVER_LIMIT.documentBytes}.`);
      return result;
    });
  }
}

/** Without a handshake, each request says who asks, and the list may depend on that. */
function envelopeOf(request: JsonObject): JsonObject {
  if (statelessRevisionOf(request) === undefined) return {};
  const keys = [META.protocolVersion, META.clientCapabilities, META.clientInfo];
  const present = keys
    .map((key) => [key, valueAt(request, ['params', '_meta', key])])
    .filter(([, value]) => value !== undefined);
  return { _meta: Object.fromEntries(present) as JsonObject };
}
