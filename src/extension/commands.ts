import * as vscode from 'vscode';
import type { ServerAudit } from '../core/audit/audit';
import { labelText } from '../core/encode/label';
import { plainText } from '../core/encode/plain';
import { messageOf, UserError } from '../core/errors';
import type { ServerId } from '../core/findings/finding';
import type { Toolvet } from './toolvet';
import type { Row } from './tree/row';

/** What a command about a server is given: an id by a link or lens, a row by the tree, and nothing by the palette. */
export type ServerTarget = ServerId | Row | undefined;

/** Registers `toolvet.NAME`. What the handler throws is shown to the user. */
export function registerCommand<Args extends unknown[]>(
  { context, log }: Toolvet,
  name: string,
  handler: (...args: Args) => unknown,
): void {
  const run = async (...args: Args): Promise<void> => {
    try {
      await handler(...args);
    } catch (error) {
      log.error(
        plainText(error instanceof Error && !(error instanceof UserError) ? String(error.stack) : messageOf(error)),
      );
      void vscode.window.showErrorMessage(labelText(messageOf(error), 500));
    }
  };
  context.subscriptions.push(vscode.commands.registerCommand(`toolvet.${name}`, run));
}

export function idOf(target: ServerTarget): ServerId | undefined {
  return typeof target === 'string' ? target : target?.server?.id;
}

/** The server that `target` means. Without one the user picks among those that fit. */
export async function chooseServer(
  { workspace }: Toolvet,
  target: ServerTarget,
  placeHolder: string,
  fits: (server: ServerAudit) => boolean = () => true,
): Promise<ServerAudit | undefined> {
  const id = idOf(target);
  const servers = (await workspace.settled()).servers.filter(
    (server) => fits(server) && (id === undefined || server.id === id),
  );
  if (servers.length === 0) throw new UserError('There is no MCP server that this applies to.');
  if (id !== undefined) return servers[0];
  const items = servers.map((server) => ({
    label: labelText(server.name),
    description: labelText(server.source),
    server,
  }));
  return (await vscode.window.showQuickPick(items, { placeHolder, matchOnDescription: true }))?.server;
}
