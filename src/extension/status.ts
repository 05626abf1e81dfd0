import * as vscode from 'vscode';
import type { Audit } from '../core/audit/audit';
import { counted } from '../core/phrases';
import { registerCommand } from './commands';
import { hasChanged, needsAttention } from './standing';
import type { Toolvet } from './toolvet';

/** The most urgent thing that is true. */
function headline({ servers, gaps }: Audit): string {
  const changed = servers.filter(hasChanged).length;
  const flagged = servers.filter(needsAttention).length;
  const unscanned = servers.filter(({ listing, entry }) => !listing && !entry?.disabled).length;
  if (changed > 0) return `${changed} changed`;
  if (flagged > 0) return `${flagged} to look at`;
  if (unscanned > 0) return `${unscanned} not scanned`;
  return gaps.length > 0 ? 'incomplete' : `${servers.filter(({ listing }) => listing).length} checked`;
}

export function showStatus(toolvet: Toolvet): void {
  const { context, workspace, log } = toolvet;
  const item = vscode.window.createStatusBarItem('toolvet.status', vscode.StatusBarAlignment.Left);
  item.name = 'Toolvet';
  item.command = 'toolvet.servers.focus';
  const update = (): void => {
    const { audit, scanning } = workspace;
    const words = scanning.size > 0 ? 'scanning' : headline(audit);
    item.text = `$(${scanning.size > 0 ? 'loading~spin' : 'shield'}) MCP: ${words}`;
    item.tooltip = `Toolvet: ${counted(audit.servers.length, 'MCP server')}, ${words}`;
    item.accessibilityInformation = { label: item.tooltip, role: 'button' };
    item.backgroundColor = audit.servers.some(hasChanged)
      ? new vscode.ThemeColor('statusBarItem.warningBackground')
      : undefined;
    if (audit.servers.length + audit.gaps.length > 0) item.show();
    else item.hide();
    void vscode.commands.executeCommand(
      'setContext',
      'toolvet.hasChanges',
      audit.servers.some(({ changes }) => changes.length > 0),
    );
  };
  context.subscriptions.push(item, workspace.onDidAudit(update), workspace.onDidChangeScanning(update));
  registerCommand(toolvet, 'showLog', () => log.show());
}
