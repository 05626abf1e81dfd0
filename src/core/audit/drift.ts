import { groupBy } from '../collections';
import { entryItem } from '../config/entry-item';
import type { Finding } from '../findings/finding';
import { atLeast } from '../findings/severity';
import { pendingChange, type PendingChange } from '../trust/change-finding';
import { compare, namesakeKey, PinIndex, type Change } from '../trust/compare';
import { withoutRefused } from '../trust/lockfile';
import { pending } from '../trust/pending';
import { contextOf, type ServerAudit, type ServerState } from './audit';
import { offerOf } from './releases';

/** A finding for a server that should be in the lockfile and is not. */
export function unknownServerFindings({ id, name, entry, team }: ServerState): Finding[] {
  if (team?.locked !== 'unpinned' || entry?.disabled) return [];
  const item = entry ? entryItem(entry) : { kind: 'config' as const, name, definition: {} };
  return [
    {
      rule: 'unknown-server',
      severity: 'high',
      server: id,
      item,
      path: [],
      message: 'The server is not pinned in toolvet.lock.',
    },
  ];
}

export type Drift = Pick<ServerAudit, 'changes' | 'unshared' | 'notPinned'>;

const NO_DRIFT: Drift = { changes: [], unshared: [], notPinned: new Set() };

/** How a server differs from this user's baseline and from the team's. `findings` are those on its definitions. */
export function driftOf(state: ServerState, findings: readonly Finding[]): Drift {
  const { id: server, record, listing, team } = state;
  if (!record && typeof team?.locked !== 'object') return NO_DRIFT;
  const context = contextOf(state);
  const { locked, mask } = context;
  const findingsOn = groupBy(findings, ({ item }) => item);
  const described = (change: Change, against: PendingChange['against'], teamApproved = false): PendingChange =>
    pendingChange(change, findingsOn.get(change.item) ?? [], { server, against, teamApproved });

  const lock = new PinIndex(locked?.pins ?? [], mask);
  const isStillRefused = ({ item }: Change): boolean =>
    lock.covering(item)?.refused === true &&
    findings.some(
      (finding) =>
        atLeast(finding.severity, 'high') &&
        (finding.item === item || (finding.item.kind === 'config' && item.kind === 'config')),
    );
  const againstLock = (): Change[] => {
    if (!locked) return [];
    const baseline = withoutRefused(locked);
    return record
      ? pending({ ...record, baseline }, context)
      : compare(
          baseline,
          { items: (listing?.items ?? []).concat(offerOf(state) ?? []), complete: listing?.complete ?? [] },
          context,
        );
  };
  const differences = groupBy(againstLock(), isStillRefused);
  const notPinned = new Set(differences.get(true)?.map(({ item }) => item));
  const shared = differences.get(false) ?? [];
  if (!record || team?.isLockOnly || record.baseline.seen.length === 0)
    return { changes: shared.map((change) => described(change, 'lockfile')), unshared: [], notPinned };

  const own = pending(record, context);
  const ownKeys = new Set(own.map(({ item }) => namesakeKey(item)));
  const isTeamApproved = ({ is, item }: Change): boolean => {
    const pin = lock.covering(item);
    return (
      locked !== undefined &&
      (is === 'removed' ? lock.namesakesOf(item).length === 0 : pin !== undefined && !pin.refused)
    );
  };
  // An old listing cannot show how the server differs from what a teammate has pinned since.
  const isCurrent = ({ item }: Change): boolean => item.kind === 'config' || !listing?.isOutdated;
  return {
    changes: own.map((change) => described(change, 'pins', isTeamApproved(change))),
    unshared: shared
      .filter((change) => isCurrent(change) && !ownKeys.has(namesakeKey(change.item)))
      .map((change) => described(change, 'lockfile')),
    notPinned,
  };
}
