import { strayGaps, type Audit, type ServerAudit } from '../core/audit/audit';
import { ruleInfo, RULES } from '../core/catalogue/catalogue';
import type { FindingGroup } from '../core/catalogue/passages';
import { groupBy } from '../core/collections';
import { markdownText } from '../core/encode/markdown';
import { countedItems } from '../core/findings/describe';
import type { RuleInfo } from '../core/findings/rule';
import { atLeast } from '../core/findings/severity';
import type { Item } from '../core/listing/item';
import { counted } from '../core/phrases';
import { findingsWords } from '../core/report/facts';
import { modelName } from '../core/report/for-model';
import { reviewOf } from '../core/report/review';
import { reviewTitle } from '../core/report/review-words';
import { guardWords, whyUnchecked } from '../core/report/status';

// The chat's answers. Later model turns read them, so they hold our own words and checked names only.

const MOST_ROWS = 12;
const MOST_NAMED = 3;

export interface AnswerLine {
  readonly markdown: string;
  /** The server whose evidence is linked after the line. Evidence is never quoted. */
  readonly link?: ServerAudit;
  readonly group?: FindingGroup;
}

const STEPS = ['rescan', 'review', 'protect', 'file'] as const;
export type NextStep = (typeof STEPS)[number];

interface ServerFinding {
  readonly server: ServerAudit;
  readonly group: FindingGroup;
}

