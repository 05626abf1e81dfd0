import type { Audit, ServerAudit } from '../../../core/audit/audit';
import type { FindingGroup } from '../../../core/catalogue/passages';
import { labelText } from '../../../core/encode/label';
import { UserError } from '../../../core/errors';
import { atLeast } from '../../../core/findings/severity';
import { counted } from '../../../core/phrases';
import { jiraIssuesOf, previewOf, type JiraIssue } from '../../../core/report/jira-issue';
import { JiraRefusal } from '../../../host/jira/api';
import { fileIssues, type FilingOutcome } from '../../../host/jira/file-issues';
import { checkedProject, type JiraSettings } from '../../../host/jira/site';
import { pageId } from '../pages';
import type { Invocation, Services } from '../services';

const QUESTIONS = {
  site: 'The address of your Jira Cloud site, such as https://team.example.test',
  project: 'The key of the project to file in, such as SEC',
  email: 'The e-mail address of your Atlassian account',
};
const TITLE = 'Toolvet: File in Jira';

/** The token belongs to one site and account, so a changed setting cannot send it elsewhere. */
function tokenKey({ site, email }: Pick<JiraSettings, 'site' | 'email'>): string {
  return `jira:${site}:${email}`;
}

/** Asks for whatever is not set yet, and keeps it. Without a token, the address is offered again: either may be wrong. */
async function jiraSettings({ editor, workspace }: Services): Promise<JiraSettings | undefined> {
  const { issueType, ...stored } = workspace.window.settings.jira;
  const answers = { ...stored };
  const known =
    stored.site && stored.project ? await editor.secret(tokenKey({ ...stored, ...checkedProject(stored) })) : undefined;
  const asked = (['site', 'project', 'email'] as const).filter(
    (name) => !answers[name] || (name === 'email' && !known),
  );
  for (const name of asked) {
    answers[name] = (await editor.input({ title: TITLE, prompt: QUESTIONS[name], value: answers[name] }))?.trim() ?? '';
    if (!answers[name]) return undefined;
  }
  const account = { ...answers, ...checkedProject(answers) };
  for (const name of asked) await editor.changeSetting(`toolvet.jira.${name}`, account[name]);
  const prompt = `An API token for ${account.site}. It is kept in secret storage.`;
  const token =
    (await editor.secret(tokenKey(account))) ?? (await editor.input({ title: TITLE, prompt, password: true }));
  if (!token) return undefined;
  await editor.changeSecret(tokenKey(account), token);
  return { ...account, token, issueType: issueType || 'Task' };
}

/** A finding's row means that finding, and a chat button those of its answer. Any wider choice means those from medium up. */
function issuesOf({ servers }: Audit, { ids, server, item, group, passages }: Invocation): JiraIssue[] {
  const isWanted = (each: FindingGroup, { id }: ServerAudit): boolean => {
    if (group) return each === group;
    if (passages) return passages.get(id)?.has(each.passage) ?? false;
    return atLeast(each.severity, 'medium') && (!item || each.items.includes(item));
  };
  const chosen = server ? [server] : servers.filter(({ id }) => ids?.includes(id) ?? true);
  return chosen.flatMap((owner) => jiraIssuesOf(owner, (each) => isWanted(each, owner)));
}

/** Opens all that would be sent. The choice is a quick pick, which leaves the preview free to scroll. */
async function confirm(
  services: Services,
  issues: readonly JiraIssue[],
  { project, site }: JiraSettings,
): Promise<JiraIssue[]> {
  const { pages, editor } = services;
  pages.serve('jira', () => ({ text: issues.map(previewOf).join('\n'), marks: [] }));
  await editor.rewritePages('jira');
  await editor.open(pageId('jira', 'Jira preview', ''));
  const items = issues.map(({ summary }) => ({ label: labelText(summary, 254), picked: true }));
  return (
    (await services.pick(issues, items, {
      title: labelText(`File these issues in ${project} at ${site}?`),
      many: true,
    })) ?? []
  );
}

function summaryOfFiling(outcomes: readonly FilingOutcome[]): string {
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

async function send(services: Services, settings: JiraSettings, issues: readonly JiraIssue[]): Promise<void> {
  const { editor } = services;
  const outcomes: FilingOutcome[] = [];
  await services.withProgress('Filing in Jira', async (task, signal) => {
    try {
      for await (const outcome of fileIssues(settings, issues, signal)) {
        outcomes.push(outcome);
        void editor.advanceTask(task, 100 / issues.length);
      }
    } catch (error) {
      // The next attempt then asks for the address and the token again.
      if (error instanceof JiraRefusal && error.status === 401)
        await editor.changeSecret(tokenKey(settings), undefined);
      if (!signal.aborted) throw error;
    } finally {
      if (outcomes.length > 0) void editor.notify('info', summaryOfFiling(outcomes));
      await editor.redraw();
    }
  });
}

/** A wrong site, project or issue type stays in the settings until it is mended there. */
async function offerSettings({ editor }: Services, { message }: UserError): Promise<void> {
  if (await editor.notify('error', labelText(message, 500), 'Open Jira Settings'))
    await editor.runCommand('workbench.action.openSettings', 'toolvet.jira');
}

export function registerJira(services: Services): void {
  const { workspace } = services;
  services.command('fileInJira', async (invocation) => {
    if (!workspace.window.isTrusted) throw new UserError('Toolvet connects to nothing in Restricted Mode.');
    const issues = issuesOf(await workspace.settled(), invocation);
    if (issues.length === 0) throw new UserError('There is no finding at medium or above to file.');
    try {
      const settings = await jiraSettings(services);
      const chosen = settings ? await confirm(services, issues, settings) : [];
      if (settings && chosen.length > 0) await send(services, settings, chosen);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      workspace.logError(error);
      void offerSettings(services, error);
    }
  });
}
