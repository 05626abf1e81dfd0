import { compareText } from '../collections';
import { canonical, digestOf } from '../digest';
import { jsonText } from '../encode/json';
import { isJsonArray, isJsonObject, type Json } from '../json';
import { keyOf } from '../listing/item';
import { readStoredItem, type StoredItem } from '../listing/stored';
import { damaged, parseStored } from '../stored';
import { PINNED_KINDS, type ServerPins } from './pins';
import { fromReviewable, toReviewable } from './reviewable';

const VERSION = 1;

export interface LockedServer {
  /** The config file or saved listing, relative to the lockfile, with forward slashes. */
  readonly source: string;
  readonly name: string;
  readonly pins: ServerPins;
}

/** By `lockKey`. */
export type Lockfile = ReadonlyMap<string, LockedServer>;

export function lockKey(server: Pick<LockedServer, 'source' | 'name'>): string {
  return JSON.stringify([server.source, server.name]);
}

/** A lockfile allows only what it holds, so every kind counts as pinned. */
export function lockedPins(items: readonly StoredItem[]): ServerPins {
  return { kinds: [...PINNED_KINDS, 'resource'], items };
}

function readPin(value: Json, store: string): StoredItem {
  const written = readStoredItem(value, store);
  const pin = { ...written, definition: fromReviewable(written.definition) };
  // Otherwise a pull request could change a digest alone, and its reviewers would see no new sentence.
  if (digestOf(pin.definition) !== pin.digest && !canonical(pin.definition).includes('[REDACTED:')) {
    throw damaged(store, `the digest of ${pin.kind} "${pin.name}" is not that of its text`);
  }
  return pin;
}

function readServer(value: Json, store: string): LockedServer {
  if (
    !isJsonObject(value) ||
    typeof value.source !== 'string' ||
    typeof value.name !== 'string' ||
    !isJsonArray(value.pins)
  ) {
    throw damaged(store, 'a server lacks its source, name or pins');
  }
  return { source: value.source, name: value.name, pins: lockedPins(value.pins.map((pin) => readPin(pin, store))) };
}

/** Throws a UserError, naming `store`, for a damaged, conflicted or newer file. */
export function readLockfile(text: string, store: string): Lockfile {
  const { servers } = parseStored(text, VERSION, store);
  if (!isJsonArray(servers)) throw damaged(store, 'it has no list of servers');
  const lockfile = new Map(servers.map((value) => readServer(value, store)).map((server) => [lockKey(server), server]));
  if (lockfile.size < servers.length) throw damaged(store, 'a server is in it twice');
  return lockfile;
}

/** Equal pins always give equal bytes. */
export function lockfileText(lockfile: Lockfile): string {
  const servers = [...lockfile.values()]
    .sort((a, b) => compareText(a.source, b.source) || compareText(a.name, b.name))
    .map(({ source, name, pins }) => ({
      source,
      name,
      pins: pins.items
        .toSorted((a, b) => compareText(keyOf(a), keyOf(b)) || compareText(a.digest, b.digest))
        .map((pin) => ({
          kind: pin.kind,
          name: pin.name,
          digest: pin.digest,
          definition: toReviewable(pin.definition),
        })),
    }));
  return `${jsonText({ version: VERSION, servers })}\n`;
}
