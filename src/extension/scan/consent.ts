import type { ServerState } from '../../core/audit/audit';
import { describeLaunch } from '../../core/config/describe';
import type { ServerEntry } from '../../core/config/entry';
import { counted } from '../../core/phrases';
import { launchGrant, readGrants } from '../../host/consent';
import { askAgreement, type Request } from '../agreement';

export type Startable = ServerState & { readonly entry: ServerEntry };

const EXPLANATION =
  'Listing a server’s tools runs its code as you, or sends it the headers shown. ' +
  'No tool is called. Toolvet asks again if an entry changes.';

function requestOf({ name, source, entry }: Startable): Request {
  const { line, reads } = describeLaunch(entry);
  const lines = [`${name} (${source})`, `${entry.launch.transport === 'stdio' ? 'Runs' : 'Contacts'}: ${line}`];
  return { lines: reads.length > 0 ? [...lines, `Reads: ${reads.join(', ')}`] : lines, grant: launchGrant(entry) };
}

/** Asks about the entries that have no consent yet, and stores it for exactly those shown. False if the user cancels. */
export function askConsent(servers: readonly Startable[]): Promise<boolean> {
  const granted = readGrants();
  return askAgreement(servers.filter(({ entry }) => !granted.has(launchGrant(entry))).map(requestOf), {
    title: (count) => `Allow Toolvet to start ${counted(count, 'MCP server')}?`,
    explanation: EXPLANATION,
    yes: 'Allow',
    isOptional: servers.length > 1,
  });
}
