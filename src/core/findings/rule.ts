import type { Severity } from './severity';

export type RuleId =
  // Definitions
  | 'hidden-instruction'
  | 'concealment'
  | 'exfil-url'
  | 'sensitive-file'
  | 'parameter-smuggling'
  | 'cross-tool-shadowing'
  | 'tool-name-collision'
  | 'homoglyph-name'
  | 'invisible-unicode'
  | 'bidi-override'
  | 'encoded-payload'
  | 'whitespace-padding'
  | 'fake-turn-boundary'
  | 'persistence'
  | 'excessive-permission'
  | 'agent-steering'
  | 'tool-preference'
  | 'leaked-secret'
  | 'toxic-flow'
  // Configs
  | 'plaintext-secret'
  | 'insecure-transport'
  | 'dangerous-launch'
  | 'disallowed-server'
  | 'lookalike-package'
  | 'auto-approve'
  | 'unpinned-package'
  // Pins
  | 'rug-pull'
  | 'launch-changed'
  | 'code-changed'
  | 'package-code'
  | 'cloaking'
  | 'unknown-server'
  | 'disallowed-tool'
  // Calls
  | 'sensitive-read'
  | 'secret-egress'
  | 'sensitive-write'
  | 'private-egress'
  | 'secret-in-result'
  | 'path-traversal'
  | 'injected-result'
  | 'out-of-scope';

/** What hovers, reports and the docs say about a rule. Every rule object extends it. */
export interface RuleInfo {
  readonly id: RuleId;
  /** Its usual severity when the evidence is clear. */
  readonly severity: Severity;
  /** What it catches, in one sentence. */
  readonly summary: string;
  /** Why that matters. */
  readonly why: string;
  /** What the user should do. */
  readonly remedy: string;
  /** Known ways round it. */
  readonly evasions: readonly string[];
  /** SAF-MCP technique ids, such as `SAF-T1001`. */
  readonly techniques: readonly string[];
  /** It reports a difference from the pins. Approving settles that; it cannot be ignored. */
  readonly isChange?: true;
  /** It reports what a policy denies. No ignore, allowance or threshold lifts it. */
  readonly isDenial?: true;
  /** It needs a decision of its own, so it is never merged with other findings on its passage. */
  readonly standsAlone?: true;
  /** Its span is the secret itself, which evidence must not quote. */
  readonly pointsAtSecret?: true;
  /** A high finding of it keeps nothing out of the lockfile. */
  readonly allowsPinning?: true;
}
