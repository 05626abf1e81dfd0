import { groupBy } from '../collections';
import { sureNameOf } from '../listing/editor-ids';
import { fingerprintOf, keyOf, type Item, type ItemKind, type Listing } from '../listing/item';
import type { Mask } from '../listing/mask';
import { storedItem } from '../listing/stored';
import { hasSeenListOf, isPinnedKind, type Baseline, type Pin, type TrustContext } from './baseline';
import { covers } from './covers';

/** A difference from the pins. `item` is the definition as it is now, or as it was if it is gone. */
export type Change =
  | { readonly is: 'added'; readonly item: Item; readonly before?: undefined }
  | { readonly is: 'changed'; readonly item: Item; readonly before: Pin }
  | { readonly is: 'removed'; readonly item: Pin; readonly before: Pin };

/** Equal for two definitions of one thing, although VS Code folds and cuts the names of tools. */
export function namesakeKey(item: Item): string {
  return `${item.kind}:${item.kind === 'tool' ? sureNameOf(storedItem(item).name) : storedItem(item).name}`;
}

/** Finds the pin that covers a definition. Most are found by their digest alone. */
export class PinIndex<Found extends Pin = Pin> {
  private readonly byDigest: ReadonlyMap<string, Found>;
  private byName: ReadonlyMap<string, readonly Found[]> | undefined;

  constructor(
    private readonly pins: readonly Found[],
    private readonly mask: Mask,
  ) {
    this.byDigest = new Map(pins.filter(({ match }) => !match).map((pin) => [pin.kind + pin.digest, pin]));
  }

  namesakesOf(item: Item): readonly Found[] {
    return this.pins.length === 0
      ? []
      : ((this.byName ??= groupBy(this.pins, namesakeKey)).get(namesakeKey(item)) ?? []);
  }

  covering(item: Item): Found | undefined {
    return (
      this.byDigest.get(item.kind + fingerprintOf(item)) ??
      this.namesakesOf(item).find((pin) => covers(pin, item, this.mask))
    );
  }
}

/**
 * Order never counts. A list that has had no first sight has no additions, and only the kinds that `now` holds in full
 * have removals.
 */
export function compare(baseline: Baseline, now: Pick<Listing, 'items' | 'complete'>, context: TrustContext): Change[] {
  const items = [...(context.launch ? [context.launch] : []), ...now.items].filter(({ kind }) =>
    isPinnedKind(kind, context),
  );
  const index = new PinIndex(baseline.pins, context.mask);
  const unused = new Set(baseline.pins);
  const uncovered = new Map<string, Item>();
  for (const item of items) {
    const pin = index.covering(item);
    // That VS Code still holds a pinned text does not keep the pin from being replaced.
    if (!pin) uncovered.set(item.kind + fingerprintOf(item), item);
    else if (!item.viewOnly) unused.delete(pin);
  }
  const changes: Change[] = [];
  for (const item of uncovered.values()) {
    if (!hasSeenListOf(baseline, item)) continue;
    // VS Code can hold another text of a tool while the server still lists the pinned one.
    const namesakes = index.namesakesOf(item).filter((pin) => !pin.refused && (item.viewOnly ?? unused.has(pin)));
    const before =
      namesakes.find(({ era, name }) => era === item.era && name === storedItem(item).name) ?? namesakes[0];
    if (before && !item.viewOnly) unused.delete(before);
    changes.push(before ? { is: 'changed', item, before } : { is: 'added', item });
  }
  const complete = new Set<ItemKind>(now.complete.filter((kind) => isPinnedKind(kind, context)));
  const gone = [...unused].filter((pin) => complete.has(pin.kind) && !pin.refused);
  // The pin of another era's text is no removal while its name is still listed.
  const listed = new Set(
    gone.length > 0 ? items.map((item) => (item.viewOnly ? namesakeKey(item) : keyOf(storedItem(item)))) : [],
  );
  for (const before of gone) {
    if (!listed.has(keyOf(before)) && !listed.has(namesakeKey(before)))
      changes.push({ is: 'removed', item: before, before });
  }
  return changes;
}
