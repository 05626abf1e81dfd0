import type { ServerState } from '../audit/audit';
import { digestOf, type Digest } from '../digest';
import { findingKey } from '../policy/ignore';
import type { Finding } from './finding';

/** The same on every machine and in every run, whatever moves in the config: for SARIF and issue trackers. */
export function findingIdentity(server: Pick<ServerState, 'name' | 'source' | 'team'>, finding: Finding): Digest {
  return digestOf([server.team?.policySource ?? server.source, server.name, finding.item.kind, findingKey(finding)]);
}
