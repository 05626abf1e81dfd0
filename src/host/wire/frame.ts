import { isJsonArray, type Json } from '../../core/json';
import { LIMITS } from '../../core/limits';

/** One line of JSON: a message, or a batch of them. */
export interface Frame {
  readonly value: Json;
  /** An object repeats a key. Parsers disagree on which one counts; `value` holds the last. */
  readonly repeatsKey: boolean;
}

const [QUOTE, BACKSLASH, COLON, OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] = Buffer.from('"\\:{}[]');

export function parseFrame(text: string): Frame | 'not-json' | 'too-deep' {
  const json = text.trim();
  if (!(json.startsWith('{') && json.endsWith('}')) && !(json.startsWith('[') && json.endsWith(']'))) return 'not-json';
  // Measured first: parsing millions of brackets takes a gigabyte.
  const keys = countKeys(json);
  if (keys === 'too-deep') return keys;
  try {
    const value = JSON.parse(json) as Json;
    return { value, repeatsKey: countMembers(value) !== keys };
  } catch {
    return 'not-json';
  }
}

export function messagesOf({ value }: Frame): readonly Json[] {
  return isJsonArray(value) ? value : [value];
}

export function lineOf(message: Json): string {
  return `${JSON.stringify(message)}\n`;
}

function countKeys(json: string): number | 'too-deep' {
  let keys = 0;
  let depth = 0;
  for (let at = 0; at < json.length; at++) {
    const code = json.charCodeAt(at);
    if (code === QUOTE) at = closingQuote(json, at);
    else if (code === COLON) keys++;
    else if (code === CLOSE_OBJECT || code === CLOSE_ARRAY) depth--;
    else if ((code === OPEN_OBJECT || code === OPEN_ARRAY) && ++depth > LIMITS.nesting) return 'too-deep';
  }
  return keys;
}

function closingQuote(json: string, opening: number): number {
  for (let at = json.indexOf('"', opening + 1); at !== -1; at = json.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (json.charCodeAt(at - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return json.length;
}

function countMembers(value: Json | undefined): number {
  if (typeof value !== 'object' || value === null) return 0;
  let members = 0;
  if (isJsonArray(value)) for (const child of value) members += countMembers(child);
  else for (const key in value) members += 1 + countMembers(value[key]);
  return members;
}
