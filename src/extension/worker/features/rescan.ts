import { isDeniedOutright } from '../../../core/audit/denied';
import { describeLaunch } from '../../../core/config/describe';
import type { ServerId } from '../../../core/findings/finding';
import { counted } from '../../../core/phrases';
import { launchAgreement, launchGrant, readGrants } from '../../../host/consent';
import type { Services } from '../services';
import { isStartable, type Startable } from '../view/server-traits';
import { askAgreement, type AgreementRequest } from './agreement';
import { listWithProgress } from './list';

const EXPLANATION =
  'Listing a server’s tools runs its code as you, or sends it the headers shown. ' +
  'No tool is called. Toolvet asks again if an entry changes.';

function requestOf({ name, source, entry }: Startable): AgreementRequest {
  const { line, reads } = describeLaunch(entry);
  const lines = [`${name} (${source})`, `${entry.launch.transport === 'stdio' ? 'Runs' : 'Contacts'}: ${line}`];
  return {
    lines: reads.length > 0 ? [...lines, `Reads: ${reads.join(', ')}`] : lines,
    agreement: launchAgreement(entry),
  };
}

/** Asks about the entries that have no consent yet, and stores it for exactly those shown. False if the user cancels. */
function askConsent(services: Services, servers: readonly Startable[]): Promise<boolean> {
  const granted = readGrants();
  return askAgreement(services, servers.filter(({ entry }) => !granted.has(launchGrant(entry))).map(requestOf), {
    title: (count) => `Allow Toolvet to start ${counted(count, 'MCP server')}?`,
    explanation: EXPLANATION,
    yes: 'Allow',
    isOptional: servers.length > 1,
  });
}

async function explainRestrictedMode({ editor }: Services): Promise<void> {
  const message = 'In Restricted Mode, Toolvet reads configs but starts and contacts no server.';
  if (await editor.notify('warning', message, 'Manage Workspace Trust'))
    await editor.runCommand('workbench.trust.manage');
}

/** Asks for the consent that is missing, then lists the servers with these ids, or all. */
export async function rescan(services: Services, ids?: readonly ServerId[]): Promise<void> {
  const { workspace, editor } = services;
  const startableNow = async (wanted?: readonly ServerId[]): Promise<Startable[]> => {
    workspace.configs.readAgain();
    return (await (wanted ? workspace.refresh() : workspace.reread())).servers
      .filter(isStartable)
      .filter((server) => !isDeniedOutright(server) && (wanted?.includes(server.id) ?? true));
  };
  const shown = await startableNow(ids);
  if (!workspace.window.isTrusted) return void explainRestrictedMode(services);
  if (shown.length === 0)
    return void (
      workspace.saved.size === 0 && editor.notify('info', 'Toolvet found no MCP server that is enabled and allowed.')
    );
  if (!(await askConsent(services, shown))) return;

  // A file can change while the dialog is open. Consent is to the entry that was shown, so the new one does not start.
  const current = await startableNow(shown.map(({ id }) => id));
  const shownGrants = new Set(shown.map(({ entry }) => launchGrant(entry)));
  const changed = current.filter(({ entry }) => !shownGrants.has(launchGrant(entry)));
  if (changed.length > 0)
    void editor.notify(
      'warning',
      `Toolvet did not start ${counted(changed.length, 'server')} that changed while you were asked. Rescan to see how.`,
    );
  const granted = readGrants();
  const allowed = current.filter(
    ({ id, entry }) =>
      [shownGrants, granted].every((grants) => grants.has(launchGrant(entry))) && !workspace.scanning.has(id),
  );
  if (allowed.length > 0) await listWithProgress(services, allowed);
}

export function registerRescan(services: Services): void {
  services.command('rescanAll', async () => {
    await services.showTree();
    await rescan(services);
  });
  services.command('rescanServer', async (invocation) => {
    const server = await services.chooseServer(invocation, 'The server to rescan', isStartable);
    if (server) await rescan(services, [server.id]);
  });
}
