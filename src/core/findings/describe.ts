import { pointerOf } from '../json';
import type { Item } from '../listing/item';
import type { Place } from './finding';

/** "tool get_forecast", "instructions", "config entry". Hostile text. */
export function describeItem({ kind, name }: Pick<Item, 'kind' | 'name'>): string {
  if (kind === 'config') return 'config entry';
  if (kind === 'server') return 'server info';
  return kind === 'instructions' ? kind : `${kind === 'call' ? 'call to' : kind} ${name}`;
}

/** "tool get_forecast /description". Hostile text. */
export function describePlace({ item, path }: Pick<Place, 'item' | 'path'>): string {
  return `${describeItem(item)} ${pointerOf(path)}`.trimEnd();
}
