import * as vscode from 'vscode';
import type { Editor, RowView } from '../protocol';
import { commandOf } from './convert';
import type { WorkerProcess } from './worker-process';

const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
const STATES = { leaf: None, collapsed: Collapsed, expanded: Expanded };

/** A command in a row's menu is given the row, whose token tells the worker what it stands for. */
export function treeProvider(
  workerProcess: WorkerProcess,
  onRedraw: vscode.Event<void>,
): vscode.TreeDataProvider<RowView> & Pick<Editor, 'redrawUnder'> {
  const changed = new vscode.EventEmitter<RowView | undefined>();
  const opened = new Set<RowView>();
  onRedraw(() => {
    opened.clear();
    changed.fire(undefined);
  });
  return {
    redrawUnder(kind) {
      for (const row of opened) if (row.context === kind) changed.fire(row);
      return Promise.resolve();
    },
    onDidChangeTreeData: changed.event,
    getParent: ({ parent }) => parent,
    getChildren(parent) {
      if (parent) opened.add(parent);
      return workerProcess.worker.rows(parent?.token);
    },
    getTreeItem: ({ token, label, description, spoken, icon, context, state, command }) => ({
      id: token,
      label,
      description,
      iconPath: new vscode.ThemeIcon(
        icon.id,
        icon.colour === undefined ? undefined : new vscode.ThemeColor(icon.colour),
      ),
      collapsibleState: STATES[state],
      contextValue: context,
      command: command === undefined ? undefined : commandOf({ title: 'Open', command, argument: { token } }),
      accessibilityInformation: { label: spoken },
    }),
    resolveTreeItem: async (item, { token }) => ({
      ...item,
      tooltip: new vscode.MarkdownString(await workerProcess.worker.tooltip(token)),
    }),
  };
}
