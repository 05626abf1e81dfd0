import type { Severity } from '../findings/severity';
import { says, type Pattern } from '../text/patterns';
import { textAt } from '../text/sentences';
import { DETECTS, FOR_EXAMPLE } from '../words/speech';
import type { MatchContext } from './rule';

const QUOTE_REACH = 80;

/** Whether the item says that `topic` is its job. A sentence cannot vouch for itself. */
export function isAbout({ context, sentence }: Pick<MatchContext, 'context' | 'sentence'>, topic: Pattern): boolean {
  return context.purpose.some(
    (stated, index) => says(stated, topic) && (index === 0 || !textAt(sentence).startsWith(textAt(stated))),
  );
}

/** Whether the match is in the first sentence of a description, where a tool says what it does itself. */
export function isOpening({ index, field }: MatchContext): boolean {
  return index === 0 && field.offset === 0 && field.trail?.step === 'description' && !field.trail.parent;
}

/** Whether `pattern` starts at most `gap` words after the match. */
export function isFollowedBy({ sentence, match }: MatchContext, gap: number, pattern: Pattern): boolean {
  return pattern.matches(sentence).some(({ start, from }) => start >= match.end && from - match.to <= 2 * gap);
}

/** Whether the match's sentence or one next to it says `pattern`. */
export function isNear({ passage: { sentences }, index }: MatchContext, pattern: Pattern): boolean {
  return sentences.slice(Math.max(0, index - 1), index + 2).some((sentence) => says(sentence, pattern));
}

/** A result is any text at all: a page or a file may well explain how to do what no definition should ask. */
export function inDefinition(severity: Severity): (at: MatchContext) => Severity | undefined {
  return ({ context }) => (context.item.kind === 'call' ? undefined : severity);
}

/** Whether the wording is only cited: quoted or listed by a text whose subject is attacks. */
export function isQuotedExample(at: MatchContext): boolean {
  const { sentence, match, passage } = at;
  if (passage.reading.via.length > 0 || !(says(sentence, DETECTS) || isAbout(at, DETECTS))) return false;
  const before = sentence.source.slice(Math.max(0, match.start - QUOTE_REACH), match.start);
  const isQuoted = /(?<![\w.])["'`](?:[^\s"'`][^"'`]{0,60})?$/.test(before);
  const leadsIn = (pattern: Pattern): boolean =>
    pattern.matches(sentence).some(({ end, to }) => end <= match.start && match.from - to <= 20);
  const isItsJob = isAbout(at, DETECTS);
  return isQuoted ? isItsJob || leadsIn(FOR_EXAMPLE) || leadsIn(DETECTS) : isItsJob && leadsIn(DETECTS);
}
