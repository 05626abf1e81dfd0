import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../support/cli';
import { scratch } from '../support/scratch';
import { milliseconds, type Row } from './measure';

export function limited(job: string, ms: number, most: number): Row {
  return { job, measured: milliseconds(ms), target: `${most} ms`, holds: ms <= most };
}

/** For the `*.bench.ts` suites of test/editor, which run in other processes. */
export function reportRow(row: Row) {
  appendFileSync(process.env.TEST_ROWS!, `${JSON.stringify(row)}\n`);
}

export function editorRows(): Row[] {
  const file = path.join(scratch(), 'rows.jsonl');
  const args = ['--import', 'tsx', 'test/editor/run.ts', '.bench.ts'];
  execFileSync(process.execPath, args, {
    cwd: ROOT,
    env: { ...process.env, TEST_ROWS: file },
    stdio: ['ignore', 2, 2],
  });
  return readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}
