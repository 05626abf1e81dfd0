import { once } from 'node:events';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import type { ResultVerdict } from '../../core/calls/injected-result';
import type { ServerId } from '../../core/findings/finding';
import type { Json } from '../../core/json';

/** A thread takes some 50 MB, so it ends when it has had no work for this long. */
const IDLE_MS = 10_000;

export interface ResultToJudge {
  readonly server: ServerId;
  readonly name: string;
  readonly sent: Json;
}

/** Judges large results in turn, in a thread of its own, so that later messages do not wait for them. */
export class ResultJudge {
  private readonly stopped = new AbortController();
  private last: Promise<unknown> = Promise.resolve();
  private thread: Worker | undefined;
  private idle: NodeJS.Timeout | undefined;

  /** Rejects if the thread fails or is stopped first. */
  judge(result: ResultToJudge): Promise<ResultVerdict> {
    const verdict = this.last.then(() => this.ask(result));
    this.last = verdict.catch(() => this.endThread());
    return verdict;
  }

  stop(): void {
    this.stopped.abort();
    this.endThread();
  }

  private async ask(result: ResultToJudge): Promise<ResultVerdict> {
    const { signal } = this.stopped;
    signal.throwIfAborted();
    clearTimeout(this.idle);
    const thread = (this.thread ??= new Worker(path.join(__dirname, 'judge.js')));
    thread.postMessage(result);
    const [{ findings, clear }] = (await once(thread, 'message', { signal })) as [ResultVerdict];
    this.idle = setTimeout(() => this.endThread(), IDLE_MS).unref();
    return { clear, findings: findings.map((each) => ({ ...each, item: { ...each.item, definition: result.sent } })) };
  }

  private endThread(): void {
    void this.thread?.terminate();
    this.thread = undefined;
  }
}
