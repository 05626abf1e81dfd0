import type { Audit, ServerAudit, UnusedIgnore } from '../audit/audit';
import { findingGroupsOf, type FindingGroup } from '../catalogue/group';
import { groupBy } from '../collections';
import type { Finding } from '../findings/finding';
import { SEVERITIES } from '../findings/severity';
import { counted } from '../phrases';
import type { Change } from '../pins/compare';
import { canIgnore } from '../policy/ignore';

// What the text and HTML reports both say. Strings that hold a name are hostile.

/** "3 tools · stdio · .vscode/mcp.json". */
export function serverFacts({ listing, entry, tools, transport, source }: ServerAudit): string {
  const wasListed = listing && listing.items.length + listing.complete.length > 0;
  const contents = wasListed ? counted(tools, 'tool') : entry?.disabled ? 'disabled' : 'not listed';
  return [contents, transport, entry?.guard?.genuine && 'guarded', source].filter(Boolean).join(' · ');
}

/** ["2 high", "1 low"]. */
export function severityCounts(findings: readonly Finding[]): string[] {
  const bySeverity = groupBy(findings, (finding) => finding.severity);
  return SEVERITIES.filter((severity) => bySeverity.has(severity)).map(
    (severity) => `${bySeverity.get(severity)?.length} ${severity}`,
  );
}

export function auditTotals({ servers }: Audit): string[] {
  const ignored = servers.reduce((sum, server) => sum + server.ignored.length, 0);
  return [
    counted(servers.length, 'server'),
    counted(
      servers.reduce((sum, server) => sum + server.tools, 0),
      'tool',
    ),
    ...severityCounts(servers.flatMap((server) => server.findings)),
    ...(ignored > 0 ? [`${ignored} ignored`] : []),
  ];
}

/** A group about a change comes with that change, whose diff is its evidence. */
export function groupsWithChanges({
  findings,
  changes,
}: ServerAudit): { readonly group: FindingGroup; readonly change?: Change }[] {
  const changeOf = new Map(changes.map((change) => [change.item, change]));
  return findingGroupsOf(findings).map((group) => ({
    group,
    change: canIgnore(group.rule) ? undefined : changeOf.get(group.item),
  }));
}

export function unusedIgnoreSentence({ ignore: { rule, item, server }, because }: UnusedIgnore): string {
  return `The ignore of ${rule} on ${item} of ${server} does nothing: ${because}.`;
}
