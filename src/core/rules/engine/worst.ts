import { groupBy } from '../../collections';
import { worstFirst } from '../../findings/severity';
import { overlaps } from '../../text/span';
import type { RuleHit } from './rule';

/** Hostile input must not be able to bury a person, or fill the memory, with findings. */
export const MOST_PER_RULE = 5;

/** Each rule's worst few hits. Of two that overlap in one string, the worse or else the longer stays. */
export function worstOf<Found extends RuleHit>(
  hits: readonly Found[],
  inSameString: (a: Found, b: Found) => boolean = () => true,
): Found[] {
  if (hits.length < 2) return [...hits];
  const lengthOf = ({ span }: Found): number => span.end - span.start;
  return [...groupBy(hits, ({ rule }) => rule).values()].flatMap((group) => {
    const kept: Found[] = [];
    for (const hit of group.sort((a, b) => worstFirst(a, b) || lengthOf(b) - lengthOf(a) || a.span.start - b.span.start)) {
      if (kept.length === MOST_PER_RULE) break;
      if (!kept.some((other) => inSameString(other, hit) && overlaps(other.span, hit.span))) kept.push(hit);
    }
    return kept;
  });
}
