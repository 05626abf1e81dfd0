import { ruleInfo } from '../catalogue/catalogue';
import type { FindingGroup } from '../catalogue/passages';
import { digestOf, type Digest } from '../digest';
import type { Finding } from '../findings/finding';
import type { Json } from '../json';
import { exactDigestOf, findingKey } from '../policy/ignore';
import type { ServerState } from './audit';

type Named = Pick<ServerState, 'name' | 'source' | 'team'>;

/** The same on every machine and in every run, whatever moves in the config: for SARIF. */
export function findingIdentity(server: Named, finding: Finding): Digest {
  return digestOf([server.team?.policySource ?? server.source, server.name, finding.item.kind, findingKey(finding)]);
}

function labelOf(identity: Json): string {
  return `toolvet-${digestOf(identity).slice(-20)}`;
}

/** A tracker's label for a finding. Each new edit of a definition is a new matter; a passage stays one issue. */
export function issueLabelOf(server: Named, { passage }: FindingGroup): string {
  return labelOf([server.team?.policySource ?? server.source, server.name, passage]);
}

/** 0.1.0 filed one issue for each rule and definition. Any of these means that the finding has been filed. */
export function earlierLabelsOf(server: Named, { findings }: FindingGroup): string[] {
  const labels = findings.map((finding) =>
    labelOf([findingIdentity(server, finding), ruleInfo(finding.rule).isChange ? exactDigestOf(finding.item) : null]),
  );
  return [...new Set(labels)];
}
