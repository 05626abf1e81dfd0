import { homedir } from 'node:os';
import path from 'node:path';
import { PORTABLE_LAUNCHER } from '../core/config/edits/guard-wrapping';

/** A path under the user's Toolvet folder. */
export function homePath(...parts: readonly string[]): string {
  return path.resolve(process.env.TOOLVET_HOME || path.join(homedir(), '.toolvet'), ...parts);
}

export function defaultLedgerFile(): string {
  return homePath('ledger.jsonl');
}

/** The script that starts the guard. Entries name it from the user's home, so TOOLVET_HOME does not move it. */
export function launcherPath(home = homedir()): string {
  return path.join(home, PORTABLE_LAUNCHER);
}
