import type { Finding } from '../findings/finding';

/** An editor that got its text longer than this before a scan may well have got it from an older version. */
const RECENT_MS = 10 * 60 * 1000;

/** Two scans in a row got the same description of a tool, and the editor holds one that no scan ever got. */
export interface Disagreement {
  /** When each scan ended; the first is -Infinity if it was in an earlier session. */
  readonly scans: readonly [number, number];
  /** When the editor got its text. Unknown for one that it had from its cache. */
  readonly arrival?: number;
  /** The editor's text has a high finding. */
  readonly isPoisoned: boolean;
}

export type CloakingSeverity = 'high' | 'medium';

/** The editor keeps a server's tools until it restarts, so after an honest upgrade the two differ as well. */
export function cloakingSeverity({
  scans: [first, second],
  arrival,
  isPoisoned,
}: Disagreement): CloakingSeverity | undefined {
  if (arrival !== undefined && arrival > second) return undefined;
  if (isPoisoned || (arrival !== undefined && arrival > first)) return 'high';
  return arrival !== undefined && first - arrival < RECENT_MS ? 'medium' : undefined;
}

export function cloakingFinding(place: Pick<Finding, 'server' | 'item'>, severity: CloakingSeverity): Finding {
  const doubt = severity === 'high' ? '' : ', unless it has an older version: restart the server in VS Code to tell';
  return {
    ...place,
    rule: 'cloaking',
    severity,
    path: ['description'],
    message: `The server gave VS Code another description than it gave two scans${doubt}.`,
  };
}
