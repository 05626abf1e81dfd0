import type { Severity } from '../findings/severity';
import type { Scope } from '../scope/scope';
import type { Ignore } from './ignore';

/** A phrase in which `{}` stands for a word that differs between machines, such as a host name. */
export interface VaryingPhrase {
  readonly server: string;
  readonly text: string;
}

/** The content of `toolvet.json`. */
export interface Policy {
  /** Findings from this severity up fail a scan, and the guard withholds them. */
  readonly threshold: Severity;
  readonly ignores: readonly Ignore[];
  /** Patterns as in .gitignore, for subfolders whose configs are not checked. */
  readonly exclude: readonly string[];
  /** The servers whose resources are pinned too. */
  readonly pinResources: readonly string[];
  readonly varies: readonly VaryingPhrase[];
  readonly scope?: Scope;
}

export const DEFAULT_POLICY: Policy = { threshold: 'high', ignores: [], exclude: [], pinResources: [], varies: [] };
