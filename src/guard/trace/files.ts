import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { homePath } from '../../host/home';
import { keyOfGuard, type GuardIdentity } from '../../host/trust/identity';

// Each connection writes files of its own, so no two guards share one.

export function traceFolder(): string {
  return homePath('traces');
}

/** The names of one guard's files sort by the time at which they were begun. */
export function newTraceFile(identity: GuardIdentity, connection: string): string {
  return path.join(
    traceFolder(),
    `${keyOfGuard(identity)}-${new Date().toISOString().replace(/[-:.]/g, '')}-${connection}.jsonl`,
  );
}

/** Those of one guard, oldest first; or with no identity those of all. */
export function traceFiles(identity?: GuardIdentity, folder = traceFolder()): string[] {
  const prefix = identity ? keyOfGuard(identity) : '';
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names
    .filter((name) => name.startsWith(prefix) && name.endsWith('.jsonl'))
    .sort()
    .map((name) => path.join(folder, name));
}
