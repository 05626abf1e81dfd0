import { setImmediate } from 'node:timers/promises';
import type { Steps } from '../core/steps';

const SLICE_MS = 10;

/** The time that paced work may take in this turn of the event loop. All jobs share it, however many there are. */
let slice: { readonly deadline: number; readonly over: Promise<void> } | undefined;

function currentSlice(): NonNullable<typeof slice> {
  return (slice ??= { deadline: performance.now() + SLICE_MS, over: setImmediate().then(() => (slice = undefined)) });
}

/** Runs long work in short slices, so that the event loop stays responsive. */
export async function pace<Result>(steps: Steps<Result>): Promise<Result> {
  for (;;) {
    const { deadline, over } = currentSlice();
    const hadTime = performance.now() < deadline;
    while (performance.now() < deadline) {
      const step = steps.next();
      if (step.done) return step.value;
    }
    // A job that had this slice queues behind those that did not.
    await (hadTime ? over.then() : over);
  }
}
