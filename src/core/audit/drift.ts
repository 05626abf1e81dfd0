import { groupBy } from '../collections';
import { entryItem, launchItem } from '../config/entry-item';
import type { Finding } from '../findings/finding';
import { fingerprintOf, keyOf } from '../listing/item';
import { changeFinding, pendingChange, type PendingChange } from '../pins/change-finding';
import { compare, type Change } from '../pins/compare';
import { snapshotOf, type Snapshot } from '../pins/pins';
import type { ServerState } from './audit';

export function snapshotOfServer({ name, entry, listing, team }: ServerState): Snapshot {
  return snapshotOf(listing, entry && launchItem(entry), team?.policy.pinResources.includes(name));
}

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

/** How a server differs from this user's pins and from the team's. `findings` are those on its definitions. */
export function driftOf(
  state: ServerState,
  findings: readonly Finding[],
): { changes: PendingChange[]; findings: Finding[] } {
  const { id: server, pins, team } = state;
  const locked = team?.locked === 'unpinned' ? undefined : team?.locked;
  if (!pins && !locked) return { changes: [], findings: [] };

  const now = snapshotOfServer(state);
  const own = pins ? compare(pins, now, team?.mask) : [];
  const shared = locked ? compare(locked, now, team?.mask) : [];
  const keysOf = (changes: readonly Change[]): Set<string> => new Set(changes.map((change) => keyOf(change.item)));
  const [ownKeys, sharedKeys] = [keysOf(own), keysOf(shared)];
  const approved = new Set(pins?.items.filter((pin) => pin.approved).map((pin) => pin.digest));
  const findingsOn = groupBy(findings, (finding) => finding.item);

  const drift = { changes: new Array<PendingChange>(), findings: new Array<Finding>() };
  for (const [against, changes] of [
    ['pins', own],
    ['lockfile', shared],
  ] as const) {
    for (const change of changes) {
      const key = keyOf(change.item);
      if (against === 'lockfile' && ownKeys.has(key)) continue;
      const teamApproved = locked !== undefined && !sharedKeys.has(key);
      const pending = pendingChange(change, findingsOn.get(change.item) ?? [], { server, against, teamApproved });
      const finding = changeFinding(pending);
      // This user has nothing left to decide here: only the lockfile is behind.
      const settled =
        against === 'lockfile' && pins && (change.is === 'removed' || approved.has(fingerprintOf(change.item)));
      if (!settled) drift.changes.push(pending);
      drift.findings.push(settled ? { ...finding, severity: 'info' } : finding);
    }
  }
  return drift;
}
