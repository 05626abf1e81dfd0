import type { JiraIssue } from '../../core/report/jira-issue';
import { createIssue, findIssues, JiraRefusal } from './api';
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

/** Files each issue that neither this user's record nor Jira's search knows. It stops at the first failure, with a UserError. */
export async function* fileIssues(written: JiraSettings, issues: readonly JiraIssue[]): AsyncGenerator<FilingOutcome> {
  const settings = { ...written, ...checkedProject(written) };
  const knownKeyOf = readIssueKeys(settings);
  const found = await findIssues(
    settings,
    issues.map((issue) => issue.label).filter((label) => !knownKeyOf(label)),
  );
  for (const issue of issues) {
    const key = found.get(issue.label);
    if (key) await updateFiling(settings, issue.label, () => key);
    yield await fileOne(settings, issue);
  }
}
