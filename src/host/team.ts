import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import type { ServerState, TeamView } from '../core/audit/audit';
import { maskOf, PROJECT_FOLDER, type Mask } from '../core/listing/mask';
import { combined, scopeUnder, tighteningPart } from '../core/policy/combine';
import { acceptedPart, type AcceptedPolicy } from '../core/policy/exceptions';
import { DEFAULT_POLICY, type Policy, type PolicyFile } from '../core/policy/policy';
import { readPolicy } from '../core/policy/read';
import { redactSecrets } from '../core/redact/redact';
import { LOCKFILE_NAME, lockKey, readLockfile, type LockedServer, type Lockfile } from '../core/trust/lockfile';
import { locationOf } from './config/discover';
import { exceptionGrant, readGrants } from './consent';
import { readStore } from './files';
import { displayPath, isInside, relativePath } from './paths';
import { loadOrganisation, readDocument } from './policy-files';

export const POLICY_NAME = 'toolvet.json';

/** The two files that a team commits. Either may be absent. */
export interface Team {
  readonly folder: string;
  readonly policy: Policy;
  readonly lockfilePath: string;
  readonly lockfile?: Lockfile;
  /** ISO 8601: when the lockfile was last written here. */
  readonly lockTime?: string;
}

/** Throws a UserError for a policy that cannot be read; its `cause` is a PolicyError where a value is at fault. */
export function loadRepositoryPolicy(folder: string): PolicyFile {
  const file = path.join(folder, POLICY_NAME);
  const text = readStore(file);
  return text === undefined ? DEFAULT_POLICY : readDocument(file, text, readPolicy);
}

/** For the command line, which applies a repository's policy as it is written. */
export function loadPolicy(folder: string): Policy {
  return combined(loadOrganisation(), loadRepositoryPolicy(folder));
}

/** For the editor and the guard: less whatever the repository loosens without this user's acceptance. */
export function loadAcceptedPolicy(folder: string, organisation = loadOrganisation()): AcceptedPolicy {
  const granted = readGrants();
  const { policy, grantedScope, unaccepted } = acceptedPart(
    tighteningPart(loadRepositoryPolicy(folder), organisation),
    (exception) => granted.has(exceptionGrant(path.join(folder, POLICY_NAME), exception)),
  );
  return { unaccepted, policy: combined(organisation, policy), grantedScope: scopeUnder(organisation, grantedScope) };
}

export function loadLockfile(file: string): Lockfile | undefined {
  const text = readStore(file);
  return text === undefined ? undefined : readLockfile(text, file);
}

function maskFor(team: Pick<Team, 'policy' | 'lockfilePath'>, server: string): Mask {
  const phrases = team.policy.varies.filter((phrase) => phrase.server === server).map((phrase) => phrase.text);
  return maskOf(
    phrases,
    new Map([
      [PROJECT_FOLDER, path.dirname(team.lockfilePath)],
      ['${userHome}', homedir()],
    ]),
  );
}

/** A server's source as a team file in `folder` names it. `origin` is an absolute path, or a label where there is no file. */
export function teamSource(folder: string, origin: string, isUserLevel = false): string {
  if (!path.isAbsolute(origin)) return origin;
  return isUserLevel ? displayPath(folder, origin) : relativePath(folder, origin);
}

export function lockfileAt(lockfilePath: string): Pick<Team, 'lockfilePath' | 'lockfile' | 'lockTime'> {
  const lockfile = loadLockfile(lockfilePath);
  return { lockfilePath, lockfile, lockTime: lockfile && statSync(lockfilePath).mtime.toISOString() };
}

/** As it counts for this user. Throws a UserError if either file cannot be read. */
export function loadTeam(folder: string, lockfilePath = path.join(folder, LOCKFILE_NAME)): Team {
  return { folder, policy: loadAcceptedPolicy(folder).policy, ...lockfileAt(lockfilePath) };
}
/** A server may start below its project's root, so the team's files are looked for upwards, as far as the repository. */
export function teamFolderOf(start: string): string {
  for (let folder = start; folder !== path.dirname(folder); folder = path.dirname(folder)) {
    if ([POLICY_NAME, LOCKFILE_NAME, '.git'].some((name) => existsSync(path.join(folder, name)))) return folder;
  }
  return start;
}

/** For a server whose config is not known: of the lockfile's entries with its name, that of the nearest project. */
function nearestLocked({ lockfile, lockfilePath }: Team, name: string, folder: string): LockedServer | undefined {
  const nearness = ({ source }: LockedServer): number => {
    const project = locationOf(path.resolve(path.dirname(lockfilePath), source)).folder;
    return project !== undefined && isInside(project, folder) ? project.length : 0;
  };
  const named = [...(lockfile?.values() ?? [])].filter((server) => server.name === redactSecrets(name));
  return named.sort((a, b) => nearness(b) - nearness(a))[0];
}

export interface TeamMember extends Pick<ServerState, 'name' | 'entry' | 'address'> {
  /** The absolute path of its file, or a label, for a server that has no entry. */
  readonly origin?: string;
}

/** With `mustBePinned`, its absence from an existing lockfile is a finding. */
export function teamViewOf(
  team: Team,
  { name, entry, address, origin = entry?.file.path }: TeamMember,
  mustBePinned = false,
): TeamView {
  const sourceIn = (folder: string): string => teamSource(folder, origin ?? '', entry?.file.level === 'user');
  const lockSource = sourceIn(path.dirname(team.lockfilePath));
  const locked =
    origin === undefined && address
      ? nearestLocked(team, name, address.server.folder)
      : team.lockfile?.get(lockKey({ source: lockSource, name: redactSecrets(name) }));
  let mask: Mask | undefined;
  return {
    policy: team.policy,
    policySource: sourceIn(team.folder),
    lockfilePath: team.lockfilePath,
    lockTime: team.lockTime,
    lockSource: locked?.source ?? lockSource,
    locked: locked?.baseline ?? (team.lockfile && mustBePinned ? 'unpinned' : undefined),
    mask: (text) => (mask ??= maskFor(team, name))(text),
  };
}
