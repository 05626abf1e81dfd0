import { appendFileSync } from 'node:fs';
import { format } from 'node:util';

/** The extension host's output does not reach the terminal, so it goes to a file that is printed when the suite ends. */
export function report(...parts: unknown[]) {
  appendFileSync(process.env.TEST_REPORT!, `${format(...parts)}\n`);
}
