import { findingsAtLeast, strayGaps, type Audit, type ServerAudit, type Verdict } from '../audit/audit';
import { describeGroupPlace } from '../catalogue/passages';
import { groupBy } from '../collections';
import { plainName, plainText } from '../encode/plain';
import type { Severity } from '../findings/severity';
import { counted } from '../phrases';
import { auditTotals, capabilityCounts, refusalSentence, sectionsOf, serverFacts, unusedIgnoreSentence } from './facts';
import { statusWords } from './status';
import { paint, paragraph, type Run, type Terminal } from './terminal';
import { gapText, groupsText, row } from './text-finding';
import { diffsText, summaryText } from './text-review';

export interface TextOptions extends Terminal {
  readonly threshold: Severity;
  readonly showIgnored?: boolean;
}

const VERDICT_MARKS: Readonly<Record<Verdict, Run>> = {
  block: { text: '✖', style: 'alarm' },
  unknown: { text: '?', style: 'magenta' },
  review: { text: '▲', style: 'yellow' },
  ok: { text: '✔', style: 'green' },
};

function heading(mark: Run, name: string, runs: readonly Run[], terminal: Terminal): string {
  return paragraph(
    [{ text: plainName(name), style: 'bold' }, ...runs],
    terminal,
    { text: '  ' },
    { ...mark, text: `${mark.text} ` },
  );
}

function serverText(server: ServerAudit, options: TextOptions): string {
  const { name, listing, verdict, score } = server;
  const mark = VERDICT_MARKS[verdict];
  const { serious, review, minor } = sectionsOf(server);
  const note = (label: string, text: string | undefined): string =>
    text ? row({ text: label, style: 'dim' }, [{ text: plainText(text), style: 'dim' }], options) : '';
  const abilities = capabilityCounts(listing?.items ?? []).map(({ words, tools }) => `${words} (${tools.length})`);
  const status: Run[] = [
    { ...mark, text: `  ${statusWords(server)}` },
    { text: `  ${plainText(serverFacts(server), 300)} · risk ${score}`, style: 'dim' },
  ];
  return [
    heading(mark, name, status, options),
    ...(listing?.gaps ?? []).map((gap) => gapText(gap, options)),
    summaryText(review, options),
    groupsText(serious, options),
    diffsText(review, options),
    groupsText(minor, options),
    ...(options.showIgnored ? server.ignored : []).map((group) =>
      note(
        'ignored',
        `${describeGroupPlace(group)} [${group.rules.join(', ')}, ${group.severity}]: ${group.ignore.reason}`,
      ),
    ),
    ...(server.refusals ?? []).map((refusal) => note('stopped', refusalSentence(refusal))),
    note('can do', abilities.join(', ')),
    note('not read', listing?.unread?.join(', ')),
  ].join('');
}

function strayGapsText(audit: Audit, terminal: Terminal): string[] {
  return [...groupBy(strayGaps(audit), (gap) => gap.source)].map(
    ([source, inFile]) =>
      heading(VERDICT_MARKS.unknown, source, [], terminal) +
      inFile.map((gap) => gapText(gap, terminal, gap.server)).join(''),
  );
}

function policyText({ unusedIgnores, excluded = [] }: Audit, terminal: Terminal): string[] {
  const rows = unusedIgnores.map((unused) =>
    row({ text: 'unused' }, [{ text: plainText(unusedIgnoreSentence(unused)) }], terminal),
  );
  rows.push(...excluded.map((source) => row({ text: 'excluded' }, [{ text: plainText(source) }], terminal)));
  return rows.length > 0 ? [heading(VERDICT_MARKS.review, 'toolvet.json', [], terminal) + rows.join('')] : [];
}

function outcomeOf(audit: Audit, threshold: Severity): Run {
  const failing = findingsAtLeast(audit, threshold).length;
  const found = `${failing > 0 ? counted(failing, 'finding') : 'nothing'} at ${threshold} or above`;
  const unlisted = audit.servers.filter((server) => !server.listing && !server.entry?.disabled).length;
  if (audit.gaps.length > 0)
    return {
      text: `Incomplete: ${counted(audit.gaps.length, 'gap')}, and ${found} in what could be checked.`,
      style: 'magenta',
    };
  if (audit.servers.length === 0)
    return { text: 'No MCP servers were found. Name a config or a saved listing, or add --user.', style: 'yellow' };
  if (failing > 0) return { text: `Failed: ${found}.`, style: 'alarm' };
  if (unlisted > 0)
    return {
      text: `Passed: ${found}, but the tools of ${counted(unlisted, 'server')} were not listed.`,
      style: 'yellow',
    };
  return { text: `Passed: ${found}.`, style: 'green' };
}

function totalsText(audit: Audit, options: TextOptions): string {
  const hint =
    !options.showIgnored && audit.servers.some((server) => server.ignored.length > 0) ? ' (see --show-ignored)' : '';
  return `${auditTotals(audit).join(' · ')}${hint}\n${paint(outcomeOf(audit, options.threshold), options)}\n`;
}

/** Worst first, with the outcome last, where a terminal leaves it in view. */
export function textReport(audit: Audit, options: TextOptions): string {
  const sections = [
    ...audit.servers.map((server) => serverText(server, options)),
    ...strayGapsText(audit, options),
    ...policyText(audit, options),
    totalsText(audit, options),
  ];
  return sections.map((section) => `${section.trimEnd()}\n`).join('\n');
}
