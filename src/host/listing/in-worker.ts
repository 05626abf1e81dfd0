import { MessageChannel, Worker, type MessagePort } from 'node:worker_threads';
import { messageOf } from '../../core/errors';
import { failedListing, type Listing } from '../../core/listing/item';
import { listServer, type ListOptions } from './list';
import type { StdioTarget } from './target';

export interface WorkerJob {
  readonly target: StdioTarget;
  readonly options: Omit<ListOptions, 'signal' | 'oauth'>;
  /** A message to the worker cancels the job. The one from it is the listing. */
  readonly port: MessagePort;
}

/**
 * A `listServer` that starts programs from a worker thread, since starting and ending them blocks the thread that does
 * it. A remote server needs no program, and its sign-in needs this thread.
 */
export function listingInWorker(workerFile: string): typeof listServer {
  let worker: Worker | undefined;
  let failure = 'it ended';
  const start = (): Worker => {
    const started = new Worker(workerFile).on('error', (error) => (failure = messageOf(error))).on('exit', () => (worker = undefined));
    started.unref();
    return started;
  };
  return (target, options = {}) => {
    const { signal, timeoutSeconds, client, roots } = options;
    if (target.transport !== 'stdio' || signal?.aborted) return listServer(target, options);
    const { port1: here, port2: port } = new MessageChannel();
    const job: WorkerJob = { target, options: { timeoutSeconds, client, roots }, port };
    const cancel = (): void => here.postMessage('cancel');
    signal?.addEventListener('abort', cancel);
    (worker ??= start()).postMessage(job, [port]);
    return new Promise<Listing>((resolve) => {
      here.once('message', resolve).once('close', () => resolve(failedListing(`Toolvet's worker failed: ${failure}.`)));
    }).finally(() => {
      signal?.removeEventListener('abort', cancel);
      here.close();
    });
  };
}
