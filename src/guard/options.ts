import type { Surroundings } from '../core/calls/surroundings';
import type { Release } from '../core/listing/release';
import { ServerTraits } from '../core/policy/server-traits';
import type { GuardIdentity } from '../host/trust/identity';
import type { GuardedServer } from './find-server';

export interface GuardOptions {
  readonly identity: GuardIdentity;
  readonly server: GuardedServer;
  /** What the server was given, to be redacted wherever it comes back. */
  readonly secrets: readonly string[];
  readonly isRemote?: boolean;
  /** Report, but withhold and refuse only what a policy denies. */
  readonly observe: boolean;
  /** Absolute. Only what it pins passes. */
  readonly lockfile?: string;
  /** Absolute. It takes the place of the policy's scope. */
  readonly scopeFile?: string;
  /** What a policy's lists of servers are matched against. */
  readonly traits?: ServerTraits;
  /** The release of its package that was started. */
  readonly release?: Release;
  readonly workplace?: Surroundings['workplace'];
  readonly lookUp?: Surroundings['lookUp'];
}
