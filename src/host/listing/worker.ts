// The other end of in-worker.ts. It is bundled on its own, as dist/worker.js.
import { setMaxListeners } from 'node:events';
import { exitOnSignals } from '../process/start';
import type { WorkerJob, WorkerResult } from './in-worker';
import { listServer } from './list';

const cancellation = new AbortController();
setMaxListeners(0, cancellation.signal);

async function run({ id, target, options }: WorkerJob): Promise<void> {
  const result: WorkerResult = { id, listing: await listServer(target, { ...options, signal: cancellation.signal }) };
  if (process.connected) process.send?.(result);
}

exitOnSignals();
process.on('message', (message: WorkerJob | 'cancel') =>
  message === 'cancel' ? cancellation.abort() : void run(message),
);
process.on('disconnect', () => cancellation.abort());
