import { ruleInfo } from '../catalogue/catalogue';
import type { FindingGroup } from '../catalogue/passages';
import { packageOf } from '../config/package';
import { atLeast } from '../findings/severity';
import { isWhole, keyOf, type Item, type ItemKind, type Listing } from '../listing/item';
import { isSameRelease, releaseIn, releaseItem } from '../listing/release';
import { redactSecrets } from '../redact/redact';
import { isPinnedKind, releasePinOf, type Baseline } from '../trust/baseline';
import { compare, PinIndex, type Change } from '../trust/compare';
import {
  hasModernEra,
  lockedBaseline,
  lockedPin,
  lockKey,
  refusedPin,
  withoutRefused,
  type LockedServer,
  type Lockfile,
} from '../trust/lockfile';
import { contextOf, type ServerAudit, type ServerState, type TeamView } from './audit';
import { offerOf } from './releases';

export interface PinOutcome {
  readonly server: ServerAudit;
  /** It was not listed in full, so its pins stay as they were. */
  readonly kept: boolean;
  readonly accepted: readonly Change[];
  /** The findings that keep their definitions out of the lockfile. */
  readonly refused: readonly FindingGroup[];
}

export function barsPinning({ rules, severity }: FindingGroup): boolean {
  return atLeast(severity, 'high') && rules.some((rule) => !ruleInfo(rule).allowsPinning);
}

function pinServer(server: ServerAudit, listing: Listing, before: Baseline): PinOutcome & { baseline: Baseline } {
  const context = contextOf(server);
  const { mask, launch } = context;
  const refused = server.groups.filter(barsPinning);
  const unitOf = (item: Item): Item | 'config' => (item.kind === 'config' ? 'config' : item);
  const barred = new Set(refused.flatMap(({ items }) => items.map(unitOf)));
  const offer = offerOf(server);
  const release =
    listing.ran && (offer && isSameRelease(releaseIn(offer), listing.ran) ? offer : releaseItem(listing.ran));
  const listed = listing.items
    .filter((item) => !item.viewOnly && isPinnedKind(item.kind, context))
    .concat(release ?? []);
  const pinned = lockedBaseline(withoutRefused(before).pins);
  const changes = compare(pinned, { ...listing, items: listed }, context);
  if (release && !releasePinOf(pinned)) changes.push({ is: 'added', item: release });
  const changeOf = new Map(changes.map((change) => [change.item, change]));
  const index = new PinIndex(pinned.pins, mask);
  const current = [...(launch ? [launch] : []), ...listed].map((item) =>
    barred.has(unitOf(item))
      ? (index.covering(item) ?? changeOf.get(item)?.before ?? refusedPin(item, mask))
      : lockedPin(item, mask),
  );
  // What this listing does not tell about stays as it is.
  const told = new Set<ItemKind>(['config', ...listing.complete]);
  if (server.entry && !packageOf(server.entry.launch)) told.add('release');
  const names = new Set(current.map(keyOf));
  const untold = before.pins.filter(
    (pin) => (pin.era && listing.eras?.includes(pin.era) === false) || (!told.has(pin.kind) && !names.has(keyOf(pin))),
  );
  const pins = [...new Map([...untold, ...current].map((pin) => [pin.kind + pin.digest, pin])).values()];
  const baseline = lockedBaseline(pins, hasModernEra(before) || (listing.eras?.includes('modern') ?? false));
  // Pinning approves for the user too, so what is new to the lockfile is shown as the change that it is to them.
  const own = new Map(server.changes.map((change) => [change.item, change]));
  const accepted = changes
    .filter(({ item }) => !barred.has(unitOf(item)))
    .map((change) => (change.is === 'added' ? own.get(change.item) : undefined) ?? change);
  return { server, kept: false, refused, baseline, accepted };
}

export function lockIdentityOf({ name }: ServerState, team: TeamView): Pick<LockedServer, 'source' | 'name'> {
  return { source: team.lockSource, name: redactSecrets(name) };
}

/** The lockfile with each fully listed server pinned as the audit shows it, less any definition with a high finding. */
export function pinServers(
  before: Lockfile,
  servers: readonly ServerAudit[],
): { lockfile: Map<string, LockedServer>; outcomes: PinOutcome[] } {
  const lockfile = new Map(before);
  const outcomes = servers.map((server): PinOutcome => {
    const { listing, team } = server;
    if (!team || !listing || !isWhole(listing))
      return {
        server,
        kept: true,
        accepted: [],
        refused: server.groups.filter(
          ({ rule, severity }) => rule === 'disallowed-server' || (rule === 'code-changed' && severity === 'high'),
        ),
      };
    const identity = lockIdentityOf(server, team);
    const { baseline, ...outcome } = pinServer(
      server,
      listing,
      before.get(lockKey(identity))?.baseline ?? lockedBaseline([], false),
    );
    lockfile.set(lockKey(identity), { ...identity, baseline });
    return outcome;
  });
  return { lockfile, outcomes };
}
