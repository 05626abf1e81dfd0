import { existsSync } from 'node:fs';
import path from 'node:path';
import type { LockedServer, Lockfile } from '../core/pins/lockfile';
import { redactSecrets } from '../core/redact/redact';
import { locationOf } from '../host/config/discover';
import { isInside } from '../host/paths';
import { LOCKFILE_NAME, POLICY_NAME } from '../host/team';
import type { GuardIdentity } from './store/record';

/** A server may start below its project's root, so the team's files are looked for upwards, as far as the repository. */
export function teamFolderOf(start: string): string {
  for (let folder = start; folder !== path.dirname(folder); folder = path.dirname(folder)) {
    if ([POLICY_NAME, LOCKFILE_NAME, '.git'].some((name) => existsSync(path.join(folder, name)))) return folder;
  }
  return start;
}

/** A guard does not know its config file. Of the entries with its name, it takes those of the nearest project. */
export function lockedEntriesOf(
  { name, folder }: GuardIdentity,
  lockfile: Lockfile,
  lockfilePath: string,
): LockedServer[] {
  const named = [...lockfile.values()].filter((server) => server.name === redactSecrets(name));
  if (named.length < 2) return named;
  const nearness = ({ source }: LockedServer): number => {
    const project = locationOf(path.resolve(path.dirname(lockfilePath), source)).folder;
    return project !== undefined && isInside(project, folder) ? project.length : 0;
  };
  const nearest = Math.max(...named.map(nearness));
  return named.filter((server) => nearness(server) === nearest);
}
