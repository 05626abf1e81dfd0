import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Gap, ServerState } from '../../core/audit/audit';
import { redactSecrets } from '../../core/redact/redact';
import { LOCKFILE_NAME, lockKey } from '../../core/trust/lockfile';
import { isInside, relativePath } from '../../host/paths';
import { isMissingFile } from '../../host/pin';
import { loadPolicy, lockfileAt, POLICY_NAME, teamFolderOf, teamViewOf, type Team } from '../../host/team';
import { recalled } from '../../host/trust/servers';
import type { FoundServer } from './found-server';
import type { ScanRequest } from './options';
import { isFolder, type Sources } from './sources';

function hasTeamFile(folder: string): boolean {
  return [POLICY_NAME, LOCKFILE_NAME].some((name) => existsSync(path.join(folder, name)));
}

/** The current folder, unless the one PATH names another project. */
function teamFolder({ paths }: ScanRequest, { configs }: Sources): string {
  const [named] = paths;
  if (named === undefined || paths.length > 1) return process.cwd();
  const project = isFolder(named)
    ? path.resolve(named)
    : configs.find(({ location }) => location.path === path.resolve(named))?.location.folder;
  if (project === undefined) return process.cwd();
  return hasTeamFile(project) || !isInside(process.cwd(), project) ? project : process.cwd();
}

/** The command line applies a policy as it is written. */
function teamIn(folder: string, lockfile = path.join(folder, LOCKFILE_NAME)): Team {
  return { folder, policy: loadPolicy(folder), ...lockfileAt(path.resolve(lockfile)) };
}

export function findTeam(request: ScanRequest, sources: Sources): Team {
  return teamIn(teamFolder(request, sources), request.lockfile);
}

/** A project with a lockfile of its own is checked against it, wherever the scan began, unless the scan's holds it too. */
export function teamOfServer(server: FoundServer, team: Team, request: ScanRequest, others: Map<string, Team>): Team {
  const { folder, level } = server.entry?.file ?? {};
  if (request.lockfile !== undefined || level !== 'project' || folder === undefined) return team;
  const own = teamFolderOf(folder);
  if (own === team.folder || !existsSync(path.join(own, LOCKFILE_NAME)) || teamViewOf(team, server).locked) return team;
  // Otherwise a pull request could bring a subfolder that pins, and ignores, its own servers.
  if (team.lockfile && isInside(team.folder, folder)) return team;
  if (!others.has(own)) others.set(own, teamIn(own));
  return others.get(own) ?? team;
}

/** Whether the scan is of the whole project that the lockfile is for. */
export function coversProject({ lockfilePath }: Team, { paths, command }: ScanRequest): boolean {
  return (
    paths.length + command.length === 0 || paths.some((named) => path.resolve(named) === path.dirname(lockfilePath))
  );
}

/** The servers that the lockfile holds and `known` does not, of those `named`. */
export function lockedOnlyServers(team: Team, known: readonly ServerState[], named?: readonly string[]): ServerState[] {
  const keys = new Set(
    known.flatMap(({ name, team: view }) =>
      view?.lockfilePath === team.lockfilePath ? lockKey({ name: redactSecrets(name), source: view.lockSource }) : [],
    ),
  );
  return [...(team.lockfile?.values() ?? [])]
    .filter((locked) => !keys.has(lockKey(locked)) && (named?.includes(locked.name) ?? true))
    .map(({ name, source }) => recalled({ id: lockKey({ name, source }), name, source, origin: source }, team));
}

/** A pinned config that is no longer there may only have moved to where its client still finds it. */
export function missingConfigGaps(team: Team, request: ScanRequest, { lockfiles }: Sources): Gap[] {
  const reason =
    'It is pinned in toolvet.lock, but its file is gone. Put the file back, or run "toolvet pin" to drop it.';
  const gapsOf = ({ lockfile, lockfilePath }: Pick<Team, 'lockfile' | 'lockfilePath'>): Gap[] => {
    const folder = path.dirname(lockfilePath);
    const above = folder === path.dirname(team.lockfilePath) ? '' : `${relativePath(team.folder, folder)}/`;
    return [...(lockfile?.values() ?? [])]
      .filter(({ source, name }) => (request.server?.includes(name) ?? true) && isMissingFile(folder, source))
      .map(({ source, name }) => ({ kind: 'file', server: name, source: above + source, reason }));
  };
  // As in `teamOfServer`, the scan's own lockfile answers for all below it.
  if (!team.lockfile) return lockfiles.map(lockfileAt).flatMap(gapsOf);
  return coversProject(team, request) ? gapsOf(team) : [];
}
