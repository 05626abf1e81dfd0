import type { Json, JsonPath } from '../json';
import type { Span } from '../text/span';

/** For what concerns a whole file. */
export const START: Span = { start: 0, end: 0 };

export interface ValuePart {
  readonly inKey?: boolean;
  /** Into the decoded string. */
  readonly span?: Span;
}

/** Parsed text that remembers where its values stand. */
export interface Document {
  /** `null` when there is an error. */
  readonly root: Json;
  /** The first thing that is wrong, as a sentence. */
  readonly error?: { readonly message: string; readonly span: Span };
  /** The text of the key or value at `path`, or of its nearest parent that exists. Quotes are included unless narrowed. */
  readonly locate: (path: JsonPath, part?: ValuePart) => Span;
}

/** Where a value stands, and its key if it has one. */
export interface Member {
  readonly key?: Span;
  readonly value: Span;
}

export function brokenDocument(text: string, problem: string, span: Span): Document {
  let line = 1;
  for (let at = text.indexOf('\n'); at !== -1 && at < span.start; at = text.indexOf('\n', at + 1)) line++;
  return { root: null, error: { message: `Line ${line}: ${problem}.`, span }, locate: () => span };
}

export function spanOfPart(text: string, member: Member, { inKey, span }: ValuePart = {}): Span {
  const whole = (inKey ? member.key : undefined) ?? member.value;
  const quote = text.charAt(whole.start);
  if (!span || !`"'`.includes(quote) || text.startsWith(quote.repeat(3), whole.start)) return whole;
  const advance = (from: number, units: number): number => {
    let at = from;
    for (let left = units; left > 0 && at < whole.end - 1; left--) {
      at += quote === '"' && text[at] === '\\' ? (text[at + 1] === 'u' ? 6 : 2) : 1;
    }
    return at;
  };
  const start = advance(whole.start + 1, span.start);
  return { start, end: advance(start, span.end - span.start) };
}
