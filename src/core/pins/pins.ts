import { isJsonArray, isJsonObject, type Json } from '../json';
import type { Item, ItemKind, Listing } from '../listing/item';
import { readKind, readStoredItem, storedItem, type StoredItem } from '../listing/stored';
import { damaged } from '../stored';

/** Resources are often the user's own files or rows, so they are pinned only where the policy asks. */
export const PINNED_KINDS: readonly ItemKind[] = ['config', 'instructions', 'tool', 'prompt', 'template'];

export interface Pin extends StoredItem {
  /** A person approved this digest. Without it the definition was only seen. */
  readonly approved?: true;
}

export interface ServerPins {
  /** The kinds that were read in full once. Only there is a new definition an addition. */
  readonly kinds: readonly ItemKind[];
  readonly items: readonly Pin[];
}

export const NO_PINS: ServerPins = { kinds: [], items: [] };

/** What a server is now, as far as pins go. */
export interface Snapshot {
  readonly items: readonly Item[];
  /** The kinds of which `items` holds everything. */
  readonly complete: readonly ItemKind[];
}

export function snapshotOf(listing: Listing | undefined, launch: Item | undefined, withResources = false): Snapshot {
  const kinds = new Set<ItemKind>(withResources ? [...PINNED_KINDS, 'resource'] : PINNED_KINDS);
  const listed = listing?.items.filter((item) => kinds.has(item.kind)) ?? [];
  const complete = listing?.complete.filter((kind) => kinds.has(kind)) ?? [];
  return launch ? { items: [launch, ...listed], complete: ['config', ...complete] } : { items: listed, complete };
}

/** Records each kind that is read in full for the first time. It never moves a pin; with nothing new it returns `pins`. */
export function recordSeen(pins: ServerPins, now: Snapshot): ServerPins {
  const fresh = now.complete.filter((kind) => !pins.kinds.includes(kind));
  if (fresh.length === 0) return pins;
  const held = new Set(pins.items.map((pin) => pin.digest));
  const seen = now.items.filter((item) => fresh.includes(item.kind)).map(storedItem);
  return { kinds: [...pins.kinds, ...fresh], items: [...pins.items, ...seen.filter((item) => !held.has(item.digest))] };
}

/** Validates pins that were stored as JSON. `store` names the place in errors. */
export function readPins(value: Json | undefined, store: string): ServerPins {
  if (!isJsonObject(value) || !isJsonArray(value.kinds) || !isJsonArray(value.items))
    throw damaged(store, 'pins are missing');
  return {
    kinds: value.kinds.map((kind) => readKind(kind, store)),
    items: value.items.map((pin) => {
      const item = readStoredItem(pin, store);
      return isJsonObject(pin) && pin.approved === true ? { ...item, approved: true } : item;
    }),
  };
}
