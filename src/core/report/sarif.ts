import type { Location, Notification, PhysicalLocation, ReportingDescriptor, Result } from 'sarif';
import type { Audit, Gap, ServerAudit } from '../audit/audit';
import { findingIdentity } from '../audit/finding-identity';
import { ruleInfo } from '../catalogue/catalogue';
import { evidenceOf } from '../catalogue/evidence';
import { digestOf, type Digest } from '../digest';
import { plainText } from '../encode/plain';
import { sarifText } from '../encode/sarif';
import { describePlace } from '../findings/describe';
import type { Finding } from '../findings/finding';
import type { Severity } from '../findings/severity';
import type { Ignore } from '../policy/ignore';
import { fingerprintsOf, SARIF_LEVELS, sarifLog, standIn, withRegion } from './sarif-log';
import { isGuarded } from './status';

/** Where a source, or a finding of one of its servers, stands. `undefined` where there is no file. */
export type Locator = (source: string, server?: ServerAudit, finding?: Finding) => PhysicalLocation | undefined;

export interface SarifOptions {
  /** GitHub reads no suppressions, and would open an alert for each ignored finding. */
  readonly showIgnored?: boolean;
  readonly gzippedBytes: (text: string) => number;
}

/** GitHub refuses a whole file that is past these. */
const MOST = { results: 25_000, gzippedBytes: 10_000_000 };

/** Code-scanning services rank results by this number. */
const SECURITY_SEVERITIES: Readonly<Record<Severity, string>> = {
  critical: '9.5',
  high: '8.0',
  medium: '5.0',
  low: '2.0',
  info: '0.0',
};

/** GitHub ranks a result by its rule alone, so each severity but the rule's usual one has a rule of its own. */
function ruleIdOf({ rule, severity }: Finding): string {
  return severity === ruleInfo(rule).severity ? rule : `${rule}/${severity}`;
}

function descriptorOf(finding: Finding): ReportingDescriptor {
  const { summary, why, remedy, techniques } = ruleInfo(finding.rule);
  return {
    id: ruleIdOf(finding),
    shortDescription: { text: summary },
    fullDescription: { text: why },
    help: { text: remedy },
    defaultConfiguration: { level: SARIF_LEVELS[finding.severity] },
    properties: { tags: ['security', ...techniques], 'security-severity': SECURITY_SEVERITIES[finding.severity] },
  };
}

interface Entry {
  readonly server: ServerAudit;
  readonly finding: Finding & { readonly ignore?: Ignore };
  readonly fingerprint: Digest;
}

function entriesOf(server: ServerAudit, showIgnored: boolean): Entry[] {
  const repeats = new Map<string, number>();
  const ignored = server.ignored.flatMap(({ findings, ignore }) => findings.map((finding) => ({ ...finding, ignore })));
  return [...server.findings, ...(showIgnored ? ignored : [])].map((finding) => {
    const identity = findingIdentity(server, finding);
    const repeat = repeats.set(identity, (repeats.get(identity) ?? 0) + 1).get(identity) ?? 1;
    return { server, finding, fingerprint: digestOf([identity, repeat]) };
  });
}

function resultOf({ server, finding, fingerprint }: Entry, locate: Locator): Result {
  const { match, decoded } = evidenceOf(finding);
  const place = `${server.name}: ${describePlace(finding)}`;
  const location: Location = {
    physicalLocation: withRegion(locate(server.source, server, finding) ?? standIn(server.source)),
    logicalLocations: [{ fullyQualifiedName: plainText(place), kind: finding.item.kind }],
  };
  return {
    ruleId: ruleIdOf(finding),
    level: SARIF_LEVELS[finding.severity],
    message: { text: sarifText(`${place}: ${finding.message}`) },
    locations: [location],
    partialFingerprints: fingerprintsOf(fingerprint),
    suppressions: finding.ignore && [{ kind: 'external', justification: plainText(finding.ignore.reason) }],
    properties: { rule: finding.rule, severity: finding.severity, evidence: match, decoded },
  };
}

function notificationOf({ server, source, reason }: Gap, locate: Locator): Notification {
  const physicalLocation = locate(source);
  return {
    level: 'error',
    message: { text: sarifText(`${server ?? source}: ${reason}`) },
    locations: physicalLocation && [{ physicalLocation }],
  };
}

function serverProperties(server: ServerAudit): object {
  const { name, source, verdict, score } = server;
  return { name: plainText(name), source: plainText(source), verdict, score, guarded: isGuarded(server) };
}

/** Where not all findings fit, it keeps the worst and says so. */
export function sarifReport({ servers, gaps, excluded = [] }: Audit, locate: Locator, options: SarifOptions): string {
  const all = servers.flatMap((server) => entriesOf(server, options.showIgnored ?? false));
  const worstFirst = (a: Entry, b: Entry): number =>
    Number(SECURITY_SEVERITIES[b.finding.severity]) - Number(SECURITY_SEVERITIES[a.finding.severity]);
  for (let count = Math.min(all.length, MOST.results); ; count = Math.floor(count * 0.75)) {
    const kept = count === all.length ? all : all.toSorted(worstFirst).slice(0, count);
    const examples = new Map(kept.map(({ finding }) => [ruleIdOf(finding), finding]));
    const text = `Only the worst ${count} of ${all.length} results fit GitHub's limits. --format json has them all.`;
    const log = sarifLog(
      [...examples.values()].map(descriptorOf).sort((a, b) => (a.id < b.id ? -1 : 1)),
      kept.map((entry) => resultOf(entry, locate)),
      [
        ...gaps.map((gap) => notificationOf(gap, locate)),
        ...excluded.map((source) => ({
          level: 'note' as const,
          message: { text: sarifText(`toolvet.json excludes ${source}.`) },
        })),
        ...(kept === all ? [] : [{ level: 'warning' as const, message: { text } }]),
      ],
      { servers: servers.map(serverProperties) },
    );
    if (count === 0 || Buffer.byteLength(log) <= MOST.gzippedBytes || options.gzippedBytes(log) <= MOST.gzippedBytes)
      return log;
  }
}
