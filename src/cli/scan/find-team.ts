import { existsSync } from 'node:fs';
import path from 'node:path';
import { isInside } from '../../host/paths';
import { loadLockfile, loadPolicy, LOCKFILE_NAME, POLICY_NAME, type Team } from '../../host/team';
import type { ScanRequest } from './options';
import { isFolder, type Sources } from './sources';

/** The current folder, unless the one PATH names another project. */
function teamFolder({ paths }: ScanRequest, { configs }: Sources): string {
  const [named] = paths;
  if (named === undefined || paths.length > 1) return process.cwd();
  const project = isFolder(named)
    ? path.resolve(named)
    : configs.find(({ location }) => location.path === path.resolve(named))?.location.folder;
  if (project === undefined) return process.cwd();
  const hasTeamFile = [POLICY_NAME, LOCKFILE_NAME].some((name) => existsSync(path.join(project, name)));
  return hasTeamFile || !isInside(process.cwd(), project) ? project : process.cwd();
}

export function findTeam(request: ScanRequest, sources: Sources): Team {
  const folder = teamFolder(request, sources);
  const lockfilePath = path.resolve(request.lockfile ?? path.join(folder, LOCKFILE_NAME));
  return { folder, policy: loadPolicy(folder), lockfilePath, lockfile: loadLockfile(lockfilePath) };
}
