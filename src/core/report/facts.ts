import type { Audit, ServerAudit, UnusedIgnore } from '../audit/audit';
import { CAPABILITIES, capabilitiesOf, CAPABILITY_LABELS } from '../capabilities/capabilities';
import { ruleInfo } from '../catalogue/catalogue';
import type { FindingGroup } from '../catalogue/passages';
import { groupBy } from '../collections';
import type { Finding } from '../findings/finding';
import { SEVERITIES } from '../findings/severity';
import type { Item } from '../listing/item';
import { counted } from '../phrases';
import { describeIgnore } from '../policy/ignore';
import type { Change } from '../trust/compare';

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
    ...severityCounts(servers.flatMap((server) => server.groups)),
    ...(ignored > 0 ? [`${ignored} ignored`] : []),
  ];
}

/** A finding about a change comes with that change, whose diff is its evidence. */
export function groupsWithChanges({
  groups,
  changes,
  unshared,
}: ServerAudit): { readonly group: FindingGroup; readonly change?: Change }[] {
  const changeOf = new Map([...unshared, ...changes].map((change) => [change.item, change]));
  return groups.map((group) => ({ group, change: ruleInfo(group.rule).isChange && changeOf.get(group.item) }));
}

export function unusedIgnoreSentence({ ignore, because }: UnusedIgnore): string {
  return `The ignore of ${describeIgnore(ignore)} does nothing: ${because}.`;
}

/** What a server's tools can do, in words, with the tools that can. */
export function capabilityCounts(
  items: readonly Item[],
): { readonly words: string; readonly tools: readonly Item[] }[] {
  const able = items.flatMap((item) => capabilitiesOf(item).map((capability) => ({ item, capability })));
  const byCapability = groupBy(able, ({ capability }) => capability);
  return CAPABILITIES.flatMap((capability) => {
    const tools = byCapability.get(capability)?.map(({ item }) => item);
    return tools ? { words: CAPABILITY_LABELS[capability], tools } : [];
  });
}
