import * as vscode from 'vscode';
import type { ServerAudit } from '../../core/audit/audit';
import type { ServerId } from '../../core/findings/finding';
import { counted } from '../../core/phrases';
import { launchGrant, readGrants } from '../../host/consent';
import { chooseServer, registerCommand, type ServerTarget } from '../commands';
import type { Toolvet } from '../toolvet';
import { askConsent, type Startable } from './consent';

export function isStartable(server: ServerAudit): server is ServerAudit & Startable {
  return server.entry !== undefined && !server.entry.disabled;
}

async function explainRestrictedMode(): Promise<void> {
  const message = 'In Restricted Mode, Toolvet reads configs but starts and contacts no server.';
  if (await vscode.window.showWarningMessage(message, 'Manage Workspace Trust')) {
    await vscode.commands.executeCommand('workbench.trust.manage');
  }
}

async function startableNow({ workspace }: Toolvet, ids?: readonly ServerId[]): Promise<Startable[]> {
  return (await workspace.reread()).servers.filter(isStartable).filter(({ id }) => ids?.includes(id) ?? true);
}

/** Asks for the consent that is missing, then lists the servers with these ids, or all. */
export async function rescan(toolvet: Toolvet, ids?: readonly ServerId[]): Promise<void> {
  if (!vscode.workspace.isTrusted) return void explainRestrictedMode();
  const shown = await startableNow(toolvet, ids);
  if (shown.length === 0)
    return void vscode.window.showInformationMessage('Toolvet found no enabled MCP server to scan.');
  if (!(await askConsent(shown))) return;

  // A file can change while the dialog is open. Consent is to the entry that was shown, so the new one does not start.
  const { listWithProgress } = await import('./list');
  const current = await startableNow(
    toolvet,
    shown.map(({ id }) => id),
  );
  const shownGrants = new Set(shown.map(({ entry }) => launchGrant(entry)));
  const changed = current.filter(({ entry }) => !shownGrants.has(launchGrant(entry)));
  if (changed.length > 0) {
    const what = counted(changed.length, 'server');
    void vscode.window.showWarningMessage(
      `Toolvet did not start ${what} that changed while you were asked. Rescan to see how.`,
    );
  }
  const granted = readGrants();
  const mayStart = ({ id, entry }: Startable): boolean =>
    [shownGrants, granted].every((grants) => grants.has(launchGrant(entry))) && !toolvet.workspace.scanning.has(id);
  const allowed = current.filter(mayStart);
  if (allowed.length > 0) await listWithProgress(toolvet, allowed);
}

export function registerRescan(toolvet: Toolvet): void {
  registerCommand(toolvet, 'rescanAll', async () => {
    await toolvet.tree.show();
    await rescan(toolvet);
  });
  registerCommand(toolvet, 'rescanServer', async (target: ServerTarget) => {
    const server = await chooseServer(toolvet, target, 'The server to rescan', isStartable);
    if (server) await rescan(toolvet, [server.id]);
  });
}
