import { Option, type Command } from 'commander';
import { describeGap } from '../../core/audit/audit';
import { terminalSafe, terminalText } from '../../core/encode/terminal';
import { UserError } from '../../core/errors';
import { atLeast, SEVERITIES, type Severity } from '../../core/findings/severity';
import { counted } from '../../core/phrases';
import { jiraIssuesOf, previewOf, type JiraIssue } from '../../core/report/jira-issue';
import { fileIssues } from '../../host/jira/file-issues';
import { checkedProject, type JiraSettings } from '../../host/jira/site';
import { addScanOptions, requestOf } from '../scan/options';
import { runScan } from '../scan/run';
import { ask, isInteractive } from '../terminal';

const ENVIRONMENT = `
The environment names the tracker: TOOLVET_JIRA_SITE, TOOLVET_JIRA_PROJECT, TOOLVET_JIRA_EMAIL,
TOOLVET_JIRA_TOKEN, and optionally TOOLVET_JIRA_ISSUE_TYPE (default: Task).`;

function settingsFromEnvironment(): JiraSettings {
  const required = (name: string): string => {
    const value = process.env[`TOOLVET_JIRA_${name}`];
    if (!value) throw new UserError(`Set TOOLVET_JIRA_${name} to file issues.`);
    return value;
  };
  const project = checkedProject({ site: required('SITE'), project: required('PROJECT') });
  return {
    ...project,
    email: required('EMAIL'),
    token: required('TOKEN'),
    issueType: process.env.TOOLVET_JIRA_ISSUE_TYPE || 'Task',
  };
}

async function send(issues: readonly JiraIssue[], agreed: boolean): Promise<void> {
  const settings = settingsFromEnvironment();
  if (
    !agreed &&
    !/^y(?:es)?$/i.test(
      await ask(`File ${counted(issues.length, 'issue')} in ${settings.project} at ${settings.site}? [y/N] `),
    )
  )
    return;
  for await (const outcome of fileIssues(settings, issues)) {
    const state =
      outcome.is === 'unconfirmed'
        ? 'unconfirmed (sent before with no reply; try again in ten minutes)'
        : `${outcome.is} ${outcome.key}`;
    process.stdout.write(`${state}: ${terminalSafe(outcome.issue.summary)}\n`);
    if (outcome.is === 'unconfirmed') process.exitCode = 2;
  }
}

export function define(command: Command): void {
  addScanOptions(command)
    .addOption(
      new Option('--severity <severity>', 'file findings from this severity up').choices(SEVERITIES).default('medium'),
    )
    .option('--send', 'file the issues after the preview without asking')
    .addHelpText('after', ENVIRONMENT)
    .action(async () => {
      const options = command.opts<{ severity: Severity; send?: boolean }>();
      const { audit } = await runScan(requestOf(command));
      const issues = audit.servers.flatMap((server) =>
        jiraIssuesOf(server, ({ severity }) => atLeast(severity, options.severity)),
      );
      for (const gap of audit.gaps) process.stderr.write(`gap: ${terminalText(describeGap(gap))}\n`);
      for (const issue of issues) process.stdout.write(`${terminalSafe(previewOf(issue))}\n`);
      if (audit.gaps.length > 0) process.exitCode = 2;

      if (issues.length === 0) process.stdout.write(`There is no finding at ${options.severity} or above to file.\n`);
      else if (options.send || isInteractive()) await send(issues, options.send === true);
      else process.stdout.write(`This was a preview of ${counted(issues.length, 'issue')}. Pass --send to file.\n`);
    });
}