export interface ChatReply {
  readonly lines: readonly AnswerLine[];
  /** What only a person may do next, and to which of the servers that the answer is about. */
  readonly steps: readonly { readonly step: NextStep; readonly servers: readonly ServerAudit[] }[];
  /** Those that the step `file` means. */
  readonly findings: readonly ServerFinding[];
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

function itemsOf(items: readonly Item[]): string {
  if (items.length === 1) return items.map(itemOf).join();
  return `${countedItems(items)} (${items.slice(0, MOST_NAMED).map(nameOf).join(', ')}${items.length > MOST_NAMED ? ', …' : ''})`;
}

function few(lines: readonly AnswerLine[]): AnswerLine[] {
  return lines.length <= MOST_ROWS
    ? [...lines]
    : [...lines.slice(0, MOST_ROWS), { markdown: `- ${lines.length - MOST_ROWS} more are in the Toolvet view.` }];
}

function answer(
  servers: readonly ServerAudit[],
  lines: readonly AnswerLine[],
  findings = findingsOf(servers),
): ChatReply {
  const subjects = {
    rescan: servers,
    review: servers.filter(({ changes }) => changes.length > 0),
    protect: servers.filter(({ entry }) => entry && !entry.disabled && !entry.guard),
    file: [...new Set(findings.filter(({ group }) => atLeast(group.severity, 'medium')).map(({ server }) => server))],
  };
  const steps = STEPS.map((step) => ({ step, servers: subjects[step] }));
  return {
    lines,
    steps: steps.filter(({ step, servers: some }) => step === 'rescan' || some.length > 0),
    findings: findings.filter(({ group }) => atLeast(group.severity, 'medium')),
  };
}

function findingsOf(servers: readonly ServerAudit[]): ServerFinding[] {
  return servers.flatMap((server) => server.groups.map((group) => ({ server, group })));
}

function wordsOf(prompt: string): string {
  return ` ${prompt
    .toLowerCase()
    .split(/[^\p{L}\d_-]+/u)
    .join(' ')} `;
}

/** The servers that the question names, or all. A name can be any word, so what is left out is said. */
function asked({ servers }: Audit, prompt: string): { servers: readonly ServerAudit[]; note: AnswerLine[] } {
  const named = servers.filter(({ name }) => wordsOf(name).trim() !== '' && wordsOf(prompt).includes(wordsOf(name)));
  const others = servers.filter((server) => !named.includes(server));
  if (named.length === 0 || others.length === 0) return { servers, note: [] };
  const changes = others.flatMap((server) => server.changes).length;
  const left = `${counted(others.length, 'other server')}, with ${findingsWords(others.flatMap(({ groups }) => groups))}`;
  const waiting = changes > 0 ? ` and ${counted(changes, 'change')} to review` : '';
  return {
    servers: named,
    note: [{ markdown: `Only about ${named.map(nameOf).join(', ')}, which you named. Left out: ${left}${waiting}.\n` }],
  };
}

/** Whatever keeps an answer from being an all-clear. */
function uncheckedLines(audit: Audit, servers: readonly ServerAudit[]): AnswerLine[] {
  const unchecked = servers.flatMap((server) => {
    const why = whyUnchecked(server);
    return why && why !== 'disabled' ? { markdown: `- ${nameOf(server)}: ${why}.` } : [];
  });
  const files = strayGaps(audit).length;
  if (files > 0)
    unchecked.unshift({
      markdown: `- ${counted(files, 'part')} of the configs, the policy or the lockfile could not be read.`,
    });
  return unchecked.length > 0
    ? [
        { markdown: '\nNot checked, so nothing is known of these. The Toolvet view says what to do:' },
        ...few(unchecked),
      ]
    : [];
}

export function scanAnswer(audit: Audit, prompt: string): ChatReply {
  const { servers, note } = asked(audit, prompt);
  const rows = servers.map((server) => {
    const counts = server.groups.length > 0 ? `: ${findingsWords(server.groups)}` : '';
    return {
      markdown: `- ${nameOf(server)} ${VERDICTS[server.verdict]}${counts}. It is ${guardWords(server)}.`,
      link: server,
    };
  });
  const opening = rows.length > 0 ? 'From the last scan, worst first:' : 'Toolvet knows of no MCP server here.';
  return answer(servers, [...note, { markdown: opening }, ...few(rows), ...uncheckedLines(audit, servers)]);
}

function ruleLine({ id, summary, why, remedy }: RuleInfo): AnswerLine {
  return { markdown: `\n\`${id}\`: ${summary} ${why}\n\n**What to do:** ${remedy}\n` };
}

export function explainAnswer(audit: Audit, prompt: string): ChatReply {
  const { servers, note } = asked(audit, prompt);
  const rules = RULES.filter(({ id }) => wordsOf(prompt).includes(` ${id} `));
  const all = findingsOf(servers);
  const serious = all.filter(({ group }) => atLeast(group.severity, 'medium'));
  const byRule = groupBy(serious.length > 0 ? serious : all, ({ group }) => group.rule);
  const explained =
    rules.length > 0
      ? rules.map((rule) => ({ rule, findings: all.filter(({ group }) => group.rules.includes(rule.id)) }))
      : [...byRule].map(([id, findings]) => ({ rule: ruleInfo(id), findings }));
  const lines = explained.flatMap(({ rule, findings }) => [
    ruleLine(rule),
    ...few(
      findings.map(({ server, group }) => ({
        markdown: `- ${group.severity}: ${itemsOf(group.items)} of ${nameOf(server)}.`,
        link: server,
        group,
      })),
    ),
  ]);
  const body = lines.length > 0 ? lines : [{ markdown: 'There is no finding to explain in what was checked.' }];
  const findings = explained.flatMap((each) => each.findings);
  return answer(servers, [...note, ...body, ...uncheckedLines(audit, servers)], findings);
}

export function changesAnswer(audit: Audit, prompt: string): ChatReply {
  const { servers, note } = asked(audit, prompt);
  const changed = servers.filter(({ changes }) => changes.length > 0);
  const lines = changed.flatMap((server) => [
    { markdown: `\n${nameOf(server)} has ${reviewTitle(server.changes)}.`, link: server },
    ...few(
      reviewOf(server.changes, server.listing?.items).summary.map(({ topic, what, items }) => ({
        markdown: `- ${topic}${what ? ` (${what})` : ''}: ${itemsOf(items)}.`,
      })),
    ),
  ]);
  const body = lines.length > 0 ? lines : [{ markdown: 'No change waits for review in what was checked.' }];
  const findings = findingsOf(changed).filter(({ group }) => ruleInfo(group.rule).isChange);
  return answer(servers, [...note, ...body, ...uncheckedLines(audit, servers)], findings);
}
