import * as vscode from 'vscode';
import type { Answer, AnswerLine } from '../../agent/answers';
import { registerCommand } from '../commands';
import { definitionsUri, showDefinitions } from '../documents/definitions';
import type { Toolvet } from '../toolvet';

const BUTTONS: Readonly<Record<Answer['steps'][number], vscode.Command>> = {
  rescan: { command: 'toolvet.rescanAll', title: 'Rescan All Servers' },
  review: { command: 'toolvet.reviewChanges', title: 'Review Changes' },
  protect: { command: 'toolvet.protectAll', title: 'Protect with Guard' },
  file: { command: 'toolvet.fileInJira', title: 'File in Jira' },
};

const SHOW = 'toolvet.showPage';

/** The link holds a digest and no name, since the model reads it too. Only that read-only command may run. */
function markdownOf({ markdown, link }: AnswerLine): vscode.MarkdownString {
  const target =
    link && ` [Evidence](command:${SHOW}?${encodeURIComponent(JSON.stringify([definitionsUri(link).query]))})`;
  const text = new vscode.MarkdownString(`${markdown}${target ?? ''}\n`);
  text.isTrusted = { enabledCommands: [SHOW] };
  return text;
}

export function registerChat(toolvet: Toolvet): void {
  const { context, workspace } = toolvet;
  const participant = vscode.chat.createChatParticipant(
    'toolvet.chat',
    async ({ command, prompt }, _history, response) => {
      const { changesAnswer, explainAnswer, scanAnswer } = await import('../../agent/answers');
      const answer = command === 'explain' ? explainAnswer : command === 'changes' ? changesAnswer : scanAnswer;
      const { lines, steps } = answer(await workspace.settled(), prompt);
      for (const line of lines) response.markdown(markdownOf(line));
      for (const step of steps) response.button(BUTTONS[step]);
    },
  );
  participant.iconPath = vscode.Uri.joinPath(context.extensionUri, 'media/icon.png');
  context.subscriptions.push(participant);
  registerCommand(toolvet, 'showPage', (key: string) =>
    showDefinitions(toolvet, workspace.audit.servers.find((server) => definitionsUri(server).query === key)?.id),
  );
}
