import { fingerprintOf, keyOf, type Era, type Item } from './item';

/** One list for a server that speaks both eras: what is equal in both is there once, and the rest carries its era. */
export function mergeEras(
  legacy: readonly Item[],
  modern: readonly Item[],
  tagged = (item: Item, era: Era): Item => ({ ...item, era }),
): Item[] {
  const identityOf = (item: Item): string => `${fingerprintOf(item)} ${keyOf(item)}`;
  // Counted, since a server may list one definition twice.
  const unmatched = new Map<string, number>();
  const add = (item: Item, count: number): boolean => {
    const sum = (unmatched.get(identityOf(item)) ?? 0) + count;
    if (sum >= 0) unmatched.set(identityOf(item), sum);
    return sum >= 0;
  };
  // A modern server need not describe itself at all.
  const isDescribedTwice = [legacy, modern].every((items) => items.some(({ kind }) => kind === 'server'));
  const inEra = (item: Item, era: Era): Item => (item.kind !== 'server' || isDescribedTwice ? tagged(item, era) : item);
  for (const item of modern) add(item, 1);
  return [
    ...legacy.map((item) => (add(item, -1) ? item : inEra(item, 'legacy'))),
    ...modern.filter((item) => add(item, -1)).map((item) => inEra(item, 'modern')),
  ];
}
