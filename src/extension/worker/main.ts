import { createBirpc, type BirpcReturn } from 'birpc';
import { plainText } from '../../core/encode/plain';
import { messageOf } from '../../core/errors';
import { exitOnSignals } from '../../host/process/start';
import type { Editor, Worker } from '../protocol';
import { createWorker } from './create';

// The worker's process. It is bundled on its own, as dist/worker.js.

const calls: Partial<Worker> = {};
const editor: BirpcReturn<Editor, Partial<Worker>> = createBirpc<Editor, Partial<Worker>>(calls, {
  post: (message: object) => process.send?.(message, () => undefined),
  on: (receive) => process.on('message', receive),
  timeout: -1,
});
Object.assign(calls, createWorker(editor));

// An exit takes along every server that a scan has started.
exitOnSignals();
process.on('disconnect', () => process.exit());
process.on(
  'unhandledRejection',
  (error) => void editor.log('error', plainText(messageOf(error))).catch(() => undefined),
);
