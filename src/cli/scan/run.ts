import { contextOf, type Audit, type ServerState } from '../../core/audit/audit';
import { auditServers } from '../../core/audit/audit-servers';
import { isDeniedOutright } from '../../core/audit/denied';
import { UserError } from '../../core/errors';
import type { Listing } from '../../core/listing/item';
import { observationOf } from '../../core/trust/sighting';
import { logAudit } from '../../host/events';
import { teamViewOf, type Team } from '../../host/team';
import { today } from '../../host/today';
import { now, recordListing } from '../../host/trust/actions';
import { recalled } from '../../host/trust/servers';
import { coversProject, findTeam, lockedOnlyServers, missingConfigGaps, teamOfServer } from './find-team';
import type { FoundServer } from './found-server';
import type { ScanRequest } from './options';
import { withPackagesVetted } from './packages';
import { collectSources, type Sources } from './sources';

type Purpose = 'scan' | 'pin' | 'review';

export interface Scan {
  readonly audit: Audit;
  readonly sources: Sources;
  readonly team: Team;
}

async function listingsOf(
  request: ScanRequest,
  servers: readonly FoundServer[],
): Promise<ReadonlyMap<string, Listing>> {
  if (!servers.some(({ entry }) => entry && !entry.disabled)) return new Map();
  const { listLive } = await import('./live');
  return listLive(request, servers);
}

/** A configured server must be in the lockfile, and has a record. With --lockfile every server must, and none has. */
function stateOf(server: FoundServer, team: Team, isLockOnly: boolean): ServerState {
  if (isLockOnly) return { ...server, address: undefined, team: teamViewOf(team, server, true) };
  return recalled(server, team, server.address !== undefined && !server.entry?.file.isPersonal);
}

/** A scan adds to a record that exists, or that the same launch has in another folder. It begins none afresh. */
async function withListing(
  server: FoundServer,
  team: Team,
  listing: Listing,
  isLockOnly: boolean,
): Promise<ServerState> {
  const state = stateOf(server, team, isLockOnly);
  const followsTwin = state.twin && !contextOf(state).locked;
  if (!state.record?.baseline.seen.length && !followsTwin) {
    const unreadable = state.record ? [] : (state.listing?.gaps ?? []);
    const { items, gaps, ...observation } = observationOf(listing, 'scan', now(), contextOf(state));
    return { ...state, record: undefined, listing: { ...observation, items, gaps: [...gaps, ...unreadable] } };
  }
  // That this terminal lacks a consent or a variable says nothing about the server.
  if (listing.gaps.some(({ kind }) => ['consent', 'input', 'entry'].includes(kind)))
    return { ...state, listing: { items: [], ...state.listing, complete: [], gaps: listing.gaps } };
  await recordListing(state, listing, 'scan');
  return stateOf(server, team, isLockOnly);
}

/** What failed earlier is not this run's gap, and what was listed earlier is not for this run to pin. */
function withoutListing(state: ServerState, purpose: Purpose): ServerState {
  const { record, listing } = state;
  return record && listing && (listing.gaps.length > 0 || purpose === 'pin')
    ? { ...state, listing: { ...listing, gaps: [], complete: [] } }
    : state;
}

/** Finds, lists and judges the servers of a request. Only `pin` may name a lockfile that does not exist yet. */
export async function runScan(request: ScanRequest, purpose: Purpose = 'scan'): Promise<Scan> {
  const found = await collectSources(request);
  const sources = {
    ...found,
    servers: found.servers.filter(({ entry }) => purpose !== 'pin' || !entry?.file.isPersonal),
  };
  const team = findTeam(request, sources);
  const isLockOnly = request.lockfile !== undefined && purpose !== 'pin';
  if (isLockOnly && !team.lockfile) throw new UserError(`There is no lockfile at ${request.lockfile}.`);
  const otherTeams = new Map<string, Team>();
  const teamOf = (server: FoundServer): Team => teamOfServer(server, team, request, otherTeams);
  const allowed = sources.servers
    .filter(({ entry }) => entry && !request.offline)
    .map((server) => ({ ...server, ...stateOf(server, teamOf(server), isLockOnly) }))
    .filter((server) => !isDeniedOutright(server));
  const listings = await listingsOf(request, allowed);
  const states = await Promise.all(
    (await withPackagesVetted(request, sources.servers, team.policy)).map(async (server) => {
      const [listing, own] = [listings.get(server.id), teamOf(server)];
      return listing
        ? withListing(server, own, listing, isLockOnly)
        : withoutListing(stateOf(server, own, isLockOnly), purpose);
    }),
  );
  const gaps = [...sources.gaps, ...(purpose === 'scan' ? missingConfigGaps(team, request, sources) : [])];
  const judgesLockfile = request.offline === true && purpose === 'scan';
  const options = {
    today: today(),
    gaps,
    separate: request.separate,
    isPartial: request.server !== undefined,
    lockIsGate: true,
    judgesLockfile,
  };
  const lockedOnly =
    judgesLockfile && coversProject(team, request) ? lockedOnlyServers(team, states, request.server) : [];
  const audit = auditServers([...states, ...lockedOnly], options);
  await logAudit(audit.servers, () => true);
  return { audit: { ...audit, excluded: sources.excluded }, sources, team };
}
