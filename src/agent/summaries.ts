import type { ServerAudit } from '../core/audit/audit';
import { ruleInfo } from '../core/catalogue/catalogue';
import type { FindingGroup } from '../core/catalogue/passages';
import { UserError } from '../core/errors';
import { SEVERITIES, worstFirst } from '../core/findings/severity';
import type { JsonObject } from '../core/json';
import { modelName, modelPointer } from '../core/report/for-model';
import { capabilityCounts } from '../core/report/facts';
import { isGuarded } from '../core/report/status';
import { COUNT, listSchema, objectSchema, TEXT } from './tool';

// What a model may know of an audit: rule, place and remedy. A finding's message and evidence, and a gap's reason,
// can quote the server, so none of them is here.

/** A reply stays small enough for a model's context; the worst come first. */
export const MOST_LISTED = 50;

export const SERVER_PROPERTIES = {
  server: TEXT,
  verdict: {
    type: 'string',
    enum: ['block', 'unknown', 'review', 'ok'],
    description: 'unknown means not checked, or only in part.',
  },
  score: { ...COUNT, description: 'Risk, from 0 to 100.' },
  tools: COUNT,
  gaps: { ...COUNT, description: 'How many parts could not be checked.' },
  totalFindings: COUNT,
  guarded: { type: 'boolean', description: 'Whether a guard checks its definitions and calls.' },
  capabilities: listSchema(TEXT),
};

export function serverSummary(server: ServerAudit): JsonObject {
  const { name, verdict, score, tools, listing, groups } = server;
  return {
    server: modelName(name),
    verdict,
    score,
    tools,
    gaps: listing?.gaps.length ?? 0,
    totalFindings: groups.length,
    guarded: isGuarded(server),
    capabilities: capabilityCounts(listing?.items ?? []).map(({ capability }) => capability),
  };
}

function findingSummary({ rule, rules, severity, item, items, path }: FindingGroup): JsonObject {
  const { summary, remedy } = ruleInfo(rule);
  return {
    rule,
    severity,
    kind: item.kind,
    item: modelName(item.name),
    pointer: modelPointer(path),
    rules,
    definitions: items.length,
    summary,
    remedy,
  };
}

export const SERVER_FINDINGS_SCHEMA = objectSchema({
  ...SERVER_PROPERTIES,
  findings: listSchema(
    objectSchema({
      rule: TEXT,
      severity: { type: 'string', enum: SEVERITIES },
      kind: TEXT,
      item: TEXT,
      pointer: TEXT,
      rules: listSchema(TEXT),
      definitions: { ...COUNT, description: 'How many definitions repeat the passage. item is the first.' },
      summary: TEXT,
      remedy: TEXT,
    }),
  ),
});

export function serverFindings(server: ServerAudit): JsonObject {
  return { ...serverSummary(server), findings: server.groups.slice(0, MOST_LISTED).map(findingSummary) };
}

/** By its name or by the alias that a model was given. Servers that share a name are taken as one, at its worst. */
export function serverNamed(servers: readonly ServerAudit[], name: string): ServerAudit {
  const named = servers.filter((server) => server.name === name || modelName(server.name) === name);
  const [worst] = named;
  if (!worst) throw new UserError('"server" names no known server. list_servers gives the names.');
  return { ...worst, groups: named.flatMap((server) => server.groups).sort(worstFirst) };
}
