import { CLIENTS } from '../../../core/config/clients';
import type { ServerEntry } from '../../../core/config/entry';
import { referencesIn } from '../../../core/config/variables';
import { wordsIn } from '../../../core/config/words';
import { labelText } from '../../../core/encode/label';
import { plainName, plainText } from '../../../core/encode/plain';
import { messageOf } from '../../../core/errors';
import type { Listing } from '../../../core/listing/item';
import { counted } from '../../../core/phrases';
import { resolveTarget, type ResolveContext } from '../../../host/config/resolve';
import { readGrants } from '../../../host/consent';
import { loadOrganisation } from '../../../host/policy-files';
import { listEntries } from '../../../host/scan';
import type { Target } from '../../../host/target';
import { loadPolicy } from '../../../host/team';
import { recordListing } from '../../../host/trust/actions';
import type { Services } from '../services';
import type { Startable } from '../view/server-traits';
import { inputAnswerer } from './inputs';

async function targetOf(
  { editor, workspace }: Services,
  { entry }: Startable,
  input: ResolveContext['input'],
): Promise<Target> {
  const { file, raw, client } = entry;
  // This throws for a damaged policy, which may hold a rule against the server.
  if (file.folder === undefined) loadOrganisation();
  else loadPolicy(file.folder);
  const keys = wordsIn(raw)
    .flatMap(({ text }) => referencesIn(text, CLIENTS[client]))
    .filter(({ kind }) => kind === 'config');
  const settings = new Map(
    await Promise.all(keys.map(async ({ name }) => [name, await editor.setting(name, file.path)] as const)),
  );
  return resolveTarget(entry, {
    input,
    folder: (name) => workspace.window.folders.find((folder) => folder.name === name)?.path,
    config(key) {
      const value = settings.get(key);
      return typeof value === 'object' ? undefined : value?.toString();
    },
  });
}

/** The server chooses the address, so the user sees it before a browser opens. */
async function openBrowser({ editor }: Services, { name }: ServerEntry, url: string): Promise<boolean> {
  const detail = `It sends you to ${plainText(new URL(url).origin)}. Toolvet keeps the token in a file that only you can read, for its scans and its guard.`;
  return (
    (await editor.confirm(`Sign in to ${plainName(name)}?`, detail, 'Sign In')) !== undefined &&
    editor.openInBrowser(url)
  );
}

async function record({ workspace, editor }: Services, server: Startable, listing: Listing): Promise<void> {
  const name = plainName(server.name);
  void editor.log('info', `${name}: listed ${counted(listing.items.length, 'definition')}.`);
  for (const { reason } of listing.gaps) void editor.log('warn', `${name}: ${plainText(reason)}`);
  await recordListing(server, listing, 'scan').catch(
    (error: unknown) => void editor.notify('error', `${labelText(name)}: ${labelText(messageOf(error), 500)}`),
  );
  await workspace.refresh();
}

/** Lists the servers side by side, with progress and Cancel. Each result shows as it arrives. */
export async function listWithProgress(services: Services, servers: readonly Startable[]): Promise<void> {
  const { workspace, editor } = services;
  const { settings, app, folders } = workspace.window;
  let done = 0;
  const list = (task: string, signal: AbortSignal): Promise<void> => {
    const input = inputAnswerer(services, task);
    const options = {
      signal,
      timeoutSeconds: settings.timeoutSeconds,
      client: { name: app.name, version: app.version },
      roots: folders.map(({ path }) => path),
    };
    const jobs = servers.map((server) => ({
      server,
      entry: server.entry,
      options: { ...options, openBrowser: (url: string) => openBrowser(services, server.entry, url) },
      resolve: () => targetOf(services, server, input),
    }));
    return listEntries(jobs, readGrants(), async ({ server }, listing) => {
      await record(services, server, listing);
      void editor.advanceTask(task, 100 / servers.length, `${++done} done`);
      workspace.setScanning([server], false);
    });
  };
  workspace.setScanning(servers, true);
  await services
    .withProgress(`Toolvet is scanning ${counted(servers.length, 'server')}`, list)
    .finally(() => workspace.setScanning(servers, false));
}
