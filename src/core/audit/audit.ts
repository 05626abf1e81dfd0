import { ruleInfo } from '../catalogue/catalogue';
import type { FindingGroup } from '../catalogue/passages';
import type { ServerEntry, Transport } from '../config/entry';
import { launchItem } from '../config/entry-item';
import type { Finding, ServerId, Tally } from '../findings/finding';
import { atLeast, type Severity } from '../findings/severity';
import { gapAdvice, type ListingGap } from '../listing/gap';
import type { Item, Listing } from '../listing/item';
import { NO_MASK, type Mask } from '../listing/mask';
import type { Ignore, IgnoredGroup, IgnoreTarget } from '../policy/ignore';
import type { Policy } from '../policy/policy';
import type { Baseline, TrustContext } from '../trust/baseline';
import type { PendingChange } from '../trust/change-finding';
import type { GuardMode, RecordAddress, TrustRecord } from '../trust/record';
import type { Withheld } from '../trust/withheld';

/** The team's policy and lockfile, as they apply to one server. */
export interface TeamView {
  readonly policy: Policy;
  /** The server's source as the policy names it, and as the lockfile does. */
  readonly policySource: string;
  readonly lockSource: string;
  /** `unpinned` where a lockfile should hold this server and does not. */
  readonly locked?: Baseline | 'unpinned';
  readonly lockfilePath: string;
  /** ISO 8601: when the lockfile was last written here, by `pin` or by a pull. */
  readonly lockTime?: string;
  /** The lockfile takes the place of the user's own baseline. */
  readonly isLockOnly?: boolean;
  readonly mask: Mask;
}

/** Traced requests that were stopped for their definition or by the policy, and so have no finding of their own. */
export interface TracedRefusal {
  /** The tool, or else the method. Hostile, as are the rules. */
  readonly name: string;
  readonly rules: readonly string[];
  readonly tallies: readonly Tally[];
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
  /** What this user knows and has decided of it. */
  readonly record?: TrustRecord;
  /** Where that is kept, for a server that can have a record. */
  readonly address?: RecordAddress;
  readonly team?: TeamView;
  /** For a server with no pins yet: those of the same launch in another folder. */
  readonly twin?: Baseline;
  /** Found in its traces. */
  readonly observed?: readonly Finding[];
  readonly refusals?: readonly TracedRefusal[];
  /** The guard that wrote those. */
  readonly tracedBy?: GuardMode;
}

export type Verdict = 'block' | 'unknown' | 'review' | 'ok';

export interface ServerAudit extends ServerState {
  readonly transport: Transport | null;
  readonly tools: number;
  /** Worst first, less those that are ignored. */
  readonly findings: readonly Finding[];
  /** The same as a person counts them: one for each passage, and one for each edit that changes share. */
  readonly groups: readonly FindingGroup[];
  readonly ignored: readonly IgnoredGroup[];
  /** What waits for this user's approval. */
  readonly changes: readonly PendingChange[];
  /** What this user trusts and the lockfile does not hold. */
  readonly unshared: readonly PendingChange[];
  /** What `pin` left out of the lockfile for its findings. */
  readonly notPinned: ReadonlySet<Item>;
  /** What a guard keeps from its client, and the hook asks about. */
  readonly withheld: ReadonlyMap<Item, Withheld>;
  readonly verdict: Verdict;
  /** Risk, from 0 to 100. */
  readonly score: number;
}

/** Something that could not be checked. `server` is null where a whole file is at fault. */
export interface Gap extends ListingGap {
  readonly server: string | null;
  readonly source: string;
}

/** What could not be checked, why, and what to do about it. Hostile text. */
export function describeGap(gap: Gap): string {
  return [`${gap.server ?? gap.source}: ${gap.reason}`, gapAdvice(gap)].filter(Boolean).join(' ');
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
  /** The configs that the policy keeps from being checked. */
  readonly excluded?: readonly string[];
}

export function findingsAtLeast(audit: Audit, threshold: Severity): FindingGroup[] {
  const fails = ({ rule, severity }: FindingGroup): boolean =>
    atLeast(severity, threshold) || (severity === 'high' && ruleInfo(rule).isDenial === true);
  return audit.servers.flatMap((server) => server.groups.filter(fails));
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

export interface AuditOptions {
  /** YYYY-MM-DD, for ignores that expire. */
  readonly today: string;
  /** Gaps that belong to no listing, such as a config that could not be read. */
  readonly gaps?: readonly Gap[];
  /** Judge the servers of each source alone, as for a catalogue. */
  readonly separate?: boolean;
  /** Neighbours for the rules that compare servers. They are not judged themselves. */
  readonly known?: readonly ServerState[];
  /** Saved listings, each judged beside the servers without being their neighbour. */
  readonly alone?: readonly ServerState[];
  /** Only some servers of the configs were asked for. */
  readonly isPartial?: boolean;
  /** As in CI, whatever the lockfile does not hold fails, although this user trusts it. */
  readonly lockIsGate?: boolean;
  /** The lockfile's own definitions are judged too, since nothing is listed. */
  readonly judgesLockfile?: boolean;
}

/** How a server is compared with its pins, and known to its ignores. */
export function contextOf({ name, entry, team, twin }: ServerState): TrustContext & IgnoreTarget {
  return {
    name,
    source: team?.policySource,
    mask: team?.mask ?? NO_MASK,
    pinsResources: team?.policy.pinResources.includes(name),
    locked: team?.locked === 'unpinned' ? undefined : team?.locked,
    launch: entry && launchOfEntry(entry),
    twin,
  };
}

const launches = new WeakMap<ServerEntry, Item>();

function launchOfEntry(entry: ServerEntry): Item {
  let launch = launches.get(entry);
  if (!launch) launches.set(entry, (launch = launchItem(entry)));
  return launch;
}
