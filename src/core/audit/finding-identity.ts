import { digestOf, type Digest } from '../digest';
import type { Finding } from '../findings/finding';
import { canIgnore, findingKey, publicDigestOf } from '../policy/ignore';
import type { ServerState } from './audit';

/** The same on every machine and in every run, whatever moves in the config: for SARIF and issue trackers. */
export function findingIdentity(server: Pick<ServerState, 'name' | 'source' | 'team'>, finding: Finding): Digest {
  return digestOf([server.team?.policySource ?? server.source, server.name, finding.item.kind, findingKey(finding)]);
}

/** A tracker's label for a finding. Each new change to a definition is a new matter; any other finding stays one issue. */
export function issueLabelOf(server: ServerState, finding: Finding): string {
  const identity = [findingIdentity(server, finding), canIgnore(finding.rule) ? null : publicDigestOf(finding.item)];
  return `toolvet-${digestOf(identity).slice(-20)}`;
}
