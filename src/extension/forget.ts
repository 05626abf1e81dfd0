import * as vscode from 'vscode';
import { plainName } from '../core/encode/plain';
import { chooseServer, registerCommand, type ServerTarget } from './commands';
import { forgetInputs } from './scan/inputs';
import type { Toolvet } from './toolvet';

const CONSEQUENCE =
  'Its fingerprints and last listing are deleted, pending changes included. ' +
  'The next scan takes whatever it lists as first seen.';

export function registerForget(toolvet: Toolvet): void {
  registerCommand(toolvet, 'forgetServer', async (target: ServerTarget) => {
    const server = await chooseServer(toolvet, target, 'The server to forget');
    const confirm = (name: string): Thenable<unknown> =>
      vscode.window.showWarningMessage(`Forget ${plainName(name)}?`, { modal: true, detail: CONSEQUENCE }, 'Forget');
    if (server && (await confirm(server.name))) await toolvet.workspace.forget(server.id);
  });
  registerCommand(toolvet, 'forgetInputs', async () => {
    for (const { entry } of (await toolvet.workspace.settled()).servers) {
      if (entry) await forgetInputs(toolvet.context.secrets, entry);
    }
    void vscode.window.showInformationMessage('Toolvet will ask for the inputs of these servers again at the next scan.');
  });
}
