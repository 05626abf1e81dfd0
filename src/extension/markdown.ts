import * as vscode from 'vscode';
import type { ServerAudit, Verdict } from '../core/audit/audit';
import { evidenceOf } from '../core/catalogue/evidence';
import type { FindingGroup } from '../core/catalogue/group';
import { describeLaunch } from '../core/config/describe';
import { markdownBlock, markdownText } from '../core/encode/markdown';
import { plainText } from '../core/encode/plain';
import { describePlace } from '../core/findings/describe';
import { counted } from '../core/phrases';
import { groupsOfServer } from '../core/report/page';
import { standingOf } from './standing';

const VERDICTS: Readonly<Record<Verdict, string>> = {
  block: 'Keep it from your agent until its high findings are settled.',
  unknown: 'Its definitions have not been checked in full.',
  review: 'Something in it deserves a look.',
  ok: 'Toolvet found nothing above low in its definitions. It cannot see what the code does.',
};

/** Untrusted and without HTML, so that no link in it can run a command. */
function markdown(paragraphs: readonly (string | false | undefined)[]): vscode.MarkdownString {
  return new vscode.MarkdownString(paragraphs.filter(Boolean).join('\n\n'));
}

/** `quote` is for where the evidence is not in view. */
export async function storyMarkdown(
  story: FindingGroup,
  { quote }: { quote: boolean },
): Promise<vscode.MarkdownString> {
  const { ruleInfo } = await import('../core/catalogue/catalogue');
  const { why, remedy } = ruleInfo(story.rule);
  const { before, match, after, decoded } = evidenceOf(story);
  const messages = [...new Set(story.findings.map(({ message }) => message))].slice(0, 6);
  const rules = story.rules.map((rule) => `\`${rule}\``).join(' ');
  return markdown([
    `**${story.severity}** · ${rules}${quote ? ` · ${markdownText(describePlace(story), 200)}` : ''}`,
    messages.map((message) => `${messages.length > 1 ? '- ' : ''}${markdownText(message)}`).join('\n'),
    quote && match !== '' && decoded === undefined && markdownBlock(`${before}«${match}»${after}`),
    decoded !== undefined && `Decoded, it reads:\n\n${markdownBlock(decoded)}`,
    `**Why it matters:** ${why}`,
    `**What to do:** ${remedy}`,
  ]);
}

export function serverMarkdown(server: ServerAudit): vscode.MarkdownString {
  const { name, source, verdict, score, entry, listing, tools } = server;
  const contents = listing?.items.length ? `, ${counted(tools, 'tool')}` : '';
  return markdown([
    `**${markdownText(name, 120)}** · ${standingOf(server).words} · ${markdownText(source, 200)}`,
    `Verdict **${verdict}**, risk ${score} of 100${contents}. ${VERDICTS[verdict]}`,
    entry && markdownBlock(plainText(describeLaunch(entry).line, 500)),
    ...(listing?.gaps ?? []).map(({ reason }) => `Not fully checked: ${markdownText(reason)}`),
  ]);
}

/** The server, then the evidence of its worst stories. */
export async function serverHover(server: ServerAudit): Promise<vscode.MarkdownString[]> {
  const worst = groupsOfServer(server)
    .filter(({ item }) => item.kind !== 'config')
    .slice(0, 3);
  return [serverMarkdown(server), ...(await Promise.all(worst.map((story) => storyMarkdown(story, { quote: true }))))];
}
