import { randomUUID } from 'node:crypto';
import type { Json, JsonObject } from '../../core/json';
import { LIMITS } from '../../core/limits';
import { RpcError } from '../../host/wire/rpc';

export interface OwnReply {
  readonly result: Json;
  readonly bytes: number;
}

/** The requests that the guard makes of the server itself. The client sees neither them nor their replies. */
export class OwnRequests {
  /** The client cannot guess it, so no id of its own collides with ours. */
  private readonly prefix = `toolvet-${randomUUID()}-`;
  private readonly waiters = new Map<string, (reply: JsonObject | Error, bytes: number) => void>();
  private lastId = 0;

  constructor(
    private readonly send: (request: JsonObject) => void,
    /** A server that does one thing at a time cannot answer while it works on a call. */
    private readonly isBusy: () => boolean,
  ) {}

  ask(method: string, params: Json): Promise<OwnReply> {
    const id = `${this.prefix}${++this.lastId}`;
    return new Promise((resolve, reject) => {
      const settle = (reply: JsonObject | Error, bytes: number): void => {
        clearInterval(timer);
        this.waiters.delete(id);
        if (reply instanceof Error) reject(reply);
        else if (reply.result) resolve({ result: reply.result, bytes });
        else reject(new RpcError(reply.error ?? null));
      };
      const timeOut = (): void => settle(new Error(`The server did not answer within ${LIMITS.listingSeconds} s.`), 0);
      const timer = setInterval(() => this.isBusy() || timeOut(), LIMITS.listingSeconds * 1000).unref();
      this.waiters.set(id, settle);
      this.send({ jsonrpc: '2.0', id, method, params });
    });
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
}
