import { setMaxListeners } from 'node:events';
import * as vscode from 'vscode';
import { plainName, plainText } from '../../core/encode/plain';
import { messageOf } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import type { Listing } from '../../core/listing/item';
import { counted } from '../../core/phrases';
import { resolveTarget, type ResolveContext } from '../../host/config/resolve';
import { readGrants } from '../../host/consent';
import { ListingWorker } from '../../host/listing/in-worker';
import { listEntries } from '../../host/scan';
import type { Target } from '../../host/target';
import { loadPolicy } from '../../host/team';
import { workspaceFolders } from '../model/configs';
import type { Toolvet } from '../toolvet';
import type { Startable } from './consent';
import { answerInput } from './inputs';
import { openBrowser } from './sign-in';

function editorValues({ context }: Toolvet, { entry }: Startable, token: vscode.CancellationToken): ResolveContext {
  const settings = vscode.workspace.getConfiguration(undefined, vscode.Uri.file(entry.file.path));
  return {
    input: (input) => answerInput(context.secrets, input, entry, token),
    folder: (name) => workspaceFolders().find((folder) => folder.name === name)?.uri.fsPath,
    config(key): string | undefined {
      const value = settings.get(key);
      return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
        ? String(value)
        : undefined;
    },
  };
}

function targetOf(toolvet: Toolvet, server: Startable, token: vscode.CancellationToken): Promise<Target> {
  const { launch, file } = server.entry;
  // This throws for a damaged policy, which may hold a rule against contacting the server.
  if (launch.transport !== 'stdio' && file.folder !== undefined) loadPolicy(file.folder);
  return resolveTarget(server.entry, editorValues(toolvet, server, token));
}

async function record({ workspace, log }: Toolvet, server: Startable, listing: Listing): Promise<void> {
  const name = plainName(server.name);
  log.info(`${name}: listed ${counted(listing.items.length, 'definition')}.`);
  for (const { reason } of listing.gaps) log.warn(`${name}: ${plainText(reason)}`);
  await workspace
    .record(server, listing)
    .catch((error: unknown) => log.error(`${name}: ${plainText(messageOf(error))}`));
}

async function listAll(
  toolvet: Toolvet,
  servers: readonly Startable[],
  token: vscode.CancellationToken,
  onListed: (server: Startable, listing: Listing) => Promise<void>,
): Promise<void> {
  const { context } = toolvet;
  const cancellation = new AbortController();
  setMaxListeners(0, cancellation.signal);
  token.onCancellationRequested(() => cancellation.abort());
  const worker = new ListingWorker(context.asAbsolutePath('dist/worker.js'), cancellation.signal);
  const options = {
    signal: cancellation.signal,
    timeoutSeconds: vscode.workspace.getConfiguration('toolvet').get<number>('timeoutSeconds', LIMITS.listingSeconds),
    client: { name: vscode.env.appName, version: vscode.version },
    roots: workspaceFolders().map(({ uri }) => uri.fsPath),
  };
  const jobs = servers.map((server) => ({
    server,
    entry: server.entry,
    list: worker.list,
    options: { ...options, openBrowser: (url: string) => openBrowser(server.entry, url) },
    scope: server.team?.policy.scope,
    resolve: () => targetOf(toolvet, server, token),
  }));
  await listEntries(jobs, readGrants(), ({ server }, listing) => onListed(server, listing)).finally(() =>
    worker.close(),
  );
}

/** Lists the servers side by side, with progress and Cancel. Each result shows as it arrives. */
export async function listWithProgress(toolvet: Toolvet, servers: readonly Startable[]): Promise<void> {
  const title = `Toolvet is scanning ${counted(servers.length, 'server')}`;
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  let done = 0;
  toolvet.workspace.setScanning(servers, true);
  try {
    await vscode.window.withProgress(options, (progress, token) =>
      listAll(toolvet, servers, token, async (server, listing) => {
        await record(toolvet, server, listing);
        progress.report({ increment: 100 / servers.length, message: `${++done} done` });
        toolvet.workspace.setScanning([server], false);
      }),
    );
  } catch (error) {
    toolvet.workspace.setScanning(servers, false);
    throw error;
  }
}
