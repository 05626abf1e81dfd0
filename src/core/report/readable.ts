import { compareText } from '../collections';
import { visible, type Visible } from '../encode/visible';
import type { Place } from '../findings/finding';
import { isJsonArray, isJsonObject, pointerOf, type Json, type JsonObject, type JsonPath } from '../json';
import type { Item } from '../listing/item';
import type { Span } from '../text/span';

const FIRST_KEYS = ['name', 'title', 'description', 'type', 'command', 'args', 'url'];

/** Text that would read as another value, or whose edges could not be seen, is put in quotes. */
const NEEDS_QUOTES = /^(?:$|[\s"'[{]|-?\d|true$|false$|null$)|\s$/;

/** A definition as an indented outline: keys in a fixed order, secrets redacted, invisible characters spelled out. */
export interface Readable {
  readonly text: string;
  /** The whole first line, where the place is not in the text. */
  locate(place: Pick<Place, 'path' | 'inKey' | 'span'>): Span;
}

function orderedKeys(object: JsonObject): string[] {
  const rank = (key: string): number => (FIRST_KEYS.includes(key) ? FIRST_KEYS.indexOf(key) : FIRST_KEYS.length);
  return Object.keys(object).sort((a, b) => rank(a) - rank(b) || compareText(a, b));
}

export function readable(item: Item): Readable {
  const written = new Map<string, { start: number; shown: Visible }>();
  const idOf = (path: JsonPath, inKey = false): string => `${inKey}${pointerOf(path)}`;
  const heading = item.name === item.kind ? item.kind : `${item.kind} ${visible(item.name).text}`;
  let text = heading;

  const write = (id: string, raw: string, lineBreak?: string, quote = ''): void => {
    const shown = visible(raw, lineBreak);
    written.set(id, { start: text.length + quote.length, shown });
    text += quote + shown.text + quote;
  };
  const writeValue = (value: Json, path: JsonPath, indent: string): void => {
    if (isJsonArray(value) && value.length > 0) {
      value.forEach((child, index) => {
        text += `\n${indent}-`;
        writeValue(child, [...path, index], `${indent}  `);
      });
    } else if (isJsonObject(value) && Object.keys(value).length > 0) {
      for (const key of orderedKeys(value)) {
        text += `\n${indent}`;
        write(idOf([...path, key], true), key, undefined, /^[\w$./-]+$/.test(key) ? '' : '"');
        text += ':';
        writeValue(value[key] ?? null, [...path, key], `${indent}  `);
      }
    } else if (typeof value === 'string') {
      // The bar keeps a line of the server's text from passing for a key of the outline.
      const lineBreak = `\n${indent}│ `;
      const ownLines = value.includes('\n') || path.length === 0;
      text += ownLines ? lineBreak : ' ';
      write(idOf(path), value, lineBreak, !ownLines && NEEDS_QUOTES.test(value) ? '"' : '');
    } else {
      text += ' ';
      write(idOf(path), JSON.stringify(value));
    }
  };
  writeValue(item.definition, [], '  ');

  return {
    text: `${text}\n`,
    locate({ path, inKey, span }): Span {
      const found = written.get(idOf(path, inKey)) ?? written.get(idOf(path, true));
      if (!found) return { start: 0, end: heading.length };
      const { start, end } = span ? found.shown.spanOf(span) : { start: 0, end: found.shown.text.length };
      return { start: found.start + start, end: found.start + end };
    },
  };
}
