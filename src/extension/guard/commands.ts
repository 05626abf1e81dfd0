import * as vscode from 'vscode';
import type { ServerAudit } from '../../core/audit/audit';
import type { ServerEntry } from '../../core/config/entry';
import { UserError } from '../../core/errors';
import type { ServerId } from '../../core/findings/finding';
import { chooseServer, idOf, registerCommand, type ServerTarget } from '../commands';
import { serversIn } from '../problems/locate';
import type { Toolvet } from '../toolvet';
import type { Watch } from '../watch/watch';

export function isUnguarded({ entry }: ServerAudit): boolean {
  return entry !== undefined && !entry.guard && !entry.disabled;
}

const isWrapped = ({ entry }: ServerAudit): boolean => entry?.guard !== undefined;

export function registerGuardCommands(toolvet: Toolvet, watch: Watch): void {
  const { workspace, context } = toolvet;
  const all = async (fits: (server: ServerAudit) => boolean): Promise<ServerAudit[]> =>
    (await workspace.settled()).servers.filter(fits);

  /** The warning gives several ids. Those of the watch stand for a configured server, or else the user says which. */
  const toProtect = async (target: ServerTarget | ServerId[]): Promise<(ServerAudit | undefined)[]> => {
    const ids = (Array.isArray(target) ? target : [idOf(target)]).map((id) => id && watch.configuredId(id));
    const named = await all((server) => isUnguarded(server) && ids.includes(server.id));
    if (ids.every(Boolean)) return named;
    return [
      ...named,
      await chooseServer(
        toolvet,
        undefined,
        'The server to protect',
        (server) => isUnguarded(server) && !ids.includes(server.id),
      ),
    ];
  };

  const register = <Target>(
    name: string,
    choose: (target: Target) => Promise<(ServerAudit | undefined)[]>,
    removes = false,
  ): void =>
    registerCommand(toolvet, name, async (target: Target) => {
      if (!vscode.workspace.isTrusted)
        throw new UserError('In Restricted Mode, Toolvet neither adds nor removes a guard.');
      const servers = await choose(target);
      if (servers.length === 0)
        return void vscode.window.showInformationMessage(`There is no ${removes ? '' : 'un'}guarded MCP server here.`);
      const entries = servers.flatMap((server): ServerEntry | [] => server?.entry ?? []);
      const { protect, removeGuards } = await import('./protect');
      await (removes ? removeGuards(toolvet, entries) : protect(toolvet, watch, entries));
    });
  register('protect', toProtect);
  register('protectAll', () => all(isUnguarded));
  register(
    'removeGuard',
    async (target: ServerTarget) => [
      await chooseServer(toolvet, target, 'The server whose guard to remove', isWrapped),
    ],
    true,
  );
  register('removeAllGuards', () => all(isWrapped), true);

  const lenses: vscode.CodeLensProvider = {
    onDidChangeCodeLenses: (listener) => workspace.onDidAudit(() => void listener()),
    async provideCodeLenses(document): Promise<vscode.CodeLens[]> {
      const servers = vscode.workspace.isTrusted ? await serversIn(workspace, document) : [];
      return servers.flatMap(({ server, range }) => {
        const lens = (name: string, title: string): vscode.CodeLens =>
          new vscode.CodeLens(range, { command: `toolvet.${name}`, title, arguments: [server.id] });
        return isWrapped(server)
          ? lens('removeGuard', 'Remove Guard')
          : isUnguarded(server)
            ? lens('protect', 'Protect with Guard')
            : [];
      });
    },
  };
  context.subscriptions.push(
    vscode.languages.registerCodeLensProvider({ pattern: '**/*.{json,jsonc,code-workspace}' }, lenses),
  );
}
