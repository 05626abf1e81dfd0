import { existsSync, mkdirSync, readdirSync, realpathSync, watch } from 'node:fs';
import path from 'node:path';
import { digestOf } from '../../core/digest';
import { PRIVATE, readStore, readText, updateStore } from '../../host/files';
import { homePath } from '../../host/home';
import { emptyRecord, parseRecord, recordText, type GuardIdentity, type GuardRecord } from './record';

/** `folder` is where the client starts the guard: the entry's `cwd`, or the client's default. */
export function guardIdentity(name: string, folder: string, id?: string): GuardIdentity {
  return { name, folder: existsSync(folder) ? realpathSync.native(folder) : path.resolve(folder), id };
}

/** Names a guard's files. */
export function keyOfGuard({ name, folder, id }: GuardIdentity): string {
  return digestOf([name, folder, id ?? null]).slice(-32);
}

export function recordFile(identity: GuardIdentity): string {
  return homePath('guards', `${keyOfGuard(identity)}.json`);
}

/** Empty for a guard that never ran. Throws a UserError for a file that cannot be read. */
export function readRecord(identity: GuardIdentity): GuardRecord {
  return recordFrom(readStore(recordFile(identity)), identity);
}

export function updateRecord(identity: GuardIdentity, change: (record: GuardRecord) => GuardRecord): Promise<void> {
  return updateStore(recordFile(identity), PRIVATE, (text) => recordText(change(recordFrom(text, identity))));
}

function recordFrom(text: string | undefined, identity: GuardIdentity): GuardRecord {
  return text === undefined ? emptyRecord(identity) : parseRecord(text, recordFile(identity));
}

/** The record of every guard of this user, or the error that reading it gave. */
export function allRecords(): (GuardRecord | Error)[] {
  const names = existsSync(homePath('guards')) ? readdirSync(homePath('guards')) : [];
  return names
    .filter((name) => name.endsWith('.json'))
    .sort()
    .map((name) => {
      const file = homePath('guards', name);
      try {
        return parseRecord(readText(file, { unlimited: true }), file);
      } catch (error) {
        return error as Error;
      }
    });
}

/** Calls `onChange` after any guard's record is written. */
export function watchRecords(onChange: () => void): { dispose(): void } {
  mkdirSync(homePath('guards'), { recursive: true, mode: 0o700 });
  const watcher = watch(homePath('guards'), { persistent: false }, (_event, name) => {
    if (!name || name.endsWith('.json')) onChange();
  });
  watcher.on('error', onChange);
  return { dispose: () => watcher.close() };
}
