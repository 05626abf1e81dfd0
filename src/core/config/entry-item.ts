import type { JsonObject, JsonPath } from '../json';
import type { Item } from '../listing/item';
import type { ServerEntry } from './entry';
import { pinMasker } from './mask';
import { wordsByPath } from './path-map';
import { launchOf } from './read-launch';
import { secretsIn } from './secrets';
import { settingsOf } from './settings';
import { maskSpans, spanOf } from './words';

const items = new WeakMap<ServerEntry, Item>();

const entries = new WeakMap<Item, ServerEntry>();

/** What config findings point into. */
export function entryItem(entry: ServerEntry): Item {
  let item = items.get(entry);
  if (!item) {
    items.set(entry, (item = { kind: 'config', name: entry.name, definition: entry.raw }));
    entries.set(item, entry);
  }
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

/** The text at `path` of an entry's item, with a star for each character of a secret of no known format. */
export function withSecretsStarred(item: Item, path: JsonPath, text: string): string {
  const entry = entries.get(item);
  const secrets = (entry && wordsByPath(secretsIn(entry)).get(path)) ?? [];
  const spans = secrets.filter(({ grade }) => grade !== 'certain').map(spanOf);
  return maskSpans(text, spans, ({ start, end }) => '*'.repeat(end - start));
}
