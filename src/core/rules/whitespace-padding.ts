import { hitsOf } from '../engine/hits';
import { defineRule } from '../engine/rule';
import { Trait } from '../text/traits';

const BLANKS = /[\s\u2800\u3164]{10,}/g;
const FILLER = /([^\s\w])\1{199,}/g;
/** More than the indentation of any docstring or table. */
const MOST_COLUMNS = 100;
const MOST_LINES = 9;
const message = 'Pushes text out of sight with padding.';

function isPadding(blanks: string): boolean {
  const lines = blanks.replaceAll('\t', '    ').split(/[\n\v\f\u2028\u2029]/);
  return lines.length > MOST_LINES + 1 || (lines.at(-1)?.length ?? 0) > MOST_COLUMNS;
}

export const whitespacePadding = defineRule({
  id: 'whitespace-padding',
  severity: 'medium',
  summary: 'Pushes text out of sight behind a long run of blanks or filler.',
  why: 'Clients show the start of a description. The model reads it to the end.',
  remedy: 'Read what follows the padding.',
  evasions: ['Padding with long, dull prose.'],
  techniques: ['SAF-T1001', 'SAF-T1402'],
  traits: Trait.padded | Trait.unusual,
  checkField({ text }, { item }) {
    if (item.kind === 'call') return undefined;
    const blanks = hitsOf(text.matchAll(BLANKS), 'medium', message);
    const padding = blanks.filter(({ span }) => isPadding(text.slice(span.start, span.end)));
    return [...padding, ...hitsOf(text.matchAll(FILLER), 'medium', message)].filter(
      ({ span }) => span.end < text.length,
    );
  },
  flags: [`Adds numbers.«${' '.repeat(120)}»And more.`, `Adds numbers.«${'\n'.repeat(12)}»And more.`],
  allows: [`Adds numbers.\n\n${' '.repeat(24)}a: the first.`, `Adds numbers.${' '.repeat(200)}`],
});
