import type { Audit, ServerState } from '../../core/audit/audit';
import { auditServers } from '../../core/audit/audit-servers';
import { UserError } from '../../core/errors';
import type { Listing } from '../../core/listing/item';
import { teamViewOf, type Team } from '../../host/team';
import { today } from '../../host/today';
import { findTeam } from './find-team';
import type { FoundServer } from './found-server';
import { listLive } from './live';
import type { ScanRequest } from './options';
import { collectSources, type Sources } from './sources';

export interface Scan {
  readonly audit: Audit;
  readonly sources: Sources;
  readonly team: Team;
}

async function listingsOf(
  request: ScanRequest,
  servers: readonly FoundServer[],
  team: Team,
): Promise<ReadonlyMap<string, Listing>> {
  if (request.offline || !servers.some(({ entry }) => entry && !entry.disabled)) return new Map();
  return listLive(request, servers, team);
}

/** A configured server must be in the lockfile; a saved listing or a typed command only if `allPinned`. */
export function stateOf({ origin, typed, ...state }: FoundServer, team: Team, allPinned = false): ServerState {
  const { name, entry } = state;
  const mustBePinned = allPinned || (entry !== undefined && !typed);
  return {
    ...state,
    team: teamViewOf(team, { name, origin, isUserLevel: entry?.file.level === 'user', mustBePinned }),
  };
}

/** Finds, lists and judges the servers of a request. Only `pin` may name a lockfile that does not exist yet. */
export async function runScan(request: ScanRequest, { createsLockfile = false } = {}): Promise<Scan> {
  const sources = await collectSources(request);
  const team = findTeam(request, sources);
  const namesLockfile = request.lockfile !== undefined;
  if (namesLockfile && !team.lockfile && !createsLockfile)
    throw new UserError(`There is no lockfile at ${request.lockfile}.`);

  const listings = await listingsOf(request, sources.servers, team);
  const states = sources.servers.map((server) => ({
    listing: listings.get(server.id),
    ...stateOf(server, team, namesLockfile),
  }));
  const audit = auditServers(states, { today: today(), gaps: sources.gaps, separate: request.separate });
  return { audit, sources, team };
}
