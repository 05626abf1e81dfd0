import { EventEmitter } from 'node:events';
import { isJsonObject, type Json, type JsonObject } from '../../core/json';
import { LIMITS, OVER_LIMIT } from '../../core/limits';
import { GapError, type ListingGap } from '../../core/listing/gap';
import type { Target } from '../target';
import { connect } from '../wire/connect';
import type { Connection } from '../wire/connection';
import { lineOf, messagesOf, parseFrame } from '../wire/frame';
import { changedListOf, isRequestId, RpcError } from '../wire/rpc';
import { replyTo } from './client';
import { LimitError } from './pages';
import { reasonFor } from './reason';

const KEPT_OUTPUT_BYTES = 16 * 1024;
/** Replies to a server that asks without reading would pile up in memory. */
const MOST_REPLIES = 1000;

export const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** A shell's exit code for a command that it cannot find. */
const NOT_FOUND = 127;
const CLOSED = new Error('The conversation is over.');

export const CANCELLED = new GapError('cancelled', 'The scan was cancelled.');

export interface SessionOptions {
  readonly signal?: AbortSignal;
  readonly timeoutSeconds: number;
  readonly roots: readonly string[];
}

interface Waiter {
  resolve(result: Json): void;
  reject(error: Error): void;
}

/** The client's side of one conversation with a server. Once it has failed, every request fails for that reason. */
export class ListingSession {
  /** The lists, such as `tools`, that the server has announced a change to. */
  readonly changed = new Set<string>();
  /** Settles once the server's processes have ended. */
  readonly gone: Promise<void>;
  private readonly events = new EventEmitter<{ news: []; gone: [] }>();
  private readonly timer: NodeJS.Timeout;
  private readonly connection: Connection;
  private readonly waiters = new Map<string, Waiter>();
  private readonly output = { stderr: Buffer.alloc(0), stdout: '' };
  private failure: Error | undefined;
  private lastId = 0;
  private bytes = 0;
  private values = 0;
  private replies = 0;

  constructor(
    private readonly target: Target,
    private readonly options: SessionOptions,
  ) {
    const { signal, timeoutSeconds } = options;
    if (signal?.aborted) throw CANCELLED;
    this.gone = new Promise((resolve) => this.events.once('gone', resolve));
    this.connection = connect(target, LIMITS.documentBytes, {
      line: (line) => this.read(line),
      oversize: () => this.end(new LimitError(`The server sent a message ${OVER_LIMIT.documentBytes}.`)),
      stderr: (chunk) => (this.output.stderr = Buffer.concat([this.output.stderr, chunk]).subarray(-KEPT_OUTPUT_BYTES)),
      unanswered: (id, error) => this.waiters.get(String(id))?.reject(error),
      ended: ({ reason, exitCode }) => {
        this.end(new GapError(exitCode === NOT_FOUND ? 'entry' : 'server', reason));
        this.events.emit('gone');
      },
    });
    const late = `The server did not answer within the time limit of ${timeoutSeconds} s. If it needs longer, raise --timeout, or the setting toolvet.timeoutSeconds.`;
    this.timer = setTimeout(
      () => this.end(new GapError('timeout', late)),
      Math.min(timeoutSeconds * 1000, LONGEST_TIMER_MS),
    );
    signal?.addEventListener('abort', this.cancel);
  }

  get hasBrokenOff(): boolean {
    return this.failure !== undefined && this.failure !== CLOSED;
  }

  /** Takes the secrets out. If the conversation broke off, adds the end of stderr, or else the last log line on stdout. */
  explain({ kind, reason }: ListingGap): ListingGap {
    const isTelling = this.hasBrokenOff && !(this.failure instanceof LimitError);
    const lastWords = isTelling ? this.output.stderr.toString().trim() || this.output.stdout : '';
    return { kind, reason: reasonFor(this.target, reason, lastWords) };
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
    this.values = 0;
    this.changed.clear();
  }

  /** Waits until a change to `list` is announced, the conversation ends, or `performance.now()` passes `deadline`. */
  changeOf(list: string, deadline: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, Math.max(0, deadline - performance.now()));
      const check = (): void => {
        if (!this.changed.has(list) && !this.failure) return void this.events.once('news', check);
        clearTimeout(timer);
        resolve();
      };
      check();
    });
  }

  close(): void {
    this.end(CLOSED);
  }

  private readonly cancel = (): void => this.end(CANCELLED);

  private end(failure: Error): void {
    if (this.failure) return;
    this.failure = failure;
    clearTimeout(this.timer);
    this.options.signal?.removeEventListener('abort', this.cancel);
    this.events.emit('news');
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
    const frame = parseFrame(text, LIMITS.values - this.values);
    if (frame === 'not-json') this.output.stdout = text.trim().slice(0, KEPT_OUTPUT_BYTES) || this.output.stdout;
    else if (typeof frame === 'string') this.end(new LimitError(`The server's output is ${OVER_LIMIT[frame]}.`));
    else {
      this.values += frame.values;
      for (const message of messagesOf(frame)) if (isJsonObject(message)) this.receive(message);
    }
  }

  private receive({ id, method, result, error }: JsonObject): void {
    if (typeof method === 'string') {
      const list = changedListOf(method);
      if (list) {
        this.changed.add(list);
        this.events.emit('news');
      } else if (isRequestId(id) && ++this.replies <= MOST_REPLIES) {
        this.send(replyTo(id, method, this.options.roots));
      }
    } else if (isRequestId(id)) {
      // Common clients take "1" for 1, so a list sent that way reaches an agent.
      const waiter = this.waiters.get(String(id));
      if (result !== undefined && (result !== null || !error)) waiter?.resolve(result);
      else if (error !== undefined) waiter?.reject(new RpcError(error));
    }
  }
}
