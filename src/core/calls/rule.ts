import type { RuleInfo } from '../findings/rule';
import type { Severity } from '../findings/severity';
import type { Json } from '../json';
import type { Call, Spot } from './call';
import type { SessionMemory } from './session/memory';
import type { Surroundings } from './surroundings';

export type { FileFacts, Surroundings } from './surroundings';

export interface CallHit extends Spot {
  readonly severity: Severity;
  /** One sentence in our own words, which a model may read. */
  readonly message: string;
  /** The file or destination, in its normal form. */
  readonly subject: string;
  /** It may be wrong about what it saw, so it asks where its rule would refuse. */
  readonly isDoubtful?: true;
}

export interface CallRule extends RuleInfo {
  /** What becomes of a call that it stops. */
  readonly answer: 'ask' | 'refuse';
  /** No allowance lifts it. */
  readonly isFinal?: true;
  check(call: Call, surroundings: Surroundings, memory: SessionMemory | undefined): CallHit[];
  /** Arguments that it finds to be high, medium and harmless. A `tool` among them names the tool. */
  readonly stops: readonly Json[];
  readonly reports: readonly Json[];
  readonly allows: readonly Json[];
}
