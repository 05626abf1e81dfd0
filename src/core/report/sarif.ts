import type { Location, Notification, PhysicalLocation, ReportingDescriptor, Result } from 'sarif';
import type { Audit, Gap, ServerAudit } from '../audit/audit';
import { findingIdentity } from '../audit/finding-identity';
import { ruleInfo } from '../catalogue/catalogue';
import { evidenceOf } from '../catalogue/evidence';
import { digestOf } from '../digest';
import { plainText } from '../encode/plain';
import { sarifText } from '../encode/sarif';
import { describePlace } from '../findings/describe';
import type { Finding } from '../findings/finding';
import type { RuleId } from '../findings/rule';
import type { Severity } from '../findings/severity';
import type { Ignore } from '../policy/ignore';
import { SARIF_LEVELS, sarifLog } from './sarif-log';

/** Where a source, or a finding of one of its servers, stands. `undefined` where there is no file. */
export type Locator = (source: string, server?: ServerAudit, finding?: Finding) => PhysicalLocation | undefined;

/** Code-scanning services rank results by this number. */
const SECURITY_SEVERITIES: Readonly<Record<Severity, string>> = {
  critical: '9.5',
  high: '8.0',
  medium: '5.0',
  low: '2.0',
  info: '0.0',
};

function descriptorOf(id: RuleId): ReportingDescriptor {
  const { summary, why, remedy, severity, techniques } = ruleInfo(id);
  return {
    id,
    shortDescription: { text: summary },
    fullDescription: { text: why },
    help: { text: remedy },
    defaultConfiguration: { level: SARIF_LEVELS[severity] },
    properties: { tags: ['security', ...techniques], 'security-severity': SECURITY_SEVERITIES[severity] },
  };
}

function resultsOf(server: ServerAudit, locate: Locator): Result[] {
  const repeats = new Map<string, number>();
  const findings: readonly (Finding & { readonly ignore?: Ignore })[] = [...server.findings, ...server.ignored];
  return findings.map((finding) => {
    const identity = findingIdentity(server, finding);
    const repeat = repeats.set(identity, (repeats.get(identity) ?? 0) + 1).get(identity) ?? 1;
    const { match, decoded } = evidenceOf(finding);
    const place = `${server.name}: ${describePlace(finding)}`;
    const location: Location = {
      physicalLocation: locate(server.source, server, finding),
      logicalLocations: [{ fullyQualifiedName: plainText(place), kind: finding.item.kind }],
    };
    return {
      ruleId: finding.rule,
      level: SARIF_LEVELS[finding.severity],
      message: { text: sarifText(`${place}: ${finding.message}`) },
      locations: [location],
      partialFingerprints: { 'toolvet/v1': digestOf([identity, repeat]) },
      suppressions: finding.ignore && [{ kind: 'external', justification: plainText(finding.ignore.reason) }],
      properties: { severity: finding.severity, evidence: match, decoded },
    };
  });
}

function notificationOf({ server, source, reason }: Gap, locate: Locator): Notification {
  const physicalLocation = locate(source);
  return {
    level: 'error',
    message: { text: sarifText(`${server ?? source}: ${reason}`) },
    locations: physicalLocation && [{ physicalLocation }],
  };
}

export function sarifReport({ servers, gaps }: Audit, locate: Locator): string {
  const rules = new Set(
    servers.flatMap((server) => [...server.findings, ...server.ignored].map((finding) => finding.rule)),
  );
  return sarifLog(
    [...rules].sort().map(descriptorOf),
    servers.flatMap((server) => resultsOf(server, locate)),
    gaps.map((gap) => notificationOf(gap, locate)),
  );
}
