import type { Finding, ServerId } from '../findings/finding';
import type { RuleId, RuleInfo } from '../findings/rule';
import type { Severity } from '../findings/severity';
import type { JsonObject } from '../json';
import type { Item } from '../listing/item';
import type { Field } from '../text/fields';
import type { Passage } from '../text/passages';
import type { Pattern } from '../text/patterns';
import type { Reading } from '../text/reading';
import type { Sentence } from '../text/sentences';
import type { Span } from '../text/span';
import type { Match } from '../text/term';
import type { Context } from './context';

/** A server, as the rules see it. */
export interface Subject {
  readonly id: ServerId;
  readonly name: string;
  readonly items: readonly Item[];
  /** The names of its other tools, where `items` are only some of them. */
  readonly siblings?: readonly string[];
  /** The tools that its config lets the agent call without asking. */
  readonly autoApproved?: 'all' | readonly string[];
}

/** What a rule saw in one string. */
export interface Hit {
  readonly span: Span;
  readonly severity: Severity;
  /** One plain sentence, without the payload. */
  readonly message: string;
  readonly decoded?: string;
}

/** Where a signature's wording was found. */
export interface MatchContext {
  readonly match: Match;
  readonly sentence: Sentence;
  /** The sentence's place in the passage. */
  readonly index: number;
  readonly passage: Passage;
  readonly field: Field;
  readonly context: Context;
}

export interface RuleHit extends Hit {
  readonly rule: RuleId;
}

/** Wording that gives an attack away. */
export interface Signature {
  readonly wording: Pattern;
  /** Fixed, or judged from the surroundings: `undefined` where they make the wording innocent. */
  readonly severity: Severity | ((at: MatchContext) => Severity | undefined);
  readonly message: string;
}

/**
 * A tool's description, a whole tool, or the tools of several servers by server name. In an example to flag, `«»`
 * marks the span expected.
 */
export type Example =
  string | { readonly tool: JsonObject } | { readonly servers: Readonly<Record<string, readonly JsonObject[]>> };

/** What a rule looks for in single strings. */
export interface Checks {
  readonly id: RuleId;
  /** Sought in every sentence of every reading. */
  readonly signatures?: readonly Signature[];
  /**
   * Checks one reading of a string. Spans are in the reading; the engine maps them back. `undefined` says that the words
   * alone rule out a hit, so that the same string need not be read again elsewhere.
   */
  checkPassage?(passage: Passage, field: Field, context: Context): readonly Hit[] | undefined;
  /** The `Trait` bits of which a string needs one for `checkField` to find anything. */
  readonly traits?: number;
  /** Checks a string as it was sent. */
  checkField?(field: Field, context: Context): readonly Hit[] | undefined;
  /** Checks what a decoded reading was found to say, which is nothing if `inner` is empty. Spans are in the field. */
  checkDecoded?(reading: Reading, inner: readonly Hit[]): Hit | undefined;
}

export interface DefinitionRule extends RuleInfo, Checks {
  /** The least severity at which a hit in a tool's result counts. It is high by default: documents are full of commands. */
  readonly inResults?: 'medium' | 'never';
  /** Checks `subjects` as a whole. `known` are their neighbours, and get no findings. */
  checkServers?(subjects: readonly Subject[], known: readonly Subject[]): Finding[];
  readonly flags: readonly Example[];
  /** Near misses, which must stay below medium, or unreported if the rule itself is low. */
  readonly allows: readonly Example[];
}

export function defineRule(rule: DefinitionRule): DefinitionRule {
  return rule;
}
