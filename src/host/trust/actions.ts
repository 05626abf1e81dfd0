import { contextOf, type ServerAudit, type ServerState, type TeamView } from '../../core/audit/audit';
import { auditServers } from '../../core/audit/audit-servers';
import { releaseDenialOf } from '../../core/audit/denied';
import { barsPinning, lockIdentityOf } from '../../core/audit/pin-servers';
import { withRecord } from '../../core/audit/recorded';
import type { Allowance } from '../../core/calls/allowance';
import { groupBy } from '../../core/collections';
import { launchItem } from '../../core/config/entry-item';
import { UserError } from '../../core/errors';
import { EventServer, LogEvent } from '../../core/events/event';
import { recordEvents } from '../../core/events/of-record';
import type { Item, Listing, Source } from '../../core/listing/item';
import { releaseIn } from '../../core/listing/release';
import { changedThings } from '../../core/report/status';
import { approve, approvedBaseline } from '../../core/trust/approve';
import { TrustContext } from '../../core/trust/baseline';
import type { PendingChange } from '../../core/trust/change-finding';
import { PinIndex, type Change } from '../../core/trust/compare';
import {
  lockedBaseline,
  lockedPin,
  lockfileText,
  lockKey,
  readLockfile,
  withoutRefused,
} from '../../core/trust/lockfile';
import { observe } from '../../core/trust/observe';
import type { Answer, RecordAddress, Refusal, TrustRecord } from '../../core/trust/record';
import { allow, dismiss, revoke } from '../../core/trust/refusals';
import { isUpgrade } from '../../core/trust/release-change';
import { observationOf } from '../../core/trust/sighting';
import { releasesOf } from '../../core/trust/withheld';
import { logEvents, logAudit } from '../events';
import { SHARED, updateStore } from '../files';
import { today } from '../today';
import { readRecord, updateRecord } from './store';
import { moveEntry } from './upgrade';

// All the ways in which a surface writes to a server's record.

const STALE = 'This review is out of date, so nothing was approved. Review the changes again.';

export function now(): string {
  return new Date().toISOString();
}

export async function changeRecord(server: ServerState, change: (record: TrustRecord) => TrustRecord): Promise<void> {
  if (server.address) await changeRecordIn(contextOf(server), { ...server, address: server.address }, change);
}

/** Logs what the change comes to. */
export async function changeRecordIn(
  context: TrustContext,
  server: EventServer & { readonly address: RecordAddress },
  change: (record: TrustRecord) => TrustRecord,
): Promise<void> {
  let events: LogEvent[] = [];
  await updateRecord(server.address, context, (before) => {
    const after = change(before);
    events = recordEvents(before, after);
    return after;
  });
  await logEvents(events.map((event) => ({ ...event, server })));
}

/** For a surface that has changed a server's record or entry, and makes no audit afterwards. */
export function logCurrent(server: ServerState): Promise<void> {
  const record = server.address && readRecord(server.address, contextOf(server));
  return logAudit(auditServers([withRecord(server, record)], { today: today() }).servers);
}

/** The first listing is pinned as seen. */
export function recordListing(server: ServerState, listing: Listing, source: Source): Promise<void> {
  const context = contextOf(server);
  const observation = observationOf(listing, source, now(), context);
  return changeRecord(server, (record) => observe(record, observation, context));
}

function approveInLockfile(server: ServerState, team: TeamView, shown: readonly Change[]): Promise<void> {
  const identity = lockIdentityOf(server, team);
  return updateStore(team.lockfilePath, SHARED, (text) => {
    const lockfile = new Map(text === undefined ? [] : readLockfile(text, team.lockfilePath));
    const before = withoutRefused(lockfile.get(lockKey(identity))?.baseline ?? lockedBaseline([], false));
    const baseline = approvedBaseline(before, shown, team.mask, ({ item }) => lockedPin(item, team.mask));
    if (baseline === 'stale') throw new UserError(STALE);
    const index = new PinIndex(baseline.pins, team.mask);
    const refused =
      lockfile
        .get(lockKey(identity))
        ?.baseline.pins.filter((pin) => pin.refused && index.namesakesOf(pin).length === 0) ?? [];
    return lockfileText(
      lockfile.set(lockKey(identity), { ...identity, baseline: { ...baseline, pins: [...baseline.pins, ...refused] } }),
    );
  });
}

/** A lockfile holds whole definitions only, and none with a high finding. */
export function canApprove({ against, item, is }: PendingChange, { groups }: ServerAudit): boolean {
  if (against === 'pins' || is === 'removed') return true;
  const isFlagged = groups.some(
    (group) =>
      barsPinning(group) &&
      group.items.some((held) => held === item || (held.kind === 'config' && item.kind === 'config')),
  );
  return !item.viewOnly && !isFlagged;
}

/** Moves an entry that names an older version. Returns that edit as changes, for the pins that held the entry as it was. */
async function prepareRelease(server: ServerAudit, shown: readonly PendingChange[]): Promise<PendingChange[]> {
  const changes = shown.filter(({ item }) => item.kind === 'release');
  const release = releaseIn(changes[0]?.item);
  const denial = release && releaseDenialOf(server, release);
  if (denial) throw new UserError(`The release cannot be approved. ${denial}`);
  const { launch, locked, mask } = contextOf(server);
  if (!release || !server.entry || !launch || !changes.some(isUpgrade)) return [];
  const item = launchItem(await moveEntry(server.entry, release));
  return changes.flatMap((change) => {
    const baseline = change.against === 'pins' ? server.record?.baseline : locked;
    const before = new PinIndex(baseline?.pins ?? [], mask).covering(launch);
    return before ? { ...change, is: 'changed' as const, item, before } : [];
  });
}

/** Only for changes that a person was shown and agreed to. Each moves the pins that it was shown against. */
export async function approveChanges(server: ServerAudit, shown: readonly PendingChange[]): Promise<void> {
  if (!shown.every((change) => canApprove(change, server)))
    throw new UserError(
      'A definition with a high finding cannot be pinned. Fix it, or ignore the finding with a reason.',
    );
  const byTarget = groupBy([...shown, ...(await prepareRelease(server, shown))], ({ against }) => against);
  const [own, shared] = [byTarget.get('pins'), byTarget.get('lockfile')];
  if (shared && server.team) await approveInLockfile(server, server.team, shared);
  if (own) await approveOwn(server, own);
  if (shared) await logEvents([{ action: 'pinned', server, message: changedThings(shared) }]);
}

export function approveOwn(server: ServerState, shown: readonly Change[]): Promise<void> {
  return changeRecord(server, (record) => {
    const approved = approve(record, shown, contextOf(server).mask, now());
    if (approved === 'stale') throw new UserError(STALE);
    return approved;
  });
}

export function answerRefusal(server: ServerState, refusal: Refusal, answer: Answer): Promise<void> {
  const { rule, tool, subject } = refusal;
  const allowances =
    answer === 'no' ? [] : [{ rule, tool, subject, ...(answer === 'once' && { once: true as const }) }];
  return changeRecord(server, (record) => allow(dismiss(record, refusal), allowances));
}

export function revokeAllowances(server: ServerState, allowances: readonly Allowance[]): Promise<void> {
  return changeRecord(server, (record) => revoke(record, allowances));
}

/** Lets one definition pass in spite of its findings. */
export function releaseDefinition(server: ServerState, item: Item, rules: readonly string[]): Promise<void> {
  return changeRecord(server, (record) => allow(record, releasesOf(item, rules, contextOf(server).mask)));
}
