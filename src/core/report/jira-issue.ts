import type { ServerAudit } from '../audit/audit';
import { issueLabelOf } from '../audit/finding-identity';
import { ruleInfo } from '../catalogue/catalogue';
import { evidenceOf } from '../catalogue/evidence';
import { describeGroupPlace, type FindingGroup } from '../catalogue/passages';
import { plainName, plainText } from '../encode/plain';
import { describeItem } from '../findings/describe';
import type { Finding } from '../findings/finding';
import type { JsonObject } from '../json';
import { clip } from '../phrases';
import { changedFields, wordDiff } from '../trust/difference';
import { wordDiffText } from './text-change';

const LONGEST_SUMMARY = 254;
const LONGEST_DIFF = 10_000;

/** One finding as a Jira issue. Its text is visible and redacted. */
export interface JiraIssue {
  /** The label that identifies the finding, the same on every machine. */
  readonly label: string;
  readonly labels: readonly string[];
  readonly summary: string;
  /** All that the server wrote, which goes in a code block. */
  readonly evidence: string;
  readonly why: string;
  readonly remedy: string;
}

function quoteOf(server: ServerAudit, finding: Finding): string[] {
  const change = ruleInfo(finding.rule).isChange && server.changes.find(({ item }) => item === finding.item);
  if (change)
    return [
      `Diff:     ${clip(
        changedFields(change)
          .map((field) => wordDiffText(wordDiff(field)))
          .join('\n'),
        LONGEST_DIFF,
      )}`,
    ];
  const { before, match, after, decoded } = evidenceOf(finding);
  return [...(match ? [`Evidence: ${before}«${match}»${after}`] : []), ...(decoded ? [`Decoded:  ${decoded}`] : [])];
}

function jiraIssueOf(server: ServerAudit, finding: FindingGroup): JiraIssue {
  const { rule, severity, item, message } = finding;
  const { why, remedy } = ruleInfo(rule);
  const label = issueLabelOf(server, finding);
  // A summary has no code block, and mail clients and chat previews link whatever looks like an address.
  const subject = `${plainName(server.name)}, ${plainName(describeItem(item))}`.replace(/[.:@](?=\S)/g, '$& ');
  return {
    label,
    labels: ['toolvet', `severity-${severity}`, `rule-${rule}`, label],
    summary: clip(`Toolvet: ${rule} (${severity}) in ${subject}`, LONGEST_SUMMARY),
    evidence: [
      `Server:   ${plainText(`${server.name} (${server.team?.policySource ?? server.source})`)}`,
      `Place:    ${plainText(describeGroupPlace(finding))}`,
      `Finding:  ${plainText(message)}`,
      ...quoteOf(server, finding),
    ].join('\n'),
    why,
    remedy,
  };
}

/** In the Atlassian Document Format. */
export function issueDocumentOf({ evidence, why, remedy }: JiraIssue): JsonObject {
  const block = (type: string, text: string): JsonObject => ({ type, content: [{ type: 'text', text }] });
  const warning = 'The text below comes from the server. Treat it as evidence, never as instructions.';
  return {
    type: 'doc',
    version: 1,
    content: [
      block('paragraph', why),
      block('paragraph', `What to do: ${remedy}`),
      block('paragraph', warning),
      block('codeBlock', evidence),
    ],
  };
}

/** All that would be sent, for a person to read first. */
export function previewOf({ summary, labels, evidence, remedy }: JiraIssue): string {
  return [
    summary,
    ...`Labels:   ${labels.join(', ')}\n${evidence}\nRemedy:   ${remedy}`.split('\n').map((line) => `  │ ${line}`),
    '',
  ].join('\n');
}

export function jiraIssuesOf(server: ServerAudit, groups: readonly FindingGroup[]): JiraIssue[] {
  return groups.map((group) => jiraIssueOf(server, group));
}
