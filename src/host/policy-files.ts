import { lstatSync } from 'node:fs';
import path from 'node:path';
import { overriddenKeys, parseJsonc } from '../core/config/jsonc';
import { messageOf, UserError } from '../core/errors';
import type { Json } from '../core/json';
import { scopeUnder } from '../core/policy/combine';
import type { PolicyFile } from '../core/policy/policy';
import { readPolicy } from '../core/policy/read';
import { parseScope, type Scope } from '../core/scope/scope';
import { readText } from './files';

const SYSTEM_POLICIES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/Toolvet/policy.json',
  // Any user can make a folder in ProgramData, and can set the variables that name these places.
  win32: String.raw`C:\Program Files\Toolvet\policy.json`,
};
const SYSTEM_POLICY = SYSTEM_POLICIES[process.platform] ?? '/etc/toolvet/policy.json';

const named: string[] = [];

/** An organisation's policy cannot be read, or denies a server. Nothing lifts it. */
export class PolicyRefusal extends UserError {}

/** For `--policy`: it holds for the rest of this process. */
export function namePolicy(file: string): void {
  named.push(path.resolve(file));
}

/** Where an organisation's policies are or may appear. */
export function organisationFiles(): string[] {
  const variable = process.env.TOOLVET_POLICY;
  return [...new Set([SYSTEM_POLICY, ...(variable ? [path.resolve(variable)] : []), ...named])];
}

export function readDocument<Value>(file: string, text: string, read: (root: Json) => Value): Value {
  const { root, error } = parseJsonc(text);
  if (error) throw new UserError(`${file}: ${error.message}`);
  const [repeated] = overriddenKeys(text, ([key = 'servers']) => key === 'servers' || key === 'tools');
  if (repeated)
    throw new UserError(`${file}: "${repeated.key}" stands twice, and one list would be lost. Join the two.`);
  try {
    return read(root);
  } catch (cause) {
    throw cause instanceof UserError ? new UserError(`${file}: ${cause.message}`, { cause }) : cause;
  }
}

/** Throws a PolicyRefusal if one cannot be read. Only the system's may be absent. */
export function loadOrganisation(): readonly PolicyFile[] {
  try {
    return organisationFiles()
      .filter((file) => file !== SYSTEM_POLICY || lstatSync(file, { throwIfNoEntry: false }))
      .map((file) => readDocument(file, readText(file), (root) => readPolicy(root, file)))
      .map((policy) => ({
        ...policy,
        access: policy.access.map((list) => ({ ...list, isNamed: list.source !== SYSTEM_POLICY })),
      }));
  } catch (cause) {
    throw new PolicyRefusal(`Your organisation’s policy cannot be read, so no server may run. ${messageOf(cause)}`, {
      cause,
    });
  }
}

/** The document that `--scope` names. It takes the place of a repository's scope, and of no organisation's. */
export function loadScope(file: string): Scope | undefined {
  return scopeUnder(loadOrganisation(), readDocument(file, readText(file), parseScope));
}
