import { compareText, groupBy } from '../collections';
import type { ConfigFile } from '../config/entry';
import { inspectEntry } from '../config/rules';
import type { Finding } from '../findings/finding';
import { worstFirst } from '../findings/severity';
import { applyIgnores } from '../policy/ignore';
import { inspect, type Subject } from '../rules/inspect';
import type { Audit, Gap, ServerAudit, ServerState } from './audit';
import { deniedServerFindings } from './denied';
import { driftOf, unknownServerFindings } from './drift';
import { unusedIgnores } from './unused-ignores';
import { verdictOf } from './verdict';

export interface AuditOptions {
  /** YYYY-MM-DD, for ignores that expire. */
  readonly today: string;
  /** Gaps that belong to no listing, such as a config that could not be read. */
  readonly gaps?: readonly Gap[];
  /** Judge the servers of each source alone, as for a catalogue. */
  readonly separate?: boolean;
  /** Neighbours for the rules that compare servers. They are not judged themselves. */
  readonly known?: readonly ServerState[];
  /** The editor passes one that remembers its last result. */
  readonly inspect?: typeof inspect;
}

function subjectOf({ id, name, listing, entry, judgedApart }: ServerState): Subject {
  return { id, name, items: judgedApart ? [] : (listing?.items ?? []), autoApproved: entry?.autoApproved };
}

function auditServer(state: ServerState, onDefinitions: readonly Finding[], today: string): ServerAudit {
  const { name, entry, listing, team } = state;
  const onEntry = [
    ...(entry ? inspectEntry(entry) : []),
    ...deniedServerFindings(state),
    ...unknownServerFindings(state),
  ];
  const found = [...onDefinitions, ...onEntry, ...(state.observed ?? [])];
  const { findings: kept, ignored } = applyIgnores(
    found,
    team?.policy.ignores ?? [],
    { name, source: team?.policySource },
    today,
  );
  const drift = driftOf(state, kept);
  const findings = [...kept, ...drift.findings].sort(worstFirst);
  return {
    ...state,
    transport: entry?.launch.transport ?? null,
    tools: listing?.items.filter((item) => item.kind === 'tool').length ?? 0,
    findings,
    ignored,
    changes: drift.changes,
    ...verdictOf(findings, listing),
  };
}

/** The problems of a config that kept some of it from being checked. */
export function configGaps(config: ConfigFile, source: string): Gap[] {
  return config.problems
    .filter(({ harmless }) => !harmless)
    .map(({ server = null, message }) => ({ kind: 'file', server, source, reason: message }));
}

export function auditServers(states: readonly ServerState[], options: AuditOptions): Audit {
  const judge = options.inspect ?? inspect;
  const servers: ServerAudit[] = [];
  for (const together of groupBy(states, (state) => options.separate && state.source).values()) {
    const found = groupBy(judge(together.map(subjectOf), options.known?.map(subjectOf)), (finding) => finding.server);
    for (const state of together) {
      servers.push(auditServer(state, found.get(state.id) ?? [], options.today));
    }
  }
  servers.sort((a, b) => b.score - a.score || compareText(a.name, b.name) || compareText(a.source, b.source));
  const unlisted = servers.flatMap(
    ({ name, source, listing }) => listing?.gaps.map((gap) => ({ ...gap, server: name, source })) ?? [],
  );
  return {
    servers,
    gaps: [...(options.gaps ?? []), ...unlisted],
    unusedIgnores: unusedIgnores(servers, options.today),
  };
}
