import { homedir } from 'node:os';
import path from 'node:path';

/** A path under the user's Toolvet folder. */
export function homePath(...parts: readonly string[]): string {
  return path.resolve(process.env.TOOLVET_HOME || path.join(homedir(), '.toolvet'), ...parts);
}

export function defaultLedgerFile(): string {
  return homePath('ledger.jsonl');
}
