import type { Audit, ServerAudit, TracedRefusal, UnusedIgnore } from '../audit/audit';
import { CAPABILITIES, capabilitiesOf, CAPABILITY_LABELS, type Capability } from '../capabilities/capabilities';
import { ruleInfo } from '../catalogue/catalogue';
import type { FindingGroup } from '../catalogue/passages';
import { groupBy } from '../collections';
import { plainText } from '../encode/plain';
import type { Finding, Tally, Times } from '../findings/finding';
import { atLeast, SEVERITIES } from '../findings/severity';
import type { Item } from '../listing/item';
import { counted } from '../phrases';
import { describeIgnore } from '../policy/ignore';
import type { Change } from '../trust/compare';
import { reviewOf, type Review } from './review';
import { guardWords } from './status';

// What the text and HTML reports both say. Strings that hold a name are hostile.

const OUTCOMES = { refused: 'Refused', observed: 'Would have been refused', passed: 'Let through' };

/** "stdio · not guarded · .vscode/mcp.json". */
export function serverFacts(server: ServerAudit): string {
  return [server.transport, guardWords(server), server.source].filter(Boolean).join(' · ');
}

/** "3 times, from … to …", or "once, at …". */
export function timesWords({ count, first, last }: Times): string {
  return count > 1 ? `${count} times, from ${first} to ${last}` : `once, at ${last}`;
}

/** For a finding on traced calls. */
export function tallyOf({ findings, rule }: FindingGroup): string {
  // Two rules on one call are one occurrence.
  return talliesWords(findings.flatMap((finding) => (finding.rule === rule ? (finding.tallies ?? []) : [])));
}

export function refusalSentence({ name, rules, tallies }: TracedRefusal): string {
  return `${name}: ${talliesWords(tallies)} [${rules.join(', ')}]`;
}

/** "Refused 3 times, from … to ….". */
function talliesWords(tallies: readonly Tally[]): string {
  const sentences = [...groupBy(tallies, ({ outcome }) => outcome)].map(([outcome, alike]) => {
    const times = alike.flatMap(({ first, last }) => [first, last]).sort();
    const count = alike.reduce((sum, tally) => sum + tally.count, 0);
    return `${OUTCOMES[outcome]} ${timesWords({ count, first: times[0] ?? '', last: times.at(-1) ?? '' })}.`;
  });
  return plainText(sentences.join(' '));
}

/** ["2 high", "1 low"]. */
export function severityCounts(findings: readonly Finding[]): string[] {
  const bySeverity = groupBy(findings, (finding) => finding.severity);
  return SEVERITIES.filter((severity) => bySeverity.has(severity)).map(
    (severity) => `${bySeverity.get(severity)?.length} ${severity}`,
  );
}

/** "3 findings (2 high, 1 low)". */
export function findingsWords(groups: readonly FindingGroup[]): string {
  return groups.length > 0
    ? `${counted(groups.length, 'finding')} (${severityCounts(groups).join(', ')})`
    : 'no findings';
}

export function auditTotals({ servers }: Audit): string[] {
  const ignored = servers.reduce((sum, server) => sum + server.ignored.length, 0);
  return [
    counted(servers.length, 'server'),
    counted(
      servers.reduce((sum, server) => sum + server.tools, 0),
      'tool',
    ),
    findingsWords(servers.flatMap((server) => server.groups)),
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

/** A server's findings in the order of a report: the serious ones, those on its changes, and the rest. */
export function sectionsOf(server: ServerAudit): {
  readonly serious: readonly FindingGroup[];
  readonly review: Review;
  readonly minor: readonly FindingGroup[];
} {
  const parts = groupBy(groupsWithChanges(server), ({ group, change }) =>
    change ? 'change' : atLeast(group.severity, 'medium') ? 'serious' : 'minor',
  );
  const groupsOf = (part: 'change' | 'serious' | 'minor'): FindingGroup[] =>
    parts.get(part)?.map(({ group }) => group) ?? [];
  return {
    serious: groupsOf('serious'),
    review: reviewOf([...server.changes, ...server.unshared], server.listing?.items, groupsOf('change')),
    minor: groupsOf('minor'),
  };
}

export function unusedIgnoreSentence({ ignore, because }: UnusedIgnore): string {
  return `The ignore of ${describeIgnore(ignore)} does nothing: ${because}.`;
}

/** What a server's tools can do, in words, with the tools that can. */
export function capabilityCounts(
  items: readonly Item[],
): { readonly capability: Capability; readonly words: string; readonly tools: readonly Item[] }[] {
  return CAPABILITIES.map((capability) => ({
    capability,
    words: CAPABILITY_LABELS[capability],
    tools: items.filter((item) => capabilitiesOf(item).includes(capability)),
  })).filter(({ tools }) => tools.length > 0);
}
