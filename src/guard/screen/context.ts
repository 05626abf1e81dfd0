import type { Decision } from '../../core/trace/record';
import type { LiveConfig } from '../live-config';
import type { GuardOptions } from '../options';
import type { Gate } from './gate';
import { Sessions } from './sessions';

/** What screening a message needs. */
export interface ScreenContext {
  readonly options: GuardOptions;
  readonly output: { warn(text: string): void };
  readonly config: LiveConfig;
  readonly gate: Gate;
  readonly sessions: Sessions;
  readonly roots: Pick<GuardOptions, 'workplace'>;
  /** Settles once each result that this guard has passed on has its verdict. */
  verdicts(): Promise<void>;
  /** Takes up what people have decided meanwhile, and announces the lists that this changes. False if there is nothing new. */
  reconsider(): boolean;
}

/** What a decision against a message comes to. */
export function decisionAgainst({ observe }: GuardOptions, decision: 'refused' | 'withheld'): Decision {
  return observe ? 'observed' : decision;
}
