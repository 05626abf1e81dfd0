import * as z from 'zod/mini';
import type { Digest } from '../digest';
import { redactJson, redactSecrets } from '../redact/redact';
import { jsonValue } from '../stored';
import { fingerprintOf, LISTED_KINDS, type Item } from './item';

/** An item that may be written down: its secrets are redacted, and its digest is that of the original. */
export interface StoredItem extends Item {
  readonly digest: Digest;
}

const storedItems = new WeakMap<Item, StoredItem>();

function isStored(item: Item): item is StoredItem {
  return item.digest !== undefined;
}

/** `known` are the secrets that its server was given. */
export function redactedItem(item: Item, known?: readonly string[]): StoredItem {
  // Only in a launch: stored ignores name an entry by its redacted text, which must stay as it was.
  const keepsSwitches = item.kind === 'config' && item.name === 'launch';
  const definition = redactJson(item.definition, { tagged: true, known, keepsSwitches });
  return { ...item, name: redactSecrets(item.name, { known }), digest: fingerprintOf(item), definition };
}

export function storedItem(item: Item): StoredItem {
  if (isStored(item)) return item;
  let stored = storedItems.get(item);
  if (!stored) storedItems.set(item, (stored = redactedItem(item)));
  return stored;
}

/** As `storedItem` gives it, without the work of redacting the whole definition. */
export function storedName(item: Item): string {
  return isStored(item) ? item.name : redactSecrets(item.name);
}

export const STORED_ITEM = z.object({
  kind: z.enum([...LISTED_KINDS, 'config', 'release']),
  name: z.string(),
  digest: z.string(),
  definition: jsonValue,
});
