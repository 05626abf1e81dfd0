import type { ServerAudit } from '../audit/audit';
import { earlierLabelsOf, issueLabelOf } from '../audit/finding-identity';
import { ruleInfo } from '../catalogue/catalogue';
import { evidenceOf } from '../catalogue/evidence';
import { describeGroupPlace, type FindingGroup } from '../catalogue/passages';
import { plainName, plainText } from '../encode/plain';
import { countedItems, describeItem, describeItems } from '../findings/describe';
import { pointerOf, type JsonObject } from '../json';
import { clip } from '../phrases';
import type { Change } from '../trust/compare';
import { changedFields, wordDiff } from '../trust/difference';
import { groupsWithChanges } from './facts';
import { guardWords } from './status';
import { wordDiffText } from './text-change';

const LONGEST_SUMMARY = 254;
/** Together they stay under the 32,767 characters of a description. */
const LONGEST = { diff: 10_000, names: 10_000 };

/** One finding as a Jira issue. Its text is visible and redacted. */
export interface JiraIssue {
  /** The label that identifies the finding, the same on every machine. */
  readonly label: string;
  /** An issue with any of these labels is this one. */
  readonly knownBy: readonly string[];
  readonly labels: readonly string[];
  readonly summary: string;
  /** All that the server wrote, which goes in a code block. */
  readonly evidence: string;
  readonly why: string;
  readonly remedy: string;
}

function quoteOf(group: FindingGroup, change: Change | undefined): string[] {
  if (change) {
    const fields = changedFields(change).map(
      (field) => `${plainText(pointerOf(field.path))}: ${wordDiffText(wordDiff(field))}`,
    );
    return [`Diff:     ${clip(fields.join('\n          '), LONGEST.diff)}`];
  }
  const { before, match, after, decoded } = evidenceOf(group);
  return [...(match ? [`Evidence: ${before}«${match}»${after}`] : []), ...(decoded ? [`Decoded:  ${decoded}`] : [])];
}

function jiraIssueOf(server: ServerAudit, group: FindingGroup, change: Change | undefined): JiraIssue {
  const { rule, rules, severity, item, items, message } = group;
  const { why, remedy } = ruleInfo(rule);
  const label = issueLabelOf(server, group);
  const place = items.length > 1 ? countedItems(items) : plainName(describeItem(item));
  // A summary has no code block, and mail clients and chat previews link whatever looks like an address.
  const subject = `${plainName(server.name)}, ${place}`.replace(/[.:@](?=\S)/g, '$& ');
  return {
    label,
    knownBy: [label, ...earlierLabelsOf(server, group)],
    labels: ['toolvet', `severity-${severity}`, ...rules.map((each) => `rule-${each}`), label],
    summary: clip(`Toolvet: ${rule} (${severity}) in ${subject}`, LONGEST_SUMMARY),
    evidence: [
      `Server:   ${plainName(server.name)} (${plainText(server.team?.policySource ?? server.source)}), ${guardWords(server)}`,
      `Place:    ${plainText(items.length > 1 ? describeItems(items, Infinity) : describeGroupPlace(group), LONGEST.names)}`,
      `Finding:  ${plainText(message)}`,
      ...quoteOf(group, change),
    ].join('\n'),
    why,
    remedy,
  };
}

/** One issue for each finding of the server that is `wanted`. */
export function jiraIssuesOf(server: ServerAudit, wanted: (group: FindingGroup) => boolean): JiraIssue[] {
  return groupsWithChanges(server).flatMap(({ group, change }) =>
    wanted(group) ? jiraIssueOf(server, group, change) : [],
  );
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
