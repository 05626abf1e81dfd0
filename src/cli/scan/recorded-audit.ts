import path from 'node:path';
import type { Audit, ServerState } from '../../core/audit/audit';
import { auditServers } from '../../core/audit/audit-servers';
import { messageOf } from '../../core/errors';
import type { Listing } from '../../core/listing/item';
import { lockKey } from '../../core/pins/lockfile';
import type { ServerPins } from '../../core/pins/pins';
import type { GuardIdentity, GuardRecord } from '../../guard/store/record';
import { allRecords, recordFile } from '../../guard/store/store';
import { isInside } from '../../host/paths';
import { loadAcceptedPolicy, loadLockfile, LOCKFILE_NAME } from '../../host/team';
import { today } from '../../host/today';
import { stateOf } from './run';
import { collectSources } from './sources';

const GUARD_SOURCE = '(guard)';

/** What is on record says nothing of what has gone since, so no kind counts as complete. */
function recordedListing({ items }: Pick<ServerPins, 'items'>): Listing {
  return { items: items.filter((item) => item.kind !== 'config'), complete: [], gaps: [] };
}

/** The server as its guard last saw it: the pins, with each withheld definition in the place of the one that it changes. */
function guardedState({ pins, withheld }: GuardRecord): Pick<ServerState, 'pins' | 'listing'> {
  const replaced = new Set(withheld.flatMap(({ item, before }) => [item.digest, before?.digest]));
  return {
    pins,
    listing: recordedListing({
      items: [...pins.items.filter((pin) => !replaced.has(pin.digest)), ...withheld.map(({ item }) => item)],
    }),
  };
}

/** The guard of `identity` belongs to this server: its entry is wrapped by it, or another client starts it under that name. */
export function isGuardOf({ name, entry }: ServerState, identity: GuardIdentity): boolean {
  return identity.name === (entry?.guard?.name ?? name) && (!entry?.guard || identity.id === entry.guard.id);
}

/**
 * The servers of the current folder, judged from what the guards and the lockfile hold of them. It starts nothing.
 * With `user`, the user-level configs and the guards of every folder count too.
 */
export async function recordedAudit({ user = false } = {}): Promise<Audit> {
  const folder = process.cwd();
  const lockfilePath = path.join(folder, LOCKFILE_NAME);
  const team = {
    folder,
    lockfilePath,
    lockfile: loadLockfile(lockfilePath),
    policy: loadAcceptedPolicy(folder).policy,
  };
  const { servers, gaps } = await collectSources({ paths: [], command: [], user });
  const configured = servers.map((server) => stateOf(server, team));
  const sources = new Set(configured.map(({ name, team: view }) => lockKey({ name, source: view?.lockSource ?? '' })));
  const lockedOnly = [...(team.lockfile?.values() ?? [])]
    .filter((locked) => !sources.has(lockKey(locked)))
    .map(({ name, source }) => stateOf({ id: lockKey({ name, source }), name, source, origin: source }, team));

  const records = allRecords();
  const guards = records.filter(
    (record): record is GuardRecord => !(record instanceof Error) && (user || isInside(folder, record.identity.folder)),
  );
  const declared = [...configured, ...lockedOnly];
  const known = declared.map((state) => {
    const guard = guards.find(({ identity, pins }) => pins.kinds.length > 0 && isGuardOf(state, identity));
    const locked = state.team?.locked;
    return {
      ...state,
      listing: typeof locked === 'object' ? recordedListing(locked) : undefined,
      ...(guard && guardedState(guard)),
    };
  });
  const guardedOnly = guards
    .filter(({ identity, pins }) => pins.kinds.length > 0 && !declared.some((state) => isGuardOf(state, identity)))
    .map((guard) => ({
      id: recordFile(guard.identity),
      name: guard.identity.name,
      source: GUARD_SOURCE,
      ...guardedState(guard),
    }));
  const unreadable = records
    .filter((record) => record instanceof Error)
    .map((error) => ({ kind: 'file' as const, server: null, source: GUARD_SOURCE, reason: messageOf(error) }));
  return auditServers([...known, ...guardedOnly], { today: today(), gaps: [...gaps, ...unreadable] });
}
