import { contextOf, type Audit, type ServerAudit } from '../audit/audit';
import { evidenceOf } from '../catalogue/evidence';
import type { FindingGroup } from '../catalogue/passages';
import { jsonText } from '../encode/json';
import { plainText } from '../encode/plain';
import type { Finding } from '../findings/finding';
import { pointerOf, type JsonObject } from '../json';
import { publicDigestOf } from '../policy/ignore';
import { redactSecrets } from '../redact/redact';
import type { PendingChange } from '../trust/change-finding';
import { changedFields, wordDiff } from '../trust/difference';
import { capabilityCounts } from './facts';
import { isGuarded } from './status';
import { wordDiffText } from './text-change';

const VERSION = 1;

function placeOf(server: ServerAudit, { item }: Pick<Finding, 'item'>): JsonObject {
  return {
    server: redactSecrets(server.name),
    source: redactSecrets(server.source),
    kind: item.kind,
    item: redactSecrets(item.name),
  };
}

function serverJson(server: ServerAudit): object {
  const { name, source, transport, tools, score, verdict, groups, listing } = server;
  const capabilities = capabilityCounts(listing?.items ?? []).map(({ capability, tools: able }): [string, string[]] => [
    capability,
    able.map((tool) => redactSecrets(tool.name)),
  ]);
  return {
    name: redactSecrets(name),
    source: redactSecrets(source),
    transport,
    tools,
    score,
    verdict,
    guarded: isGuarded(server),
    findings: groups.length,
    capabilities: Object.fromEntries(capabilities),
    unread: listing?.unread,
    refusals: server.refusals,
  };
}

function findingJson(server: ServerAudit, finding: Finding, { passage }: FindingGroup): JsonObject {
  const { match, decoded } = evidenceOf(finding);
  return {
    rule: finding.rule,
    severity: finding.severity,
    ...placeOf(server, finding),
    pointer: redactSecrets(pointerOf(finding.path)),
    ...(finding.span && { span: { start: finding.span.start, end: finding.span.end } }),
    message: plainText(finding.message),
    evidence: match,
    ...(decoded !== undefined && { decoded }),
    digest: publicDigestOf(finding.item, contextOf(server)),
    passage,
    ...(finding.tallies && { tallies: finding.tallies.map((tally) => ({ ...tally })) }),
  };
}

function changeJson(server: ServerAudit, change: PendingChange): JsonObject {
  const fields = changedFields(change).map((field) => ({
    pointer: pointerOf(field.path),
    diff: wordDiffText(wordDiff(field)),
  }));
  return {
    ...placeOf(server, change),
    change: change.is,
    against: change.against,
    teamApproved: change.teamApproved,
    aspects: change.aspects,
    fields,
  };
}

/** schemas/report.schema.json describes it. Names are exact, with JSON escapes; prose is visible text. */
export function jsonReport({ servers, gaps, unusedIgnores, excluded = [] }: Audit): string {
  const report = {
    version: VERSION,
    servers: servers.map(serverJson),
    findings: servers.flatMap((server) =>
      server.groups.flatMap((group) => group.findings.map((finding) => findingJson(server, finding, group))),
    ),
    gaps: gaps.map(({ server, source, reason }) => ({
      server: redactSecrets(server ?? source),
      source: redactSecrets(source),
      reason: plainText(reason),
    })),
    changes: servers.flatMap((server) =>
      [...server.changes, ...server.unshared].map((change) => changeJson(server, change)),
    ),
    ignored: servers.flatMap((server) =>
      server.ignored.flatMap((group) =>
        group.findings.map((finding) => ({
          ...findingJson(server, finding, group),
          reason: plainText(group.ignore.reason),
        })),
      ),
    ),
    excluded,
    unusedIgnores: unusedIgnores.map(({ ignore, because }) => ({
      server: ignore.server,
      ...('rule' in ignore
        ? { rule: ignore.rule, item: ignore.item, pointer: ignore.pointer }
        : { rule: ignore.rules.join(), item: Object.keys(ignore.items).join(), pointer: '', passage: ignore.passage }),
      because,
    })),
  };
  return `${jsonText(report)}\n`;
}
