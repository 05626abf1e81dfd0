import { isJsonObject, type Json, type JsonObject } from '../../core/json';
import { LIMITS, OVER_LIMIT } from '../../core/limits';
import type { Target } from '../target';
import { connect } from '../wire/connect';
import type { Connection } from '../wire/connection';
import { lineOf, messagesOf, parseFrame } from '../wire/frame';
import { changedListOf, isRequestId, RpcError } from '../wire/rpc';
import { replyTo } from './client';
import { LimitError } from './pages';

const KEPT_OUTPUT_BYTES = 16 * 1024;
/** Replies to a server that asks without reading would pile up in memory. */
const MOST_REPLIES = 1000;

interface Waiter {
  resolve(result: Json): void;
  reject(error: Error): void;
}

/** The client's side of one conversation with a server. Once it has failed, every request fails for that reason. */
export class Session {
  /** The lists, such as `tools`, that the server has announced a change to. */
  readonly changed = new Set<string>();
  private readonly connection: Connection;
  private readonly waiters = new Map<string, Waiter>();
  private readonly output = { stderr: Buffer.alloc(0), stdout: '' };
  private failure: Error | undefined;
  private lastId = 0;
  private bytes = 0;
  private containers = 0;
  private replies = 0;

  constructor(
    target: Target,
    private readonly roots: readonly string[],
  ) {
    this.connection = connect(target, LIMITS.documentBytes, {
      line: (line) => this.read(line),
      oversize: () => this.end(new LimitError(`The server sent a message ${OVER_LIMIT.documentBytes}.`)),
      stderr: (chunk) => (this.output.stderr = Buffer.concat([this.output.stderr, chunk]).subarray(-KEPT_OUTPUT_BYTES)),
      unanswered: (id, error) => this.waiters.get(String(id))?.reject(error),
      ended: ({ reason }) => this.end(new Error(reason)),
    });
  }

  /** The end of its stderr, or else its last log line on stdout, if the conversation broke off. Holds secrets. */
  get lastWords(): string {
    return this.failure && !(this.failure instanceof LimitError)
      ? this.output.stderr.toString().trim() || this.output.stdout
      : '';
  }

  request(method: string, params: JsonObject): Promise<Json> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      const id = ++this.lastId;
      this.waiters.set(String(id), { resolve, reject });
      this.send({ jsonrpc: '2.0', id, method, params });
    });
  }

  notify(method: string): void {
    this.send({ jsonrpc: '2.0', method });
  }

  /** The size limits are for one reading of the lists. */
  startReading(): void {
    this.bytes = 0;
    this.containers = 0;
    this.changed.clear();
  }

  end(failure: Error): void {
    if (this.failure) return;
    this.failure = failure;
    for (const waiter of this.waiters.values()) waiter.reject(failure);
    this.connection.close(0);
  }

  private send(message: JsonObject): void {
    if (!this.failure) this.connection.input.write(lineOf(message));
  }

  private read(line: Buffer): void {
    if (this.failure) return;
    this.bytes += line.length;
    if (this.bytes > LIMITS.documentBytes)
      return this.end(new LimitError(`The server's output is ${OVER_LIMIT.documentBytes}.`));
    const text = line.toString();
    const frame = parseFrame(text);
    if (frame === 'not-json') this.output.stdout = text.trim().slice(0, KEPT_OUTPUT_BYTES) || this.output.stdout;
    else if (typeof frame === 'string') this.end(new LimitError(`The server sent a message ${OVER_LIMIT[frame]}.`));
    else if ((this.containers += frame.containers) > LIMITS.containers)
      this.end(new LimitError(`The server's output is ${OVER_LIMIT.containers}.`));
    else for (const message of messagesOf(frame)) if (isJsonObject(message)) this.receive(message);
  }

  private receive({ id, method, result, error }: JsonObject): void {
    if (typeof method === 'string') {
      const list = changedListOf(method);
      if (list) this.changed.add(list);
      else if (isRequestId(id) && ++this.replies <= MOST_REPLIES) this.send(replyTo(id, method, this.roots));
    } else if (isRequestId(id)) {
      // Common clients take "1" for 1, so a list sent that way reaches an agent.
      const waiter = this.waiters.get(String(id));
      if (result !== undefined && (result !== null || !error)) waiter?.resolve(result);
      else if (error !== undefined) waiter?.reject(new RpcError(error));
    }
  }
}
