import { isJsonArray, type Json } from '../../core/json';
import { LIMITS } from '../../core/limits';

/** One line of JSON: a message, or a batch of them. */
export interface Frame {
  readonly text: string;
  readonly value: Json;
  /** An object repeats a key. Parsers disagree on which one counts; `value` holds the last. */
  readonly repeatsKey: boolean;
  /** How many values it holds, at any depth. */
  readonly values: number;
}

/** The limit that a line is past. */
export type Excess = 'nesting' | 'values';

const [QUOTE, BACKSLASH, COLON, COMMA, OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] = Buffer.from('"\\:,{}[]');

export function parseFrame(text: string, mostValues: number = LIMITS.values): Frame | 'not-json' | Excess {
  const json = text.trim();
  if (!(json.startsWith('{') && json.endsWith('}')) && !(json.startsWith('[') && json.endsWith(']'))) return 'not-json';
  // Measured first: parsing millions of brackets takes a gigabyte.
  const size = measure(json);
  if (typeof size === 'string') return size;
  if (size.values > mostValues) return 'values';
  try {
    const value = JSON.parse(json) as Json;
    return { text: json, value, repeatsKey: countMembers(value) !== size.keys, values: size.values };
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

function measure(json: string): { keys: number; values: number } | Excess {
  let keys = 0;
  let values = 0;
  let depth = 0;
  for (let at = 0; at < json.length; at++) {
    const code = json.charCodeAt(at);
    if (code === QUOTE) at = closingQuote(json, at);
    else if (code === COLON) keys++;
    else if (code === COMMA) values++;
    else if (code === CLOSE_OBJECT || code === CLOSE_ARRAY) depth--;
    else if (code === OPEN_OBJECT || code === OPEN_ARRAY) {
      if (++depth > LIMITS.nesting) return 'nesting';
      values++;
    }
  }
  return { keys, values };
}

export function closingQuote(json: string, opening: number): number {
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
