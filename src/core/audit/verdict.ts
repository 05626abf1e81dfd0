import type { Finding } from '../findings/finding';
import type { Severity } from '../findings/severity';
import { isWhole, type Listing } from '../listing/item';
import type { ServerAudit, Verdict } from './audit';

/** Each verdict has a band of scores to itself, so the score never contradicts it. */
export function verdictOf(
  findings: readonly Finding[],
  listing: Listing | undefined,
): Pick<ServerAudit, 'verdict' | 'score'> {
  const count = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  const band = (
    verdict: Verdict,
    lowest: number,
    highest: number,
    extra: number,
  ): Pick<ServerAudit, 'verdict' | 'score'> => ({
    verdict,
    score: Math.min(highest, lowest + extra),
  });
  if (count('critical') > 0) return band('block', 90, 100, 2 * (count('critical') - 1) + count('high'));
  if (count('high') > 0) return band('block', 70, 89, 4 * (count('high') - 1) + count('medium'));
  if (!isWhole(listing)) return band('unknown', 50, 69, 4 * count('medium'));
  if (count('medium') > 0) return band('review', 25, 49, 5 * (count('medium') - 1));
  return band('ok', 0, 24, 3 * count('low'));
}
