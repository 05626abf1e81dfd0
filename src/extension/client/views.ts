import * as vscode from 'vscode';
import type { Editor, RowView } from '../protocol';
import type { WorkerProcess } from './worker-process';

type Views = Pick<Editor, 'showStatus' | 'showReport' | 'reveal'>;

/** The status bar, the tree's frame and the report. */
export function views(
  { subscriptions }: vscode.ExtensionContext,
  workerProcess: WorkerProcess,
  treeDataProvider: vscode.TreeDataProvider<RowView>,
): Views {
  const { window } = vscode;
  const tree = window.createTreeView('toolvet.servers', { treeDataProvider, showCollapseAll: true });
  const item = window.createStatusBarItem('toolvet.status', vscode.StatusBarAlignment.Left);
  item.name = 'Toolvet';
  item.command = 'toolvet.servers.focus';
  let report: vscode.WebviewPanel | undefined;
  const tell = (): void =>
    workerProcess.tell((worker) => worker.viewsChanged({ tree: tree.visible, report: report?.visible ?? false }));
  const createReport = (): vscode.WebviewPanel => {
    // It has no script, and may load nothing.
    const options = { enableScripts: false, enableFindWidget: true, localResourceRoots: [] };
    const panel = window.createWebviewPanel('toolvet.report', 'Toolvet Report', vscode.ViewColumn.Active, options);
    panel.onDidChangeViewState(tell);
    panel.onDidDispose(() => {
      report = undefined;
      tell();
    });
    return panel;
  };
  subscriptions.push(tree, item, tree.onDidChangeVisibility(tell), workerProcess.onDidStart(tell));
  return {
    async showStatus({ bar, badge, hint, hasChanges }) {
      [tree.badge, tree.message] = [badge, hint];
      [item.text, item.tooltip] = [bar?.text ?? '', bar?.tooltip];
      item.accessibilityInformation = { label: bar?.tooltip ?? '', role: 'button' };
      item.backgroundColor = bar?.isWarning ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined;
      if (bar) item.show();
      else item.hide();
      await vscode.commands.executeCommand('setContext', 'toolvet.hasChanges', hasChanges);
    },
    reveal: async (row) => tree.reveal(row, { focus: true, expand: true }),
    showReport(html, reveal) {
      if (reveal) {
        (report ??= createReport()).reveal();
        tell();
      }
      if (report) report.webview.html = html;
      return Promise.resolve();
    },
  };
}
