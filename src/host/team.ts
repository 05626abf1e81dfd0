import { homedir } from 'node:os';
import path from 'node:path';
import type { TeamView } from '../core/audit/audit';
import { parseJsonc } from '../core/config/jsonc';
import { UserError } from '../core/errors';
import type { Json } from '../core/json';
import { lockKey, readLockfile, type Lockfile } from '../core/pins/lockfile';
import { maskOf, type Mask } from '../core/pins/mask';
import { acceptedPart, type AcceptedPolicy } from '../core/policy/exceptions';
import { DEFAULT_POLICY, type Policy } from '../core/policy/policy';
import { readPolicy } from '../core/policy/read';
import { redactSecrets } from '../core/redact/redact';
import { parseScope, type Scope } from '../core/scope/scope';
import { exceptionGrant, readGrants } from './consent';
import { readStore, readText } from './files';
import { displayPath, relativePath } from './paths';

export const POLICY_NAME = 'toolvet.json';
export const LOCKFILE_NAME = 'toolvet.lock';

/** The two files that a team commits. Either may be absent. */
export interface Team {
  readonly folder: string;
  readonly policy: Policy;
  readonly lockfilePath: string;
  readonly lockfile?: Lockfile;
}

function readDocument<Value>(file: string, text: string, read: (root: Json) => Value): Value {
  const { root, error } = parseJsonc(text);
  if (error) throw new UserError(`${file}: ${error.message}`);
  try {
    return read(root);
  } catch (cause) {
    throw cause instanceof UserError ? new UserError(`${file}: ${cause.message}`, { cause }) : cause;
  }
}

/** Throws a UserError for a policy that cannot be read; its `cause` is a PolicyError where a value is at fault. */
export function loadPolicy(folder: string): Policy {
  const file = path.join(folder, POLICY_NAME);
  const text = readStore(file);
  return text === undefined ? DEFAULT_POLICY : readDocument(file, text, readPolicy);
}

/** The document that `--scope` names. */
export function loadScope(file: string): Scope {
  return readDocument(file, readText(file), parseScope);
}

/** For the editor and the guard: the policy less whatever loosens a default without this user's acceptance. */
export function loadAcceptedPolicy(folder: string): AcceptedPolicy {
  const granted = readGrants();
  return acceptedPart(loadPolicy(folder), (exception) =>
    granted.has(exceptionGrant(path.join(folder, POLICY_NAME), exception)),
  );
}

export function loadLockfile(file: string): Lockfile | undefined {
  const text = readStore(file);
  return text === undefined ? undefined : readLockfile(text, file);
}

export function maskFor(team: Pick<Team, 'policy' | 'lockfilePath'>, server: string): Mask {
  const phrases = team.policy.varies.filter((phrase) => phrase.server === server).map((phrase) => phrase.text);
  return maskOf(
    phrases,
    new Map([
      ['${workspaceFolder}', path.dirname(team.lockfilePath)],
      ['${userHome}', homedir()],
    ]),
  );
}

/** A server's source as a team file in `folder` names it. `origin` is an absolute path, or a label where there is no file. */
export function teamSource(folder: string, origin: string, isUserLevel = false): string {
  if (!path.isAbsolute(origin)) return origin;
  return isUserLevel ? displayPath(folder, origin) : relativePath(folder, origin);
}

export interface TeamMember {
  readonly name: string;
  readonly origin: string;
  readonly isUserLevel?: boolean;
  /** Whether its absence from an existing lockfile is a finding. */
  readonly mustBePinned: boolean;
}

export function teamViewOf(team: Team, { name, origin, isUserLevel, mustBePinned }: TeamMember): TeamView {
  const lockSource = teamSource(path.dirname(team.lockfilePath), origin, isUserLevel);
  const pins = team.lockfile?.get(lockKey({ source: lockSource, name: redactSecrets(name) }))?.pins;
  let mask: Mask | undefined;
  return {
    policy: team.policy,
    policySource: teamSource(team.folder, origin, isUserLevel),
    lockSource,
    locked: pins ?? (team.lockfile && mustBePinned ? 'unpinned' : undefined),
    mask: (text) => (mask ??= maskFor(team, name))(text),
  };
}
