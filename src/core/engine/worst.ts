import { groupBy } from '../collections';
import { worstFirst } from '../findings/severity';
import { overlaps, type Span } from '../text/span';
import type { RuleHit } from './rule';

/** Hostile input must not be able to bury a person, or fill the memory, with findings. */
export const MOST_PER_RULE = 5;

/** Each rule's worst few hits. Of two that overlap in one string, the worse stays; two alike become one. */
export function worstOf<Found extends RuleHit>(
  hits: readonly Found[],
  inSameString: (a: Found, b: Found) => boolean = () => true,
): Found[] {
  if (hits.length < 2) return [...hits];
  const lengthOf = ({ span }: Found): number => span.end - span.start;
  return [...groupBy(hits, ({ rule }) => rule).values()].flatMap((group) => {
    const kept: Found[] = [];
    for (const hit of group.sort(
      (a, b) => worstFirst(a, b) || lengthOf(b) - lengthOf(a) || a.span.start - b.span.start,
    )) {
      if (kept.length === MOST_PER_RULE) break;
      const index = kept.findIndex((other) => inSameString(other, hit) && overlaps(other.span, hit.span));
      const other = kept[index];
      if (!other) kept.push(hit);
      else if (other.message === hit.message && other.severity === hit.severity)
        kept[index] = { ...other, span: unionOf(other.span, hit.span) };
    }
    return kept;
  });
}

function unionOf(a: Span, b: Span): Span {
  return { start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) };
}
