import type { Digest } from '../digest';
import { isJsonObject, nestsDeeperThan, type Json } from '../json';
import { LIMITS } from '../limits';
import { redactJson, redactSecrets } from '../redact/redact';
import { damaged } from '../stored';
import { fingerprintOf, keyOf, LISTED_KINDS, type Item, type ItemKind, type Listing } from './item';

/** An item that may be written down: its secrets are redacted, and its digest is that of the original. */
export interface StoredItem extends Item {
  readonly digest: Digest;
}

const storedItems = new WeakMap<Item, StoredItem>();

export function storedItem(item: Item): StoredItem {
  let stored = storedItems.get(item);
  if (!stored) {
    const definition = item.digest === undefined ? redactJson(item.definition, { tagged: true }) : item.definition;
    stored = { kind: item.kind, name: redactSecrets(item.name), digest: fingerprintOf(item), definition };
    storedItems.set(item, stored);
  }
  return stored;
}

const STORED_KINDS: readonly ItemKind[] = [...LISTED_KINDS, 'config'];

export function readKind(value: Json | undefined, store: string): ItemKind {
  const kind = STORED_KINDS.find((known) => known === value);
  if (!kind) throw damaged(store, 'a definition is of no known kind');
  return kind;
}

export function readStoredItem(value: Json, store: string): StoredItem {
  const { kind, name, digest, definition } = isJsonObject(value) ? value : { kind: null };
  if (typeof name !== 'string' || typeof digest !== 'string' || definition === undefined) {
    throw damaged(store, 'a definition lacks its name, digest or text');
  }
  if (nestsDeeperThan(definition, LIMITS.nesting + 1)) throw damaged(store, 'a definition is nested too deeply');
  return { kind: readKind(kind, store), name, digest, definition };
}

/** A listing that failed in part keeps what was last known of those parts, so a crash cannot clear a warning. */
export function carryOver(previous: Listing | undefined, next: Listing): Listing {
  const relisted = new Set(next.items.map(keyOf));
  const complete = new Set<ItemKind>(next.complete);
  const kept = (previous?.items ?? []).filter((item) => !complete.has(item.kind) && !relisted.has(keyOf(item)));
  return kept.length === 0 ? next : { ...next, items: [...next.items, ...kept] };
}
