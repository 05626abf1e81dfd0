import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { messageOf } from '../../core/errors';
import type { TrustContext } from '../../core/trust/baseline';
import { merge } from '../../core/trust/merge';
import { emptyRecord, type RecordAddress, type TrustRecord } from '../../core/trust/record';
import { readRecordText, recordText, type RecordLink } from '../../core/trust/record-text';
import { readGuardFile } from '../../core/trust/version-1';
import { PRIVATE, readStore, stampOf, withLock, writeAtomically } from '../files';
import { homePath } from '../home';

const KEY = /^[\da-f]{32}(?=\.json$)/;
const MOST_LINKS = 4;

export function recordsFolder(): string {
  return homePath('servers');
}

export function recordFile(key: string): string {
  return homePath('servers', `${key}.json`);
}

/** Where 0.1.0 kept a guard's pins. The first write to the record moves them there. */
function guardFile(key: string): string {
  return homePath('guards', `${key}.json`);
}

/** A file that is the same gives the same objects, and so keeps all that was worked out about them. */
const known = new Map<
  string,
  { readonly stamp: string; readonly text: string; readonly value: TrustRecord | RecordLink }
>();

function readAt(key: string, { afresh = false } = {}): TrustRecord | RecordLink | undefined {
  const file = recordFile(key);
  const [stamp, last] = [stampOf(file), known.get(file)];
  if (last?.stamp === stamp && !afresh) return last.value;
  const text = readStore(file);
  if (text === undefined) return undefined;
  const value = last?.text === text ? last.value : readRecordText(text, file);
  known.set(file, { stamp, text, value });
  return value;
}

/** The key of the record that serves for `key`. */
function targetOf(key: string): string {
  for (let followed = 0; followed < MOST_LINKS; followed++) {
    const found = readAt(key);
    if (!found || !('link' in found)) break;
    key = found.link;
  }
  return key;
}

/** What is stored under `key` itself, or where it links to. Throws a UserError for a file that cannot be read. */
export function storedRecord(key: string, options?: { afresh: boolean }): TrustRecord | undefined {
  const found = readAt(targetOf(key), options);
  return found && 'link' in found ? undefined : found;
}

export function hasRecord(key: string): boolean {
  return existsSync(recordFile(key)) || existsSync(guardFile(key));
}

export function readGuardFileAt(key: string): ReturnType<typeof readGuardFile> | undefined {
  const text = readStore(guardFile(key));
  return text === undefined ? undefined : readGuardFile(text, guardFile(key));
}

/** Undefined for a server that was never seen. Throws a UserError for a file that cannot be read. It never writes. */
export function readRecord(
  { key, server, aliases }: RecordAddress,
  context: TrustContext,
  options?: { afresh: boolean },
): TrustRecord | undefined {
  const own = storedRecord(key, options);
  const others = aliases.flatMap((alias) => {
    // An alias that leads to another entry's record counts only as a start: that entry has been renamed.
    const isApart = targetOf(alias) !== targetOf(key) && (!own || targetOf(alias) === alias);
    return [(isApart && storedRecord(alias)) || [], readGuardFileAt(alias)?.record ?? []].flat();
  });
  if (others.length === 0) return own;
  return others.reduce((record, other) => merge(record, other, context), own ?? emptyRecord(randomUUID(), server));
}

/** Changes whenever `readRecord` may give something else. */
export function recordStamp({ key, aliases }: RecordAddress): string {
  const target = ((): string => {
    try {
      return targetOf(key);
    } catch {
      return key;
    }
  })();
  return [...new Set([key, target, ...aliases])].map((each) => stampOf(recordFile(each))).join();
}

async function writeAt(key: string, value: TrustRecord | RecordLink): Promise<void> {
  const [file, text] = [recordFile(key), recordText(value)];
  if (known.get(file)?.text === text && existsSync(file)) return;
  await writeAtomically(file, text, PRIVATE);
  known.set(file, { stamp: '', text, value });
}

/** Makes `key` lead to the record under `target`. */
function linkRecord(key: string, target: string): Promise<void> {
  const link = targetOf(target);
  return key === link || targetOf(key) === link
    ? Promise.resolve()
    : withLock(recordFile(key), () => writeAt(key, { link }));
}

/** Reads, changes and writes under the lock, so that two writers lose no update. The aliases lead here afterwards. */
export async function updateRecord(
  address: RecordAddress,
  context: TrustContext,
  change: (record: TrustRecord) => TrustRecord,
): Promise<void> {
  const key = targetOf(address.key);
  await withLock(recordFile(key), async () => {
    await writeAt(
      key,
      change(readRecord(address, context, { afresh: true }) ?? emptyRecord(randomUUID(), address.server)),
    );
    for (const alias of address.aliases) {
      await linkRecord(alias, key);
      await rm(guardFile(alias), { force: true });
    }
    for (const twin of address.twins ?? []) await linkRecord(twin, key);
  });
}

/** Deletes all that is known of a server, whether or not it can be read. An empty record stays, so that no copy restores it. */
export function forgetRecord(
  { key, server, aliases, twins = [] }: RecordAddress,
  id: string = randomUUID(),
): Promise<void> {
  return withLock(recordFile(key), async () => {
    for (const file of [...aliases, ...twins].flatMap((alias) => [recordFile(alias), guardFile(alias)]))
      await rm(file, { force: true });
    await writeAt(key, emptyRecord(id, server));
    for (const twin of twins) await linkRecord(twin, key);
  });
}

function keysIn(folder: string): string[] {
  return existsSync(folder)
    ? readdirSync(folder)
        .flatMap((name) => KEY.exec(name) ?? [])
        .sort()
    : [];
}

export function guardFileKeys(): string[] {
  return keysIn(homePath('guards'));
}

/** The address of every record of this user, or the error that reading it gave. */
export function allRecords(): (RecordAddress | Error)[] {
  return [...new Set([...keysIn(recordsFolder()), ...guardFileKeys()])].flatMap((key): RecordAddress | Error | [] => {
    try {
      const found = readAt(key) ?? readGuardFileAt(key)?.record;
      return found && !('link' in found) ? { key, server: found.server, aliases: [key] } : [];
    } catch (error) {
      return new Error(messageOf(error));
    }
  });
}
