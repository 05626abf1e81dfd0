import { contextOf, type Gap, type ServerState, type TeamView } from '../../core/audit/audit';
import { withRecord } from '../../core/audit/recorded';
import type { ConfigFile, ServerEntry } from '../../core/config/entry';
import { UserError } from '../../core/errors';
import { gapOf } from '../../core/listing/gap';
import { failedListing } from '../../core/listing/item';
import { lockedBaseline } from '../../core/trust/lockfile';
import type { RecordAddress } from '../../core/trust/record';
import { locationOf } from '../config/discover';
import { loadConfig } from '../config/load';
import { displayPath } from '../paths';
import { lockfileAt, teamViewOf, type Team, type TeamMember } from '../team';
import { addressOfEntry } from './identity';
import { allRecords, readRecord } from './store';
import { twinBaseline } from './twins';

/** The source of a server that has a record and no known config. */
export const NO_CONFIG = '(no config)';

export function entryState(entry: ServerEntry, config: ConfigFile, source: string): ServerState {
  return { id: entry.id, name: entry.name, source, entry, address: addressOfEntry(entry, config) };
}

export function unconfiguredState(address: RecordAddress, source = NO_CONFIG): ServerState {
  return { id: address.key, name: address.server.name, source, address };
}

/** The view of a guard that passes only what `lockfile` pins. */
export function lockOnlyView(team: Team, server: TeamMember, lockfile: string): TeamView {
  const named = { ...team, ...lockfileAt(lockfile) };
  if (!named.lockfile) throw new UserError(`There is no lockfile at ${lockfile}.`);
  const views = [teamViewOf(named, server), teamViewOf(named, { name: server.name, address: server.address })];
  const view = views.find(({ locked }) => locked) ?? { ...teamViewOf(named, server), locked: lockedBaseline([]) };
  return { ...view, isLockOnly: true };
}

/** The server with its team's view of it and all that is on record. A record that cannot be read is its gap. */
export function recalled(server: ServerState & TeamMember, team: Team | undefined, mustBePinned = false): ServerState {
  const state = { ...server, team: team && teamViewOf(team, server, mustBePinned) };
  if (!state.address || state.entry?.disabled) return state;
  try {
    const record = readRecord(state.address, contextOf(state));
    const isGuarded = state.entry?.guard
      ? state.entry.guard.lockfile !== undefined
      : record?.listed?.source === 'guard';
    const lockfile = isGuarded ? record?.guard?.lockfile : undefined;
    if (!record?.baseline.seen.length) state.twin = twinBaseline(state.address);
    return withRecord(team && lockfile ? { ...state, team: lockOnlyView(team, server, lockfile) } : state, record);
  } catch (error) {
    return { ...state, listing: failedListing(gapOf(error, 'file')) };
  }
}

/** The entry that a record was made for, if it is still there. */
function stateFor(address: RecordAddress): ServerState | undefined {
  const { name, config: file, folder } = address.server;
  if (file === undefined) return unconfiguredState(address);
  const config = loadConfig(locationOf(file, folder));
  const entry = config.servers.find((candidate) => candidate.name === name);
  return entry && entryState(entry, config, displayPath(process.cwd(), file));
}

/** The servers that have a record, are wanted, and are not among `known`. */
export function otherRecordedServers(
  known: readonly ServerState[],
  isWanted: (server: RecordAddress['server']) => boolean,
): { readonly servers: ServerState[]; readonly gaps: Gap[] } {
  const keysOf = (states: readonly ServerState[]): Set<string> =>
    new Set(states.flatMap(({ address }) => (address ? [address.key, ...address.aliases] : [])));
  const [taken, records] = [keysOf(known), allRecords()];
  const found = records.flatMap((address) =>
    address instanceof Error || taken.has(address.key) || !isWanted(address.server) ? [] : (stateFor(address) ?? []),
  );
  const absorbed = keysOf(found.filter(({ entry }) => entry));
  const said = new Set(known.flatMap(({ listing }) => listing?.gaps.map(({ reason }) => reason) ?? []));
  return {
    servers: found.filter(({ entry, id }) => entry ?? !absorbed.has(id)),
    gaps: records.flatMap((error) =>
      error instanceof Error && !said.has(error.message)
        ? { ...gapOf(error, 'file'), server: null, source: NO_CONFIG }
        : [],
    ),
  };
}
