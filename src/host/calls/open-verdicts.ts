import fs from 'node:fs';
import path from 'node:path';
import { PRIVATE } from '../files';

// A guard judges a result after passing it on. Until it has, an empty file in the session's folder tells the others.

const PREFIX = 'judging-';
const OWN = `${PREFIX}${process.pid}`;

export function markJudging(sessionFolder: string): void {
  fs.writeFileSync(path.join(sessionFolder, OWN), '', { mode: PRIVATE });
}

export function unmarkJudging(sessionFolder: string): void {
  fs.rmSync(path.join(sessionFolder, OWN), { force: true });
}

/** A guard that was killed leaves its file behind. */
export function isAnotherJudging(sessionFolder: string): boolean {
  return fs
    .readdirSync(sessionFolder)
    .some((name) => name !== OWN && name.startsWith(PREFIX) && isRunning(Number(name.slice(PREFIX.length))));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
