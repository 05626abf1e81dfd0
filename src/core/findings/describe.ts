import { pointerOf } from '../json';
import type { Item } from '../listing/item';
import { counted } from '../phrases';
import { undisguised } from '../text/names';
import type { Place } from './finding';

/** "tool get_forecast", "instructions", "config entry". Hostile text. */
export function describeItem({ kind, name }: Pick<Item, 'kind' | 'name'>): string {
  if (kind === 'config') return 'config entry';
  if (kind === 'server') return 'server info';
  return kind === 'instructions' || kind === 'release'
    ? kind
    : `${kind === 'call' ? 'call to' : kind} ${undisguised(name)}`;
}

/** "tool get_forecast /description". Hostile text. */
export function describePlace({ item, path }: Pick<Place, 'item' | 'path'>): string {
  return `${describeItem(item)} ${undisguised(pointerOf(path))}`.trimEnd();
}

const MOST_NAMED = 10;

/** "3 tools", or "3 definitions" where their kinds differ. */
export function countedItems(items: readonly Pick<Item, 'kind'>[]): string {
  const [kind = 'definition', ...others] = new Set(items.map((item) => item.kind));
  return counted(items.length, others.length > 0 ? 'definition' : kind);
}

/** "a, b and 3 more". Hostile text. */
export function namesOf(items: readonly Pick<Item, 'name'>[], most = MOST_NAMED): string {
  const names = items.slice(0, most).map(({ name }) => undisguised(name));
  return names.join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');
}

/** "tool a", or "3 tools: a, b, c". Hostile text. */
export function describeItems(items: readonly Pick<Item, 'kind' | 'name'>[], most?: number): string {
  return items.length === 1 ? items.map(describeItem).join() : `${countedItems(items)}: ${namesOf(items, most)}`;
}
