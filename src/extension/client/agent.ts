import * as vscode from 'vscode';
import { contributes } from '../../../package.json';
import { commandOf } from './convert';
import type { WorkerProcess } from './worker-process';

/** The only command that a link in an answer may run. It reads, and nothing else. */
const SHOW = 'toolvet.showPage';

/** The chat participant, and the agent's catalogue as the language-model tools that package.json declares. */
export function registerAgent(context: vscode.ExtensionContext, workerProcess: WorkerProcess): void {
  const participant = vscode.chat.createChatParticipant(
    'toolvet.chat',
    async ({ command, prompt }, _history, response) => {
      const { lines, buttons } = await workerProcess.worker.answer(command, prompt);
      for (const line of lines)
        response.markdown(Object.assign(new vscode.MarkdownString(line), { isTrusted: { enabledCommands: [SHOW] } }));
      for (const button of buttons) response.button(commandOf(button));
    },
  );
  participant.iconPath = vscode.Uri.joinPath(context.extensionUri, 'media/icon.png');
  const tools = contributes.languageModelTools.map(({ name }) =>
    vscode.lm.registerTool(name, {
      invoke: async ({ input }) =>
        new vscode.LanguageModelToolResult([
          new vscode.LanguageModelTextPart(await workerProcess.worker.invokeTool(name, input)),
        ]),
    }),
  );
  context.subscriptions.push(participant, ...tools);
}
