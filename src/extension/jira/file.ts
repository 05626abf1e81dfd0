import * as vscode from 'vscode';
import type { Audit } from '../../core/audit/audit';
import { labelText } from '../../core/encode/label';
import { UserError } from '../../core/errors';
import { atLeast } from '../../core/findings/severity';
import { counted } from '../../core/phrases';
import { jiraIssuesOf, previewOf, type JiraIssue } from '../../core/report/jira-issue';
import { JiraRefusal } from '../../host/jira/api';
import { fileIssues, type FilingOutcome } from '../../host/jira/file-issues';
import type { JiraSettings } from '../../host/jira/site';
import { pageUri } from '../documents/pages';
import type { Toolvet } from '../toolvet';
import type { Row } from '../tree/row';
import { forgetToken, jiraSettings } from './settings';

/** A finding's row means its findings. Any wider choice means those from medium up. */
function issuesOf({ servers }: Audit, row?: Row): JiraIssue[] {
  if (row?.server && row.story) return jiraIssuesOf(row.server, row.story.findings);
  return (row?.server ? [row.server] : servers).flatMap((server) =>
    jiraIssuesOf(
      server,
      server.findings.filter(({ severity, item }) => atLeast(severity, 'medium') && item === (row?.item ?? item)),
    ),
  );
}

/** Opens all that would be sent. The choice is a quick pick, which leaves the preview free to scroll. */
async function confirm(
  { pages }: Toolvet,
  issues: readonly JiraIssue[],
  { project, site }: JiraSettings,
): Promise<JiraIssue[]> {
  pages.serve('jira', () => ({ text: issues.map(previewOf).join('\n'), marks: [] }));
  pages.rewrite('jira');
  await vscode.window.showTextDocument(pageUri('jira', 'Jira preview', ''));
  const items = issues.map((issue) => ({ label: labelText(issue.summary, 254), picked: true, issue }));
  const title = labelText(`File these issues in ${project} at ${site}?`);
  return (
    (await vscode.window.showQuickPick(items, { title, canPickMany: true, ignoreFocusOut: true }))?.map(
      ({ issue }) => issue,
    ) ?? []
  );
}

function summaryOf(outcomes: readonly FilingOutcome[]): string {
  const keys = (is: FilingOutcome['is']): string =>
    outcomes.flatMap((outcome) => (outcome.is === is && 'key' in outcome ? outcome.key : [])).join(', ');
  const unconfirmed = outcomes.filter(({ is }) => is === 'unconfirmed').length;
  return [
    keys('created') && `Filed ${keys('created')}.`,
    keys('exists') && `Already in Jira: ${keys('exists')}.`,
    unconfirmed > 0 && `${counted(unconfirmed, 'issue')} went out earlier with no reply; try again in ten minutes.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export async function fileInJira(toolvet: Toolvet, row?: Row): Promise<void> {
  const { secrets } = toolvet.context;
  if (!vscode.workspace.isTrusted) throw new UserError('Toolvet connects to nothing in Restricted Mode.');
  const issues = issuesOf(await toolvet.workspace.settled(), row);
  if (issues.length === 0) throw new UserError('There is no finding at medium or above to file.');
  const settings = await jiraSettings(secrets);
  const chosen = settings ? await confirm(toolvet, issues, settings) : [];
  if (!settings || chosen.length === 0) return;

  const outcomes: FilingOutcome[] = [];
  const options = { location: vscode.ProgressLocation.Notification, title: 'Filing in Jira', cancellable: true };
  try {
    await vscode.window.withProgress(options, async (progress, token) => {
      for await (const outcome of fileIssues(settings, chosen)) {
        outcomes.push(outcome);
        progress.report({ increment: 100 / chosen.length });
        if (token.isCancellationRequested) break;
      }
    });
  } catch (error) {
    // The next attempt then asks for another token.
    if (error instanceof JiraRefusal && error.status === 401) await forgetToken(secrets, settings);
    throw error;
  } finally {
    if (outcomes.length > 0) void vscode.window.showInformationMessage(summaryOf(outcomes));
  }
}
