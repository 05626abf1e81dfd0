import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './cli';

/** Compares with test/cli/snapshots/NAME.txt, times aside. With UPDATE_SNAPSHOTS=1 it writes that file first. */
export function matchesSnapshot(name: string, output: string) {
  const file = path.join(ROOT, 'test/cli/snapshots', `${name}.txt`);
  const text = output.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, 'TIME').replace(/ +$/gm, '');
  if (process.env.UPDATE_SNAPSHOTS) writeFileSync(file, text);
  assert.equal(text, readFileSync(file, 'utf8'));
}
