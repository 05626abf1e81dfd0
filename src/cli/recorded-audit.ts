import path from 'node:path';
import type { Audit, ServerState } from '../core/audit/audit';
import { auditServers } from '../core/audit/audit-servers';
import { messageOf } from '../core/errors';
import type { Listing } from '../core/listing/item';
import type { ServerPins } from '../core/pins/pins';
import { finish } from '../core/steps';
import type { GuardRecord } from '../guard/store/record';
import { allRecords } from '../guard/store/store';
import { isInside } from '../host/paths';
import { loadAcceptedPolicy, loadLockfile, LOCKFILE_NAME } from '../host/team';
import { today } from '../host/today';
import { stateOf } from './scan/run';
import { collectSources } from './scan/sources';

/** What is on record says nothing of what has gone since, so no kind counts as complete. */
function recordedListing({ items }: Pick<ServerPins, 'items'>): Listing {
  return { items: items.filter((item) => item.kind !== 'config'), complete: [], gaps: [] };
}

/** The server as its guard last saw it: the pins, with each withheld definition in the place of the one that it changes. */
function guardedState({ pins, withheld }: GuardRecord): Pick<ServerState, 'pins' | 'listing'> {
  const replaced = new Set(withheld.flatMap(({ item, before }) => [item.digest, before?.digest]));
  return { pins, listing: recordedListing({ items: [...pins.items.filter((pin) => !replaced.has(pin.digest)), ...withheld.map(({ item }) => item)] }) };
}

/** The servers of the current folder, judged from what the guards and the lockfile hold of them. It starts nothing. */
export async function recordedAudit(): Promise<Audit> {
  const folder = process.cwd();
  const lockfilePath = path.join(folder, LOCKFILE_NAME);
  const team = { folder, lockfilePath, lockfile: loadLockfile(lockfilePath), policy: loadAcceptedPolicy(folder).policy };
  const { servers, gaps } = await collectSources({ paths: [], command: [] });
  const records = allRecords();
  const guards = records.filter((record): record is GuardRecord => !(record instanceof Error) && record.pins.kinds.length > 0 && isInside(folder, record.identity.folder));

  const claimed = new Set<GuardRecord | undefined>();
  const configured = servers.map((server): ServerState => {
    const state = stateOf(server, team);
    const guard = guards.find(({ identity }) => identity.name === server.entry?.guard?.name && identity.id === server.entry.guard.id);
    const locked = state.team?.locked;
    claimed.add(guard);
    return { ...state, listing: typeof locked === 'object' ? recordedListing(locked) : undefined, ...(guard && guardedState(guard)) };
  });
  const guardedOnly = guards.filter((guard) => !claimed.has(guard)).map((guard, index) => ({ id: `guard ${index}`, name: guard.identity.name, source: '(guard)', ...guardedState(guard) }));
  const unreadable = records.filter((record) => record instanceof Error).map((error) => ({ server: null, source: '(guard)', reason: messageOf(error) }));
  return finish(auditServers([...configured, ...guardedOnly], { today: today(), gaps: [...gaps, ...unreadable] }));
}
