import * as vscode from 'vscode';
import type { ServerState } from '../../core/audit/audit';
import { describeLaunch } from '../../core/config/describe';
import type { ServerEntry } from '../../core/config/entry';
import { labelText } from '../../core/encode/label';
import { plainName, plainText } from '../../core/encode/plain';
import { counted } from '../../core/phrases';
import { grant, launchGrant, readGrants } from '../../host/consent';

export type Startable = ServerState & { readonly entry: ServerEntry };

/** A system dialog does not scroll, so a longer list takes several. */
const MOST_CHARACTERS = 4000;
const EXPLANATION =
  'Listing a server’s tools runs its code as you, or sends it the headers shown. ' +
  'No tool is called. Toolvet asks again if an entry changes.';

/** The command is never cut: what a person agrees to must be all that runs. */
function describe({ name, source, entry }: Startable): string {
  const { line, reads } = describeLaunch(entry);
  return [
    `${plainName(name)} (${plainText(source, 200)})`,
    `${entry.launch.transport === 'stdio' ? 'Runs' : 'Contacts'}: ${plainText(line, Infinity)}`,
    ...(reads.length > 0 ? [`Reads: ${plainText(reads.join(', '), Infinity)}`] : []),
  ].join('\n');
}

function inDialogs(servers: readonly Startable[]): Startable[][] {
  const dialogs: Startable[][] = [];
  let room = 0;
  for (const server of servers) {
    const { length } = describe(server);
    if (length > room) {
      dialogs.push([]);
      room = MOST_CHARACTERS;
    }
    dialogs.at(-1)?.push(server);
    room -= length;
  }
  return dialogs;
}

async function choose(servers: readonly Startable[]): Promise<Startable[] | undefined> {
  const items = servers.map((server) => ({
    label: labelText(server.name),
    description: labelText(server.source),
    detail: labelText(describeLaunch(server.entry).line, 500),
    server,
  }));
  const options = { title: 'Servers that Toolvet may start', canPickMany: true, ignoreFocusOut: true } as const;
  return (await vscode.window.showQuickPick(items, options))?.map(({ server }) => server);
}

async function ask(servers: readonly Startable[], canSkip: boolean): Promise<readonly Startable[] | undefined> {
  const buttons = ['Allow', ...(servers.length > 1 ? ['Choose…'] : canSkip ? ['Skip'] : [])];
  const detail = [EXPLANATION, ...servers.map(describe)].join('\n\n');
  const answer = await vscode.window.showWarningMessage(
    `Allow Toolvet to start ${counted(servers.length, 'MCP server')}?`,
    { modal: true, detail },
    ...buttons,
  );
  if (answer === 'Choose…') return choose(servers);
  return answer === undefined ? undefined : answer === 'Allow' ? servers : [];
}

/** Asks about the entries that have no consent yet, and stores it for exactly those shown. False if the user cancels. */
export async function askConsent(servers: readonly Startable[]): Promise<boolean> {
  const granted = readGrants();
  for (const shown of inDialogs(servers.filter(({ entry }) => !granted.has(launchGrant(entry))))) {
    const allowed = await ask(shown, servers.length > shown.length);
    if (!allowed) return false;
    await grant(allowed.map(({ entry }) => launchGrant(entry)));
  }
  return true;
}
