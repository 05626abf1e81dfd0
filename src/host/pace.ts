import { setImmediate } from 'node:timers/promises';
import type { Steps } from '../core/steps';

const SLICE_MS = 10;

/** Runs long work in short slices, so that the event loop stays responsive. Rejects once `signal` aborts. */
export async function pace<Result>(steps: Steps<Result>, signal?: AbortSignal): Promise<Result> {
  let deadline = performance.now() + SLICE_MS;
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() < deadline) continue;
    await setImmediate(undefined, { signal });
    deadline = performance.now() + SLICE_MS;
  }
}
