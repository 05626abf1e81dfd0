import type { Surroundings } from '../core/calls/rule';
import type { GuardIdentity } from '../host/trust/identity';
import type { GuardedServer } from './find-server';

export interface GuardOptions {
  readonly identity: GuardIdentity;
  readonly server: GuardedServer;
  /** What the server was given, to be redacted wherever it comes back. */
  readonly secrets: readonly string[];
  readonly isRemote?: boolean;
  /** Report, but withhold and refuse nothing. */
  readonly observe: boolean;
  /** Absolute. Only what it pins passes. */
  readonly lockfile?: string;
  /** Absolute. It takes the place of the policy's scope. */
  readonly scopeFile?: string;
  readonly lookUp?: Surroundings['lookUp'];
}
