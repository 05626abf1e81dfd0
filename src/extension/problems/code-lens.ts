import * as vscode from 'vscode';
import type { ServerAudit } from '../../core/audit/audit';
import { counted } from '../../core/phrases';
import { isStartable } from '../scan/rescan';
import { standingOf, summaryOf } from '../standing';
import { teamApproved } from '../team/rows';
import type { Toolvet } from '../toolvet';
import { serversIn } from './locate';

function commandsFor(server: ServerAudit): vscode.Command[] {
  const command = (name: string, title: string): vscode.Command => ({
    command: `toolvet.${name}`,
    title,
    arguments: [server.id],
  });
  const agreed = teamApproved(server).length;
  const accept = command('acceptTeamChanges', `Accept ${counted(agreed, 'change')} approved by the team`);
  return [
    command('showDefinitions', `$(${standingOf(server).icon.id}) Toolvet: ${summaryOf(server)}`),
    ...(server.changes.length > 0
      ? [command('reviewChanges', `Review ${counted(server.changes.length, 'change')}`)]
      : []),
    ...(agreed > 0 ? [{ ...accept, arguments: [{ server }] }] : []),
    ...(isStartable(server) && vscode.workspace.isTrusted
      ? [command('rescanServer', server.listing ? 'Rescan' : 'Scan')]
      : []),
  ];
}

export function registerCodeLens({ context, workspace }: Toolvet): void {
  const provider: vscode.CodeLensProvider = {
    onDidChangeCodeLenses: (listener) => workspace.onDidAudit(() => void listener()),
    async provideCodeLenses(document): Promise<vscode.CodeLens[]> {
      const servers = await serversIn(workspace, document);
      return servers.flatMap(({ server, range }) =>
        commandsFor(server).map((command) => new vscode.CodeLens(range, command)),
      );
    },
  };
  context.subscriptions.push(
    vscode.languages.registerCodeLensProvider({ pattern: '**/*.{json,jsonc,toml,code-workspace}' }, provider),
  );
}
