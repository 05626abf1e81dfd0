import * as vscode from 'vscode';
import { registerCommand } from './commands';
import type { Toolvet } from './toolvet';

/** The audit as one page, the same that `scan --format html` writes. It has no script, and may load nothing. */
export function registerReport(toolvet: Toolvet): void {
  const { workspace, context } = toolvet;
  let panel: vscode.WebviewPanel | undefined;
  const draw = async (): Promise<void> => {
    if (!panel?.visible) return;
    const { htmlReport } = await import('../core/report/html/page');
    if (panel) panel.webview.html = htmlReport(workspace.audit);
  };
  const create = (): vscode.WebviewPanel => {
    const options = { enableScripts: false, enableFindWidget: true, localResourceRoots: [] };
    const created = vscode.window.createWebviewPanel(
      'toolvet.report',
      'Toolvet Report',
      vscode.ViewColumn.Active,
      options,
    );
    created.onDidDispose(() => (panel = undefined));
    created.onDidChangeViewState(draw);
    return created;
  };
  const drawIfIdle = (): unknown => workspace.scanning.size === 0 && draw();
  context.subscriptions.push(workspace.onDidAudit(drawIfIdle), workspace.onDidChangeScanning(drawIfIdle));
  registerCommand(toolvet, 'openReport', async () => {
    await workspace.settled();
    (panel ??= create()).reveal();
    await draw();
  });
}
