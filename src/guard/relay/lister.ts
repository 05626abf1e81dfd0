import { randomUUID } from 'node:crypto';
import { messageOf } from '../../core/errors';
import { valueAt, type Json, type JsonObject } from '../../core/json';
import { LIMITS, OVER_LIMIT } from '../../core/limits';
import type { Item } from '../../core/listing/item';
import { LimitError, type List } from '../../host/listing/pages';
import { capabilityOf, readList } from '../../host/listing/read';
import { META, RpcError, statelessRevisionOf } from '../../host/wire/rpc';

const FRESH_MS = 1000;
const MOST_READINGS = 3;

interface Host {
  send(request: JsonObject): void;
  /** A server that does one thing at a time cannot list while it works on a call. */
  isBusy(): boolean;
  listed(list: List, items: readonly Item[], request: JsonObject): void;
}

/** Lists on the guard's own account, so that a change is noticed although the server does not announce it. */
export class Lister {
  /** The client cannot guess it, so no id of its own collides with ours. */
  private readonly prefix = `toolvet-${randomUUID()}-`;
  private readonly waiters = new Map<string, (reply: JsonObject | Error, bytes: number) => void>();
  private readonly listedAt = new Map<List, number>();
  private readonly running = new Map<List, Promise<Error | undefined>>();
  private readonly announcements = new Map<string, number>();
  private lastId = 0;

  constructor(private readonly host: Host) {}

  isFresh(list: List): boolean {
    return !this.running.has(list) && performance.now() - (this.listedAt.get(list) ?? -Infinity) <= FRESH_MS;
  }

  /** Counts the changes that were announced. A listing is current only if this did not move while it was asked for. */
  editionOf(list: List): number {
    return this.announcements.get(capabilityOf(list)) ?? 0;
  }

  markListed(list: List, edition: number): void {
    if (edition === this.editionOf(list)) this.listedAt.set(list, performance.now());
  }

  markChanged(capability: string): void {
    this.announcements.set(capability, (this.announcements.get(capability) ?? 0) + 1);
    for (const list of this.listedAt.keys()) if (capabilityOf(list) === capability) this.listedAt.delete(list);
  }

  /** Asks as the sender of `request` would. Resolves to what went wrong, if anything did. */
  refresh(list: List, request: JsonObject): Promise<Error | undefined> {
    let running = this.running.get(list);
    if (!running) this.running.set(list, (running = this.read(list, request).finally(() => this.running.delete(list))));
    return running;
  }

  /** Returns false if `id` is none of ours. */
  take(id: Json | undefined, reply: JsonObject | Error, bytes = 0): boolean {
    if (typeof id !== 'string' || !id.startsWith(this.prefix)) return false;
    this.waiters.get(id)?.(reply, bytes);
    return true;
  }

  failAll(error: Error): void {
    for (const waiter of this.waiters.values()) waiter(error, 0);
  }

  private async read(list: List, request: JsonObject): Promise<Error | undefined> {
    try {
      for (let reading = 1; reading <= MOST_READINGS; reading++) {
        const edition = this.editionOf(list);
        const budget = { bytes: LIMITS.documentBytes };
        const { items, failure } = await readList(list, (method, params) =>
          this.ask(method, { ...params, ...envelopeOf(request) }, budget),
        );
        if (failure) return new Error(messageOf(failure));
        this.host.listed(list, items, request);
        this.markListed(list, edition);
        if (edition === this.editionOf(list)) break;
      }
      return undefined;
    } catch (error) {
      return new Error(messageOf(error));
    }
  }

  private ask(method: string, params: JsonObject, budget: { bytes: number }): Promise<Json> {
    const id = `${this.prefix}${++this.lastId}`;
    return new Promise((resolve, reject) => {
      const settle = (reply: JsonObject | Error, bytes: number): void => {
        clearInterval(timer);
        this.waiters.delete(id);
        if (reply instanceof Error) reject(reply);
        else if ((budget.bytes -= bytes) < 0) reject(new LimitError(`The list is ${OVER_LIMIT.documentBytes}.`));
        else if (reply.result) resolve(reply.result);
        else reject(new RpcError(reply.error ?? null));
      };
      const late = new Error(`The server did not answer within ${LIMITS.listingSeconds} s.`);
      const timer = setInterval(() => this.host.isBusy() || settle(late, 0), LIMITS.listingSeconds * 1000);
      this.waiters.set(id, settle);
      this.host.send({ jsonrpc: '2.0', id, method, params });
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
