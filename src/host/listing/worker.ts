// The other end of in-worker.ts. It is bundled on its own, as dist/worker.js.
import { parentPort } from 'node:worker_threads';
import type { WorkerJob } from './in-worker';
import { listServer } from './list';

parentPort?.on('message', ({ target, options, port }: WorkerJob) => {
  const cancellation = new AbortController();
  port.once('message', () => cancellation.abort());
  void listServer(target, { ...options, signal: cancellation.signal }).then((listing) => port.postMessage(listing));
});
