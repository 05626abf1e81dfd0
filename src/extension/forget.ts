import * as vscode from 'vscode';
import { plainName } from '../core/encode/plain';
import { counted } from '../core/phrases';
import { forgetAllGrants } from '../host/oauth/store';
import { chooseServer, registerCommand, type ServerTarget } from './commands';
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
  registerCommand(toolvet, 'forgetSecrets', async () => {
    const { secrets } = toolvet.context;
    const keys = await secrets.keys();
    for (const key of keys) await secrets.delete(key);
    void vscode.window.showInformationMessage(
      `Toolvet forgot ${counted(keys.length + forgetAllGrants(), 'secret')}, and will ask again when it needs one.`,
    );
  });
}
