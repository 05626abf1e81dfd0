import { randomUUID } from 'node:crypto';
import { changesAnswer, explainAnswer, scanAnswer, type AnswerLine, type NextStep } from '../../../agent/answers';
import { runTool } from '../../../agent/catalogue';
import type { AgentContext } from '../../../agent/tool';
import { groupBy } from '../../../core/collections';
import { jsonText } from '../../../core/encode/json';
import { UserError } from '../../../core/errors';
import type { Scope } from '../../../core/scope/scope';
import { defaultLedgerFile } from '../../../host/home';
import { loadAcceptedPolicy } from '../../../host/team';
import type { ChatAnswer, CommandView, WindowState } from '../../protocol';
import type { Services } from '../services';
import { definitionsKey } from '../view/locate';

const BUTTONS: Readonly<Record<NextStep, CommandView>> = {
  rescan: { command: 'toolvet.rescanAll', title: 'Rescan All Servers' },
  review: { command: 'toolvet.reviewChanges', title: 'Review Changes' },
  protect: { command: 'toolvet.protect', title: 'Protect with Guard' },
  file: { command: 'toolvet.fileInJira', title: 'File in Jira' },
};

/** The link holds digests and no name, since the model reads it too. */
function markdownOf({ markdown, link, group }: AnswerLine): string {
  if (!link) return `${markdown}\n`;
  const keys = [definitionsKey(link.id), ...(group ? [group.passage.slice(-16)] : [])];
  return `${markdown} [Evidence](command:toolvet.showPage?${encodeURIComponent(JSON.stringify([keys]))})\n`;
}

export async function chatAnswer(services: Services, command: string | undefined, prompt: string): Promise<ChatAnswer> {
  const answer = command === 'explain' ? explainAnswer : command === 'changes' ? changesAnswer : scanAnswer;
  const { lines, steps, findings } = answer(await services.workspace.settled(), prompt);
  const buttons = steps.map(({ step, servers }): CommandView => {
    if (step === 'rescan') return BUTTONS.rescan;
    if (step !== 'file') return { ...BUTTONS[step], argument: servers.map(({ id }) => id) };
    const byServer = [...groupBy(findings, ({ server }) => server.id)];
    const passages = new Map(byServer.map(([id, own]) => [id, new Set(own.map(({ group }) => group.passage))]));
    return services.commandOn('fileInJira', BUTTONS.file.title, { passages }, randomUUID());
  });
  return { lines: lines.map(markdownOf), buttons };
}

/** The workspace's scopes as one: a deny rule of any folder wins. A repository's allow rules count once accepted. */
function workspaceScope({ folders, isTrusted }: WindowState): Scope | undefined {
  let scopes: Scope[];
  try {
    scopes = (isTrusted ? folders : []).flatMap(({ path }) => loadAcceptedPolicy(path).grantedScope ?? []);
  } catch (cause) {
    throw new UserError('Toolvet cannot read the scope, so nothing is in scope. The Problems panel says why.', {
      cause,
    });
  }
  const [first] = scopes;
  return (
    first && { ...first, allow: scopes.flatMap((scope) => scope.allow), deny: scopes.flatMap((scope) => scope.deny) }
  );
}

export async function invokeTool({ workspace }: Services, name: string, input: unknown): Promise<string> {
  const context: AgentContext = {
    audit: () => workspace.settled(),
    scope: () => workspaceScope(workspace.window),
    ledgerFile: defaultLedgerFile(),
  };
  return jsonText(await runTool(name.replace(/^toolvet_/, ''), input, context), 0);
}
