import type { Surroundings } from '../core/calls/rule';
import type { GuardIdentity } from './store/record';

export interface GuardOptions {
  readonly identity: GuardIdentity;
  /** Report, but withhold and refuse nothing. */
  readonly observe: boolean;
  /** Absolute. Only what it pins passes. */
  readonly lockfile?: string;
  /** Absolute. It takes the place of the policy's scope. */
  readonly scopeFile?: string;
  readonly lookUp?: Surroundings['lookUp'];
}
