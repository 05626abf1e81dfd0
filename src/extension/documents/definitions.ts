import * as vscode from 'vscode';
import type { ServerAudit } from '../../core/audit/audit';
import type { FindingGroup } from '../../core/catalogue/group';
import { digestOf } from '../../core/digest';
import type { ServerId } from '../../core/findings/finding';
import type { Item } from '../../core/listing/item';
import { definitionsPage } from '../../core/report/page';
import { chooseServer, registerCommand, type ServerTarget } from '../commands';
import { entryLocation, storyLocation } from '../problems/locate';
import { rangeIn } from '../ranges';
import type { Toolvet } from '../toolvet';
import { notice, pageUri } from './pages';

const KIND = 'definitions';

function keyOf(server: ServerId): string {
  return digestOf(server).slice(-16);
}

export function definitionsUri({ id, name }: ServerAudit): vscode.Uri {
  return pageUri(KIND, name, keyOf(id));
}

async function open({ uri, range }: vscode.Location, viewColumn?: vscode.ViewColumn): Promise<void> {
  await vscode.window.showTextDocument(uri, { viewColumn, selection: new vscode.Range(range.start, range.start) });
}

async function showOnPage(
  server: ServerAudit,
  item?: Item,
  story?: FindingGroup,
  column?: vscode.ViewColumn,
): Promise<void> {
  const page = definitionsPage(server);
  const start = page.marks.find((mark) => mark.group === story)?.span.start ?? (item && page.starts.get(item)) ?? 0;
  await open(new vscode.Location(definitionsUri(server), rangeIn(page, { start, end: start })), column);
}

export async function showDefinitions(
  toolvet: Toolvet,
  target: ServerTarget,
  column?: vscode.ViewColumn,
): Promise<void> {
  const server = await chooseServer(toolvet, target, 'The server whose definitions to show');
  if (server) await showOnPage(server, undefined, undefined, column);
}

/** Opens what a row of the tree stands for. It never starts or approves anything. */
async function showEvidence(toolvet: Toolvet, target: ServerTarget): Promise<void> {
  const { server, item, story } = typeof target === 'object' ? target : {};
  if (!server || !item) return showDefinitions(toolvet, target);
  const inFile =
    story && (item.kind === 'config' || !server.entry) ? storyLocation(toolvet.workspace, server, story) : undefined;
  await (inFile ? open(inFile) : showOnPage(server, item, story));
}

export function registerDefinitions(toolvet: Toolvet): void {
  const { workspace, pages, context } = toolvet;
  pages.serve(KIND, async (key) => {
    const server = (await workspace.settled()).servers.find(({ id }) => keyOf(id) === key);
    return server ? definitionsPage(server) : notice('This server is no longer part of the audit.');
  });
  context.subscriptions.push(workspace.onDidAudit(() => pages.rewrite(KIND)));
  registerCommand(toolvet, 'showDefinitions', (target: ServerTarget) => showDefinitions(toolvet, target));
  registerCommand(toolvet, 'showEvidence', (target: ServerTarget) => showEvidence(toolvet, target));
  registerCommand(toolvet, 'showEntry', async (target: ServerTarget) => {
    const server = await chooseServer(
      toolvet,
      target,
      'The server whose config entry to open',
      ({ entry }) => entry !== undefined,
    );
    const location = server && entryLocation(workspace, server);
    if (location) await open(location);
  });
}
