import type { RuleInfo } from '../findings/rule';
import type { Severity } from '../findings/severity';
import type { Json } from '../json';
import type { Scope } from '../scope/scope';
import type { Field } from '../text/fields';
import type { Reading } from '../text/reading';
import type { Span } from '../text/span';
import type { PathMention } from './path-mentions';

/** What a path leads to on this computer. */
export interface FileFacts {
  /** With links followed. */
  readonly path: string;
  readonly isPrivateKey: boolean;
}

export interface Surroundings {
  readonly scope?: Scope;
  /** Absent where the server's disk is not ours. */
  readonly lookUp?: (path: string) => readonly FileFacts[];
  /** The arguments come from a trace, so a redaction marker stands for the secret that was there. */
  readonly isRedacted?: boolean;
}

/** One key or string of a call's arguments. */
export interface Argument {
  readonly field: Field;
  /** The nearest key above it. It can only tip a doubtful case: a server names its parameters as it likes. */
  readonly key: string;
  /** As it was sent, then whatever it decodes to. */
  readonly readings: readonly Reading[];
  readonly paths: readonly PathMention[];
}

export interface CallHit {
  readonly field: Field;
  readonly reading?: Reading;
  /** In `reading`. */
  readonly span?: Span;
  readonly severity: Severity;
  /** One sentence in our own words, which a model may read. */
  readonly message: string;
}

export interface CallRule extends RuleInfo {
  check(args: readonly Argument[], surroundings: Surroundings): CallHit[];
  /** Arguments that it finds to be high, medium and harmless. */
  readonly refuses: readonly Json[];
  readonly reports: readonly Json[];
  readonly allows: readonly Json[];
}
