import type { JiraIssue } from '../../core/report/jira-issue';
import { createIssue, findIssues, issueExists, JiraRefusal, whenFree } from './api';
import { readIssueKeys, updateFiling, type Filing } from './record';
import { checkedProject, type JiraSettings } from './site';

/** How long an issue whose reply was lost is given to appear in Jira's search. */
const SEARCH_LAG_MS = 10 * 60 * 1000;

export type FilingOutcome =
  | { readonly issue: JiraIssue; readonly is: 'created' | 'exists'; readonly key: string }
  | { readonly issue: JiraIssue; readonly is: 'unconfirmed' };

/** The attempt is recorded before it is made, so neither a lost reply nor a second process sends the issue twice. */
async function fileOne(settings: JiraSettings, issue: JiraIssue): Promise<FilingOutcome> {
  const now = Date.now();
  const isTaken = (filing?: Filing): boolean => typeof filing === 'string' || now - (filing ?? 0) < SEARCH_LAG_MS;
  const earlier = await updateFiling(settings, issue.label, (filing) => (isTaken(filing) ? filing : now));
  if (typeof earlier === 'string') return { issue, is: 'exists', key: earlier };
  if (isTaken(earlier)) return { issue, is: 'unconfirmed' };
  try {
    const key = await createIssue(settings, issue);
    await updateFiling(settings, issue.label, () => key);
    return { issue, is: 'created', key };
  } catch (error) {
    if (error instanceof JiraRefusal) await updateFiling(settings, issue.label, () => undefined);
    throw error;
  }
}

/** The key that this user's record has for one of `labels`. An issue that was deleted since is forgotten. */
async function recordedKey(
  settings: JiraSettings,
  labels: readonly string[],
  keyOf: (label: string) => string | undefined,
): Promise<string | undefined> {
  for (const label of labels) {
    const key = keyOf(label);
    if (key === undefined) continue;
    if (await issueExists(settings, key)) return key;
    await updateFiling(settings, label, (filing) => (filing === key ? undefined : filing));
  }
  return undefined;
}

/**
 * Files each issue that Jira does not have. It stops at the first failure, with a UserError. Once `signal` is aborted it
 * sends nothing more, and rejects.
 */
export async function* fileIssues(
  written: JiraSettings,
  issues: readonly JiraIssue[],
  signal?: AbortSignal,
): AsyncGenerator<FilingOutcome> {
  const settings = { ...written, ...checkedProject(written) };
  const recordedKeyOf = readIssueKeys(settings);
  const found = await findIssues(
    settings,
    issues.flatMap(({ knownBy }) => knownBy),
    signal,
  );
  for (const issue of issues) {
    const key =
      issue.knownBy.map((label) => found.get(label)).find(Boolean) ??
      (await whenFree(() => recordedKey(settings, issue.knownBy, recordedKeyOf), signal));
    if (key && key !== recordedKeyOf(issue.label)) await updateFiling(settings, issue.label, () => key);
    yield key ? { issue, is: 'exists', key } : await whenFree(() => fileOne(settings, issue), signal);
  }
}
