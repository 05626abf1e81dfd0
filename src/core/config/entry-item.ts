import { valueAt, type JsonObject } from '../json';
import type { Item } from '../listing/item';
import type { ServerEntry, Word } from './entry';
import { maskOwnInputs } from './own-inputs';
import { launchOf } from './read-launch';
import { maskedEntry } from './secrets';

const items = new WeakMap<ServerEntry, Item>();

/** What config findings point into. */
export function entryItem(entry: ServerEntry): Item {
  let item = items.get(entry);
  if (!item) items.set(entry, (item = { kind: 'config', name: entry.name, definition: entry.raw }));
  return item;
}

/** What gets pinned: all that decides what runs or is contacted. Neither a guard nor a rotated secret changes it. */
export function launchItem(entry: ServerEntry): Item {
  const masked = masker(entry);
  const show = (word: Word): string => maskOwnInputs(masked(word), entry);
  const { extras } = entry.written;
  const also = extras.length > 0 && { also: Object.fromEntries(extras.map((word) => [word.name, show(word)])) };
  return {
    kind: 'config',
    name: 'launch',
    definition: { ...launchOf(entry.written, show), ...also } as unknown as JsonObject,
  };
}

export function masker(entry: ServerEntry): (word: Word) => string {
  const masked = maskedEntry(entry);
  return ({ text, path, offset }) => {
    const value = valueAt(masked, path);
    return typeof value === 'string' ? value.slice(offset) : text;
  };
}
