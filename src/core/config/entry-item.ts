import type { JsonObject } from '../json';
import type { Item } from '../listing/item';
import type { ServerEntry } from './entry';
import { pinMasker } from './mask';
import { launchOf } from './read-launch';
import { settingsOf } from './settings';

const items = new WeakMap<ServerEntry, Item>();

/** What config findings point into. */
export function entryItem(entry: ServerEntry): Item {
  let item = items.get(entry);
  if (!item) items.set(entry, (item = { kind: 'config', name: entry.name, definition: entry.raw }));
  return item;
}

/** What gets pinned: all that decides what runs, and with what reach. Neither a plain guard nor a rotated secret changes it. */
export function launchItem(entry: ServerEntry): Item {
  const show = pinMasker(entry);
  const { extras } = entry.written;
  const also = extras.length > 0 && { also: Object.fromEntries(extras.map((word) => [word.name, show(word)])) };
  const settings = settingsOf(entry, show);
  const definition = {
    ...launchOf(entry.written, show),
    ...also,
    ...(Object.keys(settings).length > 0 && { settings }),
  };
  return { kind: 'config', name: 'launch', definition: definition as unknown as JsonObject };
}
