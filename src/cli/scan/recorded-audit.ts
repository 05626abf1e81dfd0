import { contextOf, type Audit, type Gap, type ServerState } from '../../core/audit/audit';
import { auditServers } from '../../core/audit/audit-servers';
import { gapOf } from '../../core/listing/gap';
import { withoutRefused } from '../../core/trust/lockfile';
import { logAudit } from '../../host/events';
import { isInside, realPath } from '../../host/paths';
import { loadTeam, teamFolderOf } from '../../host/team';
import { today } from '../../host/today';
import { otherRecordedServers, recalled } from '../../host/trust/servers';
import { lockedOnlyServers } from './find-team';
import { collectSources } from './sources';

/** A server of which only the lockfile tells. */
function asLocked(state: ServerState): ServerState {
  const { locked } = contextOf(state);
  if (state.listing || !locked) return state;
  const items = withoutRefused(locked).pins.filter(({ kind }) => kind !== 'config' && kind !== 'release');
  return { ...state, listing: { items, complete: [], gaps: [] } };
}

/**
 * The servers of the current folder, judged from what their records and the lockfile hold. It starts nothing.
 * With `user`, the user-level configs count too, and with `everywhere` the records of every folder.
 */
export async function recordedAudit({ user = false, everywhere = false } = {}): Promise<Audit> {
  const folder = realPath('.');
  const team = loadTeam(process.cwd());
  const { servers, gaps } = await collectSources({ paths: [], command: [], user });
  const configured = servers.map((server) => recalled(server, team, true));
  const others = otherRecordedServers(configured, (server) => everywhere || isInside(folder, server.folder));
  const unreadable: Gap[] = [];
  const recorded = others.servers.flatMap((server) => {
    try {
      return recalled(server, loadTeam(teamFolderOf(server.address?.server.folder ?? folder)));
    } catch (error) {
      unreadable.push({ ...gapOf(error, 'file'), server: server.name, source: server.source });
      return [];
    }
  });
  const known = [...configured, ...recorded];
  const states = [...known, ...lockedOnlyServers(team, known)].map(asLocked);
  return auditServers(states, { today: today(), gaps: [...gaps, ...others.gaps, ...unreadable], separate: everywhere });
}

/** Tells the event log how these servers stand, now that their records, entries or lockfile may have changed. */
export async function logRecorded(servers: readonly Pick<ServerState, 'id'>[]): Promise<void> {
  if (servers.length === 0) return;
  const ids = new Set(servers.map(({ id }) => id));
  const audit = await recordedAudit({ user: true, everywhere: true });
  await logAudit(audit.servers.filter(({ id }) => ids.has(id)));
}
