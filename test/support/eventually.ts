import { setTimeout as delay } from 'node:timers/promises';

/** Repeats assertions until they hold. If they never do, it fails with the last one's message. */
export async function eventually<Value>(
  check: () => Value | Promise<Value>,
  seconds = Number(process.env.TEST_WAIT_SECONDS ?? 90),
) {
  const deadline = Date.now() + 1000 * seconds;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await delay(50);
  }
}
