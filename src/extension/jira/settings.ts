import * as vscode from 'vscode';
import { checkedProject, type JiraProject, type JiraSettings } from '../../host/jira/site';

const QUESTIONS = {
  site: 'The address of your Jira Cloud site, such as https://team.example.test',
  project: 'The key of the project to file in, such as SEC',
  email: 'The e-mail address of your Atlassian account',
};

/** These settings have machine scope, so the editor takes no workspace's value for them. */
function setting(name: keyof JiraSettings): string {
  return vscode.workspace.getConfiguration('toolvet.jira').get(name, '');
}

/** The token belongs to one site and account, so a changed setting cannot send it elsewhere. */
function tokenKey({ site, email }: Pick<JiraSettings, 'site' | 'email'>): string {
  return `jira:${site}:${email}`;
}

function ask(prompt: string, password = false): Thenable<string | undefined> {
  return vscode.window.showInputBox({ title: 'Toolvet: File in Jira', prompt, password, ignoreFocusOut: true });
}

export function configuredProject(): JiraProject | undefined {
  return setting('site') && setting('project')
    ? checkedProject({ site: setting('site'), project: setting('project') })
    : undefined;
}

/** Asks for whatever is not set yet, and keeps it. `undefined` if the user cancels. */
export async function jiraSettings(secrets: vscode.SecretStorage): Promise<JiraSettings | undefined> {
  const answers = { site: setting('site'), project: setting('project'), email: setting('email') };
  const missing = (['site', 'project', 'email'] as const).filter((name) => !answers[name]);
  for (const name of missing) {
    answers[name] = (await ask(QUESTIONS[name]))?.trim() ?? '';
    if (!answers[name]) return undefined;
  }
  const account = { ...answers, ...checkedProject(answers) };
  for (const name of missing)
    await vscode.workspace
      .getConfiguration('toolvet.jira')
      .update(name, account[name], vscode.ConfigurationTarget.Global);
  const token =
    (await secrets.get(tokenKey(account))) ??
    (await ask(`An API token for ${account.site}. It is kept in secret storage.`, true));
  if (!token) return undefined;
  await secrets.store(tokenKey(account), token);
  return { ...account, token, issueType: setting('issueType') || 'Task' };
}

export async function forgetToken(secrets: vscode.SecretStorage, settings: JiraSettings): Promise<void> {
  await secrets.delete(tokenKey(settings));
}
