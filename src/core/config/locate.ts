import type { Place } from '../findings/finding';
import type { Span } from '../text/span';
import type { ConfigFile, ServerEntry } from './entry';
import { entryItem } from './entry-item';

/** A finding on the entry's own text sits there. A live server has no file, so any other sits on the server's key. */
export function spanInConfig(config: ConfigFile, entry: ServerEntry, place?: Place): Span {
  return place?.item === entryItem(entry) && place.path.length > 0
    ? config.locate([...entry.path, ...place.path], place)
    : entry.nameSpan;
}
