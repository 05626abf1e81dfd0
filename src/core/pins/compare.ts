import { groupBy } from '../collections';
import type { Digest } from '../digest';
import { fingerprintOf, keyOf, type Item, type ItemKind } from '../listing/item';
import { storedItem } from '../listing/stored';
import { maskedItem, type Mask } from './mask';
import type { Pin, ServerPins, Snapshot } from './pins';

/** A difference from the pins. `item` is the definition as it is now, or as it was if it is gone. */
export type Change =
  | { readonly is: 'added'; readonly item: Item; readonly before?: undefined }
  | { readonly is: 'changed'; readonly item: Item; readonly before: Pin }
  | { readonly is: 'removed'; readonly item: Pin; readonly before: Pin };

function idOf(kind: ItemKind, digest: Digest): string {
  return kind + digest;
}

/** The members of each side that have no equal on the other. */
function unmatched(pins: readonly Pin[], items: readonly Item[], digest: (item: Item) => Digest): [Pin[], Item[]] {
  const pinned = new Map(pins.map((pin) => [idOf(pin.kind, digest(pin)), pin]));
  const present = new Map<string, Item>();
  for (const item of items) {
    present.set(idOf(item.kind, digest(item)), item);
  }
  return [
    [...pinned].filter(([id]) => !present.has(id)).map(([, pin]) => pin),
    [...present].filter(([id]) => !pinned.has(id)).map(([, item]) => item),
  ];
}

/** Order never counts. A kind that was never pinned has no additions, and one not read in full has no removals. */
export function compare(pins: ServerPins, now: Snapshot, mask?: Mask): Change[] {
  let [gone, fresh] = unmatched(pins.items, now.items, fingerprintOf);
  if (mask) [gone, fresh] = unmatched(gone, fresh, (item) => maskedItem(item, mask).digest);

  const replaceable = groupBy(gone, keyOf);
  const changes: Change[] = [];
  for (const item of fresh) {
    const before = replaceable.get(keyOf(storedItem(item)))?.pop();
    if (before) changes.push({ is: 'changed', item, before });
    else if (pins.kinds.includes(item.kind)) changes.push({ is: 'added', item });
  }
  for (const before of [...replaceable.values()].flat()) {
    if (now.complete.includes(before.kind)) changes.push({ is: 'removed', item: before, before });
  }
  return changes;
}

/**
 * Moves the pins to exactly the definitions in `shown`. If a pin has moved since they were shown, so that the diff was
 * against something that no longer holds, nothing is approved.
 */
export function approve(pins: ServerPins, shown: readonly Change[]): ServerPins | 'stale' {
  const held = new Map(pins.items.map((pin) => [idOf(pin.kind, pin.digest), pin]));
  for (const change of shown) {
    const id = idOf(change.item.kind, fingerprintOf(change.item));
    const replaced = !change.before || held.delete(idOf(change.before.kind, change.before.digest));
    if (change.is === 'removed') continue;
    if (!replaced && !held.has(id)) return 'stale';
    held.set(id, { ...storedItem(change.item), approved: true });
  }
  return { kinds: pins.kinds, items: [...held.values()] };
}
