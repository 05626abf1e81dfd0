import { markerOf } from '../redact/marker';
import { findSecrets } from '../redact/secrets';
import { spell } from '../text/characters';
import type { Span } from '../text/span';

/** Controls, formats, fillers, odd spaces and lone surrogates: all that a reader cannot see, or that can steer a display. */
export const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{DI}\p{Zl}\p{Zp}\u2800\u00A0\u1680\u2000-\u200A\u202F\u205F]/u;

const PADDING = /[ \t\r\n\u3000]{24,}/u;
const HIDDEN = new RegExp(`(${PADDING.source})|${INVISIBLE.source}`, 'gu');
/** Only for speed: it turns most text away with no Unicode look-up. */
const MAY_HIDE = /[^ -~]| {24}/;

export interface Visible {
  readonly text: string;
  /** Where a span of the original went. */
  spanOf(original: Span): Span;
}

interface Replacement extends Span {
  readonly text: string;
}

function replacementsIn(text: string, lineBreak: string): Replacement[] {
  const secrets = findSecrets(text)
    .filter((secret) => !secret.marker)
    .map((secret) => ({ ...secret.span, text: markerOf(secret.kind) }));
  if (secrets.length === 0 && !MAY_HIDE.test(text)) return [];
  const hidden = Array.from(text.matchAll(HIDDEN), ({ 0: found, 1: padding, index }) => ({
    start: index,
    end: index + found.length,
    text: padding ? `<${padding.length} blanks>` : found === '\n' ? lineBreak : spell(found),
  }));
  let reached = 0;
  return [...secrets, ...hidden]
    .sort((a, b) => a.start - b.start)
    .filter((replacement) => replacement.start >= reached && (reached = replacement.end) > 0);
}

/**
 * The step that every encoder shares: secrets become markers, invisible characters become `<U+200B>`, padding becomes
 * `<40 blanks>`, and each line feed becomes `lineBreak`.
 */
export function visible(original: string, lineBreak = '↵'): Visible {
  const replacements = replacementsIn(original, lineBreak);
  let text = '';
  let copied = 0;
  for (const replacement of replacements) {
    text += original.slice(copied, replacement.start) + replacement.text;
    copied = replacement.end;
  }
  // A span that cuts into a replacement grows to hold all of it.
  const offsetOf = (offset: number, side: keyof Span): number => {
    let shift = 0;
    for (const {
      start,
      end,
      text: { length },
    } of replacements) {
      if (start >= offset) break;
      if (end > offset) return start + shift + (side === 'end' ? length : 0);
      shift += length - (end - start);
    }
    return offset + shift;
  };
  return {
    text: text + original.slice(copied),
    spanOf: ({ start, end }) => ({ start: offsetOf(start, 'start'), end: offsetOf(end, 'end') }),
  };
}
