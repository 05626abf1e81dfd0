import { ruleInfo } from '../catalogue/catalogue';
import type { Finding } from '../findings/finding';
import { atLeast } from '../findings/severity';
import type { Item } from '../listing/item';
import { compare, type Change } from '../pins/compare';
import { lockedPins, lockKey, type Lockfile } from '../pins/lockfile';
import { maskedItem } from '../pins/mask';
import { redactSecrets } from '../redact/redact';
import type { ServerAudit } from './audit';
import { snapshotOfServer } from './drift';

export interface PinOutcome {
  readonly server: ServerAudit;
  /** It was not listed in full, so its pins stay as they were. */
  readonly kept: boolean;
  readonly accepted: readonly Change[];
  /** The findings that keep their definitions out of the lockfile. */
  readonly refused: readonly Finding[];
}

/** The lockfile with each fully listed server pinned as the audit shows it, less any definition with a high finding. */
export function pinServers(
  before: Lockfile,
  servers: readonly ServerAudit[],
): { lockfile: Lockfile; outcomes: PinOutcome[] } {
  const lockfile = new Map(before);
  const outcomes = servers.map((server): PinOutcome => {
    const { listing, team } = server;
    if (!team || listing?.gaps.length !== 0) return { server, kept: true, accepted: [], refused: [] };

    const refused = server.findings.filter(
      ({ rule, severity }) => atLeast(severity, 'high') && !ruleInfo(rule).allowsPinning,
    );
    const unitOf = (item: Item): Item | 'config' => (item.kind === 'config' ? 'config' : item);
    const barred = new Set(refused.map((finding) => unitOf(finding.item)));
    const identity = { source: team.lockSource, name: redactSecrets(server.name) };
    const pins = before.get(lockKey(identity))?.pins ?? lockedPins([]);
    const accepted = compare(pins, snapshotOfServer(server), team.mask).filter(({ item }) => !barred.has(unitOf(item)));

    const replaced = new Set(accepted.map((change) => change.before));
    const added = accepted
      .filter((change) => change.is !== 'removed')
      .map((change) => maskedItem(change.item, team.mask));
    lockfile.set(lockKey(identity), {
      ...identity,
      pins: lockedPins([...pins.items.filter((pin) => !replaced.has(pin)), ...added]),
    });
    return { server, kept: false, accepted, refused };
  });
  return { lockfile, outcomes };
}
