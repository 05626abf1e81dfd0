import type { ServerAudit, Verdict } from '../../../core/audit/audit';
import { ruleInfo } from '../../../core/catalogue/catalogue';
import { evidenceOf } from '../../../core/catalogue/evidence';
import { describeGroupPlace, type FindingGroup } from '../../../core/catalogue/passages';
import { describeLaunch } from '../../../core/config/describe';
import { markdownBlock, markdownText } from '../../../core/encode/markdown';
import { plainText } from '../../../core/encode/plain';
import { capabilityCounts } from '../../../core/report/facts';
import { statusWords } from '../../../core/report/status';

const VERDICTS: Readonly<Record<Verdict, string>> = {
  block: 'Keep it from your agent until its high findings are settled.',
  unknown: 'Its definitions have not been checked in full.',
  review: 'Something in it deserves a look.',
  ok: 'Toolvet found nothing above low in its definitions.',
};

export function paragraphs(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** `quote` is for where the evidence is not in view. */
export function groupMarkdown(group: FindingGroup, { quote }: { quote: boolean }): string {
  const { why, remedy } = ruleInfo(group.rule);
  const { before, match, after, decoded } = evidenceOf(group);
  const messages = [...new Set(group.findings.map(({ message }) => message))].slice(0, 6);
  const rules = group.rules.map((rule) => `\`${rule}\``).join(' ');
  return paragraphs(
    `**${group.severity}** · ${rules}${quote || group.items.length > 1 ? ` · ${markdownText(describeGroupPlace(group), 400)}` : ''}`,
    messages.map((message) => `${messages.length > 1 ? '- ' : ''}${markdownText(message)}`).join('\n'),
    quote && match !== '' && decoded === undefined && markdownBlock(`${before}«${match}»${after}`),
    decoded !== undefined && `Decoded, it reads:\n\n${markdownBlock(decoded)}`,
    `**Why it matters:** ${why}`,
    `**What to do:** ${remedy}`,
  );
}

export function serverMarkdown(server: ServerAudit): string {
  const { name, source, verdict, score, entry, listing } = server;
  const abilities = capabilityCounts(listing?.items ?? []);
  return paragraphs(
    `**${markdownText(name, 120)}** · ${statusWords(server)} · ${markdownText(source, 200)}`,
    `Verdict **${verdict}**, risk ${score} of 100. ${VERDICTS[verdict]}`,
    abilities.length > 0 &&
      `**What its tools can do:** ${abilities.map(({ words, tools }) => `${words} (${tools.length})`).join(', ')}.`,
    entry && markdownBlock(plainText(describeLaunch(entry).line, 500)),
    ...(listing?.gaps ?? []).map(({ reason }) => `Not fully checked: ${markdownText(reason)}`),
    listing?.unread?.length
      ? `It also offers ${markdownText(listing.unread.join(', '))}, which Toolvet does not read.`
      : undefined,
  );
}

/** The server, then the evidence of its worst findings. */
export function serverHover(server: ServerAudit): string[] {
  const worst = server.groups.filter(({ item }) => item.kind !== 'config').slice(0, 3);
  return [serverMarkdown(server), ...worst.map((group) => groupMarkdown(group, { quote: true }))];
}
