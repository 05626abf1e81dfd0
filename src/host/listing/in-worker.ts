import { fork, type ChildProcess } from 'node:child_process';
import { messageOf } from '../../core/errors';
import { failedListing, type Listing } from '../../core/listing/item';
import type { StdioTarget, Target } from '../target';
import { listServer, type ListOptions } from './list';

export interface WorkerJob {
  readonly id: number;
  readonly target: StdioTarget;
  readonly options: Omit<ListOptions, 'signal' | 'openBrowser'>;
}

export interface WorkerResult {
  readonly id: number;
  readonly listing: Listing;
}

/**
 * Lists the programs of one scan from a small process of its own, since starting and ending them blocks the process that
 * does it. A remote server needs no program, and its sign-in needs the editor.
 */
export class ListingWorker {
  private child?: ChildProcess;
  private readonly waiting = new Map<number, (listing: Listing) => void>();
  private jobs = 0;

  constructor(
    private readonly file: string,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.child?.send('cancel'));
  }

  readonly list = (target: Target, options: ListOptions = {}): Promise<Listing> => {
    if (target.transport !== 'stdio' || this.signal.aborted)
      return listServer(target, { ...options, signal: this.signal });
    const { timeoutSeconds, client, roots } = options;
    const job: WorkerJob = { id: this.jobs++, target, options: { timeoutSeconds, client, roots } };
    (this.child ??= this.start()).send(job);
    return new Promise((resolve) => this.waiting.set(job.id, resolve));
  };

  /** The process leaves once its servers have. */
  close(): void {
    if (this.child?.connected) this.child.disconnect();
    this.child = undefined;
  }

  private start(): ChildProcess {
    const child = fork(this.file, {
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const fail = (cause: string): void => {
      if (this.child !== child) return;
      this.child = undefined;
      for (const resolve of this.waiting.values())
        resolve(failedListing({ kind: 'server', reason: `Toolvet's listing process failed: ${cause}. Rescan.` }));
      this.waiting.clear();
    };
    return child
      .on('message', ({ id, listing }: WorkerResult) => {
        this.waiting.get(id)?.(listing);
        this.waiting.delete(id);
      })
      .on('error', (error) => fail(messageOf(error)))
      .on('exit', (code, signal) => fail(`it ended with ${signal ?? code}`));
  }
}
