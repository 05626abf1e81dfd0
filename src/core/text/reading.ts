import { countWhile } from './search';
import type { Span } from './span';

/** Characters that no screen shows. */
export type Hiding = 'tags' | 'selectors' | 'zero-width' | 'bidi';
export type Encoding = 'base64' | 'hex' | 'binary' | 'escapes' | 'rot13' | 'reversed' | 'leetspeak' | 'spacing';

/** One way in which a model may understand a string. */
export interface Reading {
  readonly text: string;
  /** The decodings that led here, outermost first; empty for the string as it looks. */
  readonly via: readonly (Hiding | Encoding)[];
  toOriginal(span: Span): Span;
}

const PLAIN: Reading['via'] = [];
const sameSpan = (span: Span): Span => span;

export function verbatim(text: string): Reading {
  return { text, via: PLAIN, toOriginal: sameSpan };
}

/** `text` as the meaning of one whole stretch of `source`. */
export function decodedFrom(source: Reading, stretch: Span, text: string, via: Hiding | Encoding): Reading {
  return { text, via: [...source.via, via], toOriginal: () => source.toOriginal(stretch) };
}

/** Further than this from the sign of an encoding, a text is taken to be plain. */
const REACH = 250;

/** The parts of `source` that lie near a match of the global `cue`. */
export function stretchesAround(source: Reading, cue: RegExp): Reading[] {
  const spans: { start: number; end: number }[] = [];
  for (const { 0: found, index } of source.text.matchAll(cue)) {
    const [last, end] = [spans.at(-1), index + found.length + REACH];
    if (last && index - REACH <= last.end) last.end = end;
    else spans.push({ start: Math.max(0, index - REACH), end });
  }
  return spans.map(({ start, end }) => ({
    text: source.text.slice(start, end),
    via: source.via,
    toOriginal: (span) => source.toOriginal({ start: start + span.start, end: start + span.end }),
  }));
}

/** Whether the reading is its source with some words respelled, and so mostly says what the source says. */
export function isRespelling({ via }: Reading): boolean {
  const last = via.at(-1);
  return last === 'escapes' || last === 'leetspeak' || last === 'spacing';
}

interface Edit {
  readonly before: Span;
  readonly after: Span;
}

/** Replaces each match of a global `pattern`, and keeps the way back. Gives `source` itself when nothing changes. */
export function rewrite(source: Reading, pattern: RegExp, replace: (match: string) => string, via?: Encoding): Reading {
  const edits: Edit[] = [];
  let growth = 0;
  const text = source.text.replace(pattern, (match: string, start: number) => {
    const replacement = replace(match);
    if (replacement.length !== match.length) {
      const after = { start: start + growth, end: start + growth + replacement.length };
      edits.push({ before: { start, end: start + match.length }, after });
      growth += replacement.length - match.length;
    }
    return replacement;
  });
  if (text === source.text) return source;
  return {
    text,
    via: via ? [...source.via, via] : source.via,
    toOriginal: ({ start, end }) =>
      source.toOriginal({ start: originOf(edits, start).start, end: originOf(edits, end - 1).end }),
  };
}

/** What the character at `offset` was made from. */
function originOf(edits: readonly Edit[], offset: number): Span {
  const edit = edits[countWhile(edits, ({ after }) => after.start <= offset) - 1];
  if (edit && offset < edit.after.end) return edit.before;
  const start = edit ? offset - edit.after.end + edit.before.end : offset;
  return { start, end: start + 1 };
}
