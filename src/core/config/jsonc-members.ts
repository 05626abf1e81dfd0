// Walks one level of JSONC at a time. A whole syntax tree of a file at the size limit would not fit in memory.
import type { Span } from '../text/span';
import type { Member } from './document';

export interface NamedMember extends Member {
  /** Its key, or its index in an array. */
  readonly name: string;
}

export function endOfString(text: string, quote: number): number {
  for (let at = text.indexOf('"', quote + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return at + 1;
  }
  return text.length;
}

export function endOfComment(text: string, slash: number): number {
  if (text[slash + 1] === '/') return indexFrom(text, /[\n\r]/g, slash);
  if (text[slash + 1] !== '*') return slash + 1;
  const end = text.indexOf('*/', slash + 2);
  return end === -1 ? text.length : end + 2;
}

/** The first offset from `from` on that is neither white space nor comment. */
export function nextToken(text: string, from: number): number {
  let at = indexFrom(text, /\S/g, from);
  while (text[at] === '/') at = indexFrom(text, /\S/g, endOfComment(text, at));
  return at;
}

export function rootOf(text: string): Span {
  return valueFrom(text, nextToken(text, 0));
}

/** The direct members of the object or array at `container`, in valid text. */
export function* membersOf(text: string, container: Span): Generator<NamedMember, void> {
  const opener = text[container.start];
  if (opener !== '{' && opener !== '[') return;
  for (let at = nextToken(text, container.start + 1), index = 0; at < container.end - 1; index++) {
    const key = opener === '{' ? valueFrom(text, at) : undefined;
    const value = valueFrom(text, key ? nextToken(text, nextToken(text, key.end) + 1) : at);
    yield { name: String(key ? JSON.parse(text.slice(key.start, key.end)) : index), key, value };
    at = nextToken(text, nextToken(text, value.end) + 1);
  }
}

function valueFrom(text: string, start: number): Span {
  if (text[start] === '"') return { start, end: endOfString(text, start) };
  if (text[start] !== '{' && text[start] !== '[') return { start, end: indexFrom(text, /[\s,/\]}]/g, start) };
  let end = start + 1;
  for (let depth = 1; depth > 0 && end < text.length; end++) {
    const character = text[end];
    if (character === '"') end = endOfString(text, end) - 1;
    else if (character === '/') end = endOfComment(text, end) - 1;
    else if (character === '{' || character === '[') depth++;
    else if (character === '}' || character === ']') depth--;
  }
  return { start, end };
}

function indexFrom(text: string, pattern: RegExp, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? text.length;
}
