import type { ServerEntry, Transport } from '../config/entry';
import type { Finding, ServerId } from '../findings/finding';
import { atLeast, type Severity } from '../findings/severity';
import type { ListingGap } from '../listing/gap';
import type { Listing } from '../listing/item';
import type { PendingChange } from '../pins/change-finding';
import type { Mask } from '../pins/mask';
import type { ServerPins } from '../pins/pins';
import type { Ignore, IgnoredFinding } from '../policy/ignore';
import type { Policy } from '../policy/policy';

/** The team's policy and lockfile, as they apply to one server. */
export interface TeamView {
  readonly policy: Policy;
  /** The server's source as the policy names it, and as the lockfile does. */
  readonly policySource: string;
  readonly lockSource: string;
  /** `unpinned` where a lockfile should hold this server and does not. */
  readonly locked?: ServerPins | 'unpinned';
  readonly mask: Mask;
}

/** All that is known of a server before it is judged. Its name and source are hostile. */
export interface ServerState {
  readonly id: ServerId;
  readonly name: string;
  /** Where it came from, for display. */
  readonly source: string;
  readonly entry?: ServerEntry;
  /** Absent until it has been listed. */
  readonly listing?: Listing;
  /** This user's own fingerprints. */
  readonly pins?: ServerPins;
  readonly team?: TeamView;
  /** Found elsewhere: by the guard, in traces or in the editor's own list of tools. */
  readonly observed?: readonly Finding[];
  /** Its listing may repeat another server's, so the audit does not judge it: `observed` holds its findings. */
  readonly judgedApart?: boolean;
}

export type Verdict = 'block' | 'unknown' | 'review' | 'ok';

export interface ServerAudit extends ServerState {
  readonly transport: Transport | null;
  readonly tools: number;
  /** Worst first, less those that are ignored. */
  readonly findings: readonly Finding[];
  readonly ignored: readonly IgnoredFinding[];
  readonly changes: readonly PendingChange[];
  readonly verdict: Verdict;
  /** Risk, from 0 to 100. */
  readonly score: number;
}

/** Something that could not be checked. `server` is null where a whole file is at fault. */
export interface Gap extends ListingGap {
  readonly server: string | null;
  readonly source: string;
}

export interface UnusedIgnore {
  readonly ignore: Ignore;
  readonly because: 'it has expired' | 'the definition changed' | 'there is no such finding';
}

/** The one value that every surface shows. */
export interface Audit {
  /** Worst first. */
  readonly servers: readonly ServerAudit[];
  readonly gaps: readonly Gap[];
  readonly unusedIgnores: readonly UnusedIgnore[];
}

export function findingsAtLeast(audit: Audit, threshold: Severity): Finding[] {
  return audit.servers.flatMap((server) => server.findings.filter((finding) => atLeast(finding.severity, threshold)));
}

export function exitCodeOf(audit: Audit, threshold: Severity): 0 | 1 | 2 {
  if (audit.gaps.length > 0) return 2;
  return findingsAtLeast(audit, threshold).length > 0 ? 1 : 0;
}

/** The gaps that belong to no server of the audit: whole files, and entries that could not be read. */
export function strayGaps({ gaps, servers }: Audit): Gap[] {
  const known = new Set(servers.map(({ source, name }) => JSON.stringify([source, name])));
  return gaps.filter(({ source, server }) => !known.has(JSON.stringify([source, server])));
}
