import { changesAnswer, explainAnswer, scanAnswer, type Answer, type AnswerLine } from '../../../agent/answers';
import { runTool } from '../../../agent/catalogue';
import type { AgentContext } from '../../../agent/tool';
import { jsonText } from '../../../core/encode/json';
import { UserError } from '../../../core/errors';
import type { Scope } from '../../../core/scope/scope';
import { defaultLedgerFile } from '../../../host/home';
import { loadAcceptedPolicy } from '../../../host/team';
import type { ChatAnswer, CommandView, WindowState } from '../../protocol';
import type { Services } from '../services';
import { definitionsKey } from '../view/locate';

const BUTTONS: Readonly<Record<Answer['steps'][number], CommandView>> = {
  rescan: { command: 'toolvet.rescanAll', title: 'Rescan All Servers' },
  review: { command: 'toolvet.reviewChanges', title: 'Review Changes' },
  protect: { command: 'toolvet.protectAll', title: 'Protect with Guard' },
  file: { command: 'toolvet.fileInJira', title: 'File in Jira' },
};

/** The link holds a digest and no name, since the model reads it too. */
function markdownOf({ markdown, link }: AnswerLine): string {
  const target =
    link && ` [Evidence](command:toolvet.showPage?${encodeURIComponent(JSON.stringify([definitionsKey(link.id)]))})`;
  return `${markdown}${target ?? ''}\n`;
}

export async function chatAnswer(
  { workspace }: Services,
  command: string | undefined,
  prompt: string,
): Promise<ChatAnswer> {
  const answer = command === 'explain' ? explainAnswer : command === 'changes' ? changesAnswer : scanAnswer;
  const { lines, steps } = answer(await workspace.settled(), prompt);
  return { lines: lines.map(markdownOf), buttons: steps.map((step) => BUTTONS[step]) };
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
