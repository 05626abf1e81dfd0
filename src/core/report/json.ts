import type { Audit, ServerAudit } from '../audit/audit';
import { evidenceOf } from '../catalogue/evidence';
import { jsonText } from '../encode/json';
import { plainText } from '../encode/plain';
import type { Finding } from '../findings/finding';
import { pointerOf, type JsonObject } from '../json';
import type { PendingChange } from '../pins/change-finding';
import { changedFields, wordDiff } from '../pins/difference';
import { publicDigestOf } from '../policy/ignore';
import { redactSecrets } from '../redact/redact';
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

function findingJson(server: ServerAudit, finding: Finding): JsonObject {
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
    digest: publicDigestOf(finding.item),
  };
}

function changeJson(server: ServerAudit, change: PendingChange): JsonObject {
  const fields = changedFields(change).map((field) => ({
    pointer: pointerOf(field.path),
    diff: wordDiffText(wordDiff(field)),
  }));
  return { ...placeOf(server, change), change: change.is, aspects: change.aspects, fields };
}

/** schemas/report.schema.json describes it. Names are exact, with JSON escapes; prose is visible text. */
export function jsonReport({ servers, gaps, unusedIgnores }: Audit): string {
  const report = {
    version: VERSION,
    servers: servers.map(({ name, source, transport, tools, score, verdict }) => ({
      name: redactSecrets(name),
      source: redactSecrets(source),
      transport,
      tools,
      score,
      verdict,
    })),
    findings: servers.flatMap((server) => server.findings.map((finding) => findingJson(server, finding))),
    gaps: gaps.map(({ server, source, reason }) => ({
      server: redactSecrets(server ?? source),
      source: redactSecrets(source),
      reason: plainText(reason),
    })),
    changes: servers.flatMap((server) => server.changes.map((change) => changeJson(server, change))),
    ignored: servers.flatMap((server) =>
      server.ignored.map((finding) => ({ ...findingJson(server, finding), reason: plainText(finding.ignore.reason) })),
    ),
    unusedIgnores: unusedIgnores.map(({ ignore: { rule, server, item, pointer }, because }) => ({
      rule,
      server,
      item,
      pointer,
      because,
    })),
  };
  return `${jsonText(report)}\n`;
}
