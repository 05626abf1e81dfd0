import type { Audit, ServerAudit } from '../core/audit/audit';
import { ruleInfo, RULES } from '../core/catalogue/catalogue';
import { groupBy } from '../core/collections';
import { markdownText } from '../core/encode/markdown';
import type { RuleInfo } from '../core/findings/rule';
import { atLeast } from '../core/findings/severity';
import type { Item } from '../core/listing/item';
import { counted } from '../core/phrases';
import { severityCounts } from '../core/report/facts';
import { modelName } from '../core/report/for-model';

// The chat's answers. Later model turns read them, so they hold our own words and checked names only.

const MOST_ROWS = 12;

export interface AnswerLine {
  readonly markdown: string;
  /** The server whose evidence is linked after the line. Evidence is never quoted. */
  readonly link?: ServerAudit;
}

export interface Answer {
  readonly lines: readonly AnswerLine[];
  /** What only a person may do next. */
  readonly steps: readonly ('rescan' | 'review' | 'protect' | 'file')[];
}

const VERDICTS = {
  block: 'should not be used until you have looked at it',
  unknown: 'has not been checked in full',
  review: 'has something that deserves a look',
  ok: 'has nothing above low',
};

function nameOf({ name }: { readonly name: string }): string {
  return `**${markdownText(modelName(name))}**`;
}

function itemOf(item: Item): string {
  if (item.kind === 'config') return 'its config entry';
  return item.name === item.kind ? `its ${item.kind}` : `${item.kind} ${nameOf(item)}`;
}

function few(lines: readonly AnswerLine[]): AnswerLine[] {
  return lines.length <= MOST_ROWS
    ? [...lines]
    : [...lines.slice(0, MOST_ROWS), { markdown: `- ${lines.length - MOST_ROWS} more are in the Toolvet view.` }];
}

function answer({ servers }: Audit, lines: readonly AnswerLine[]): Answer {
  const steps = {
    review: servers.some((server) => server.changes.length > 0),
    protect: servers.some(({ entry }) => entry && !entry.disabled && !entry.guard),
    file: servers.some((server) => server.findings.some((finding) => atLeast(finding.severity, 'medium'))),
  };
  return { lines, steps: ['rescan', ...(['review', 'protect', 'file'] as const).filter((step) => steps[step])] };
}

function wordsOf(prompt: string): string {
  return ` ${prompt
    .toLowerCase()
    .split(/[^\p{L}\d_-]+/u)
    .join(' ')} `;
}

/** The servers that the question names, or all. */
function asked({ servers }: Audit, prompt: string): readonly ServerAudit[] {
  const named = servers.filter(({ name }) => wordsOf(prompt).includes(wordsOf(name)));
  return named.length > 0 ? named : servers;
}

export function scanAnswer(audit: Audit, prompt: string): Answer {
  const rows = asked(audit, prompt).map((server) => {
    const counts = severityCounts(server.findings).join(', ');
    return { markdown: `- ${nameOf(server)} ${VERDICTS[server.verdict]}${counts && ` (${counts})`}.`, link: server };
  });
  const opening = rows.length > 0 ? 'From the last scan, worst first:' : 'Toolvet knows of no MCP server here.';
  const gaps =
    audit.gaps.length > 0
      ? [{ markdown: `\n${counted(audit.gaps.length, 'part')} could not be checked. Problems says why.` }]
      : [];
  return answer(audit, [{ markdown: opening }, ...few(rows), ...gaps]);
}

function ruleLine({ id, summary, why, remedy }: RuleInfo): AnswerLine {
  return { markdown: `\n\`${id}\`: ${summary} ${why}\n\n**What to do:** ${remedy}\n` };
}

export function explainAnswer(audit: Audit, prompt: string): Answer {
  const rules = RULES.filter(({ id }) => wordsOf(prompt).includes(` ${id} `));
  const all = asked(audit, prompt).flatMap((server) => server.findings.map((finding) => ({ server, finding })));
  const serious = all.filter(({ finding }) => atLeast(finding.severity, 'medium'));
  const byRule = groupBy(serious.length > 0 && rules.length === 0 ? serious : all, ({ finding }) => finding.rule);
  const lines = (rules.length > 0 ? rules : [...byRule.keys()].map(ruleInfo)).flatMap((rule) => [
    ruleLine(rule),
    ...few(
      (byRule.get(rule.id) ?? []).map(({ server, finding }) => ({
        markdown: `- ${finding.severity}: ${itemOf(finding.item)} of ${nameOf(server)}.`,
        link: server,
      })),
    ),
  ]);
  return lines.length > 0
    ? answer(audit, lines)
    : answer(audit, [{ markdown: 'There is no finding to explain.' }, ...scanAnswer(audit, prompt).lines]);
}

export function changesAnswer(audit: Audit, prompt: string): Answer {
  const rows = asked(audit, prompt).flatMap((server) =>
    server.changes.map(({ is, item, aspects, teamApproved }) => {
      const notes = [...aspects, ...(teamApproved ? ['approved by the team'] : [])].join(', ');
      return { markdown: `- ${nameOf(server)}: ${itemOf(item)} was ${is}${notes && ` (${notes})`}.`, link: server };
    }),
  );
  const opening =
    rows.length > 0
      ? `${counted(rows.length, 'change')} to review:`
      : 'No change waits for review, as of the last scan.';
  return answer(audit, [{ markdown: opening }, ...few(rows)]);
}
