import type { Severity } from '../findings/severity';
import type { Scope } from '../scope/scope';
import type { Ignore } from './ignore';

/** A phrase in which `{}` stands for a word that differs between machines, such as a host name. */
export interface VaryingPhrase {
  readonly server: string;
  readonly text: string;
}

/** What one policy file says of servers and tools, as patterns. */
export interface AccessList {
  readonly source: string;
  /** Absent where every server is allowed. */
  readonly allowed?: readonly string[];
  readonly denied: readonly string[];
  readonly deniedTools: readonly string[];
  /** It came by an option or a variable, which a guard may not have been given. */
  readonly isNamed?: boolean;
}

/** What holds for a project: its `toolvet.json`, under the policies of the organisation. */
export interface Policy {
  /** Findings from this severity up fail a scan, and the guard withholds them. */
  readonly threshold: Severity;
  readonly ignores: readonly Ignore[];
  /** Patterns as in .gitignore, for subfolders whose configs are not checked. */
  readonly exclude: readonly string[];
  /** The servers whose resources are pinned too. */
  readonly pinResources: readonly string[];
  readonly varies: readonly VaryingPhrase[];
  readonly access: readonly AccessList[];
  readonly scope?: Scope;
}

/** One of the files that make up a policy. */
export interface PolicyFile extends Policy {
  readonly source: string;
  readonly statesThreshold?: boolean;
  /** The ignores and varying phrases of the policies under it count. */
  readonly repositoryExceptions?: boolean;
}

export const DEFAULT_POLICY: PolicyFile = {
  source: '',
  access: [],
  threshold: 'high',
  ignores: [],
  exclude: [],
  pinResources: [],
  varies: [],
};
