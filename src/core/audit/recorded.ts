import { RULES } from '../catalogue/catalogue';
import type { Finding, ServerId } from '../findings/finding';
import { fingerprintOf, type Item } from '../listing/item';
import { isSameRelease, releaseIn } from '../listing/release';
import { inspect } from '../rules/inspect';
import { pendingChange, type PendingChange } from '../trust/change-finding';
import { compare, type Change } from '../trust/compare';
import { offered } from '../trust/pending';
import { sinceOf, type Observation, type PastChange, type Sighting, type TrustRecord } from '../trust/record';
import { contextOf, type ServerState } from './audit';
import { offerOf, pinnedReleaseOf } from './releases';

const OUTDATED = {
  byEntry: 'The entry changed after the server was listed. Rescan it.',
  byEditor: 'VS Code now has other tools from it than the last scan got. Rescan it.',
  byRelease: 'Another release was approved after the server was listed. Rescan it.',
  byLockfile: 'toolvet.lock changed after the server was listed. Rescan it.',
};

/** A listing says nothing about another launch, a later start, or what a teammate has pinned since. */
function whyOutdated(state: ServerState, listed: Observation, items: readonly Item[]): string | undefined {
  const context = contextOf(state);
  const { launch, locked } = context;
  if (launch && listed.launch !== undefined && listed.launch !== fingerprintOf(launch)) return OUTDATED.byEntry;
  if (listed.source === 'scan' && items.some((item) => item.viewOnly && sinceOf(item) > listed.time))
    return OUTDATED.byEditor;
  const pinned = pinnedReleaseOf(state);
  if (listed.ran && isSameRelease(pinned, releaseIn(offerOf(state))) && !isSameRelease(pinned, listed.ran))
    return OUTDATED.byRelease;
  const isLockNewer = locked && (state.team?.lockTime ?? '') > listed.time;
  return isLockNewer && compare(locked, listed, { ...context, launch: undefined }).length > 0
    ? OUTDATED.byLockfile
    : undefined;
}

/** The server as its record shows it. */
export function withRecord(state: ServerState, record: TrustRecord | undefined): ServerState {
  if (!record) return state;
  const { listed } = record;
  const items = offered(record, contextOf(state).mask);
  if (!listed)
    return {
      ...state,
      record,
      listing: items.length > 0 ? { source: 'editor', items, complete: [], gaps: [] } : undefined,
    };
  const reason = whyOutdated({ ...state, record }, listed, items);
  return {
    ...state,
    record,
    listing: { ...listed, items, ...(reason && { isOutdated: true, gaps: [{ kind: 'outdated', reason }] }) },
  };
}

/** What the rules found in a definition before its secrets were redacted. */
export function hiddenFindingsOf(server: ServerId, items: readonly Item[] = []): Finding[] {
  return items.flatMap((item) =>
    ((item as Partial<Sighting>).hidden ?? []).flatMap((finding) => {
      const rule = RULES.find(({ id }) => id === finding.rule)?.id;
      return rule ? { ...finding, rule, server, item } : [];
    }),
  );
}

/** A change of the history, with the findings that it brought. */
export function pastAsChange({ id: server, name }: ServerState, { is, item, before }: PastChange): PendingChange {
  const change: Change = before && is !== 'added' ? { is, item, before } : { is: 'added', item };
  return pendingChange(change, inspect([{ id: server, name, items: [item] }]), {
    server,
    against: 'pins',
    teamApproved: false,
  });
}
