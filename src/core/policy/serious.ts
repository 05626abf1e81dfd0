import type { Finding } from '../findings/finding';
import { atLeast } from '../findings/severity';
import { applyIgnores, type IgnoreTarget } from './ignore';
import type { Policy } from './policy';

/** Whether a finding stops a call. `today` is YYYY-MM-DD. */
export function isSeriousUnder(
  { threshold, ignores }: Policy,
  server: IgnoreTarget,
  today: string,
): (finding: Finding) => boolean {
  return (finding) =>
    atLeast(finding.severity, threshold) && applyIgnores([finding], ignores, server, today).groups.length > 0;
}
