import { createInterface } from 'node:readline';
import { once } from 'node:events';
import { Writable } from 'node:stream';
import type { Terminal } from '../core/report/terminal';

const WIDEST = 120;

let isAsking = false;

/** Output that goes to a file or a pipe is not wrapped, so that it can be searched line by line. */
export function terminalOf(stream: NodeJS.WriteStream): Terminal {
  if (!stream.isTTY) return { color: Boolean(Number(process.env.FORCE_COLOR)), width: Infinity };
  return { color: stream.hasColors(), width: Math.min(stream.columns || WIDEST, WIDEST) };
}

export function isInteractive(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY;
}

/** Asks on stderr, leaving stdout to the report. End of input is the empty answer. */
export async function ask(question: string, { secret = false } = {}): Promise<string> {
  showProgress('');
  isAsking = true;
  if (secret) process.stderr.write(question);
  const output = secret ? new Writable({ write: (_chunk, _encoding, done): void => done() }) : process.stderr;
  const lines = createInterface({ input: process.stdin, output, terminal: true });
  lines.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  let answer = '';
  lines.question(question, (line) => {
    answer = line;
    lines.close();
  });
  await once(lines, 'close');
  if (secret) process.stderr.write('\n');
  isAsking = false;
  return answer;
}

/** Replaces the one line of progress; the empty string clears it. `text` is already safe for a terminal. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY && !isAsking)
    process.stderr.write(`\r\u001B[K${text.slice(0, terminalOf(process.stderr).width - 1)}`);
}
