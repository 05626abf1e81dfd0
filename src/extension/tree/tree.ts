import * as vscode from 'vscode';
import type { ServerAudit } from '../../core/audit/audit';
import { digestOf } from '../../core/digest';
import { labelText } from '../../core/encode/label';
import { counted } from '../../core/phrases';
import { groupsOfServer } from '../../core/report/page';
import type { Workspace } from '../model/workspace';
import { needsAttention } from '../standing';
import type { Row, TreeContribution } from './row';
import { serverRow, strayGapRows } from './rows';

const VIEW = 'toolvet.servers';
/** With more servers to look at than this, they start collapsed. */
const MOST_EXPANDED = 5;
/** So does a server with more findings than this, which would hide the others. */
const MOST_EXPANDED_FINDINGS = 10;
const REDRAW_MS = 50;

const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

/** The sidebar: server, definition and finding, worst first. */
export class Tree implements vscode.TreeDataProvider<Row> {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly view = vscode.window.createTreeView(VIEW, { treeDataProvider: this, showCollapseAll: true });
  private readonly contributions: TreeContribution[] = [];
  private readonly ids = new WeakMap<Row, string>();
  private timer?: NodeJS.Timeout;

  constructor(
    context: vscode.ExtensionContext,
    private readonly workspace: Workspace,
  ) {
    const redraw = (): void => this.redraw();
    const stop = { dispose: () => clearTimeout(this.timer) };
    context.subscriptions.push(
      this.view,
      this.changed,
      stop,
      workspace.onDidAudit(redraw),
      workspace.onDidChangeScanning(redraw),
    );
  }

  contribute(contribution: TreeContribution): void {
    this.contributions.push(contribution);
  }

  redraw(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      const value = this.workspace.audit.servers.filter(needsAttention).length;
      this.view.badge = value > 0 ? { value, tooltip: `${counted(value, 'MCP server')} to look at` } : undefined;
      this.view.message = this.hint();
      this.changed.fire();
    }, REDRAW_MS);
  }

  async show(): Promise<void> {
    await vscode.commands.executeCommand(`${VIEW}.focus`);
  }

  async getChildren(parent?: Row): Promise<Row[]> {
    // Until the first audit the view shows progress, and not the claim that there are no servers.
    if (!this.workspace.hasAudited) await this.workspace.settled();
    const rows = parent ? (parent.children?.() ?? []) : this.roots();
    const repeats = new Map<string, number>();
    for (const row of rows) {
      const repeat = repeats.get(row.key) ?? 0;
      repeats.set(row.key, repeat + 1);
      this.ids.set(row, digestOf([(parent && this.ids.get(parent)) ?? '', row.key, repeat]));
    }
    return [...rows];
  }

  getTreeItem(row: Row): vscode.TreeItem {
    const tags = [...(row.tags ?? []), ...this.contributions.flatMap((contribution) => contribution.tags?.(row) ?? [])];
    const label = labelText(row.label, 300);
    const description = labelText(
      [...tags.map(({ lead }) => lead), row.description, ...tags.map(({ words }) => words)].filter(Boolean).join(' · '),
      300,
    );
    return {
      id: this.ids.get(row),
      label,
      description,
      iconPath: row.icon,
      collapsibleState: row.children ? (row.expanded ? Expanded : Collapsed) : None,
      contextValue: [row.kind, ...tags.map(({ context }) => context)].join(' '),
      command: row.command === undefined ? undefined : { title: 'Open', command: row.command, arguments: [row] },
      accessibilityInformation: {
        label: [row.spoken, label, description.replaceAll(' ·', ',')].filter(Boolean).join(', '),
      },
    };
  }

  async resolveTreeItem(item: vscode.TreeItem, row: Row): Promise<vscode.TreeItem> {
    return {
      ...item,
      tooltip: (await row.tooltip?.()) ?? labelText([row.label, row.description].filter(Boolean).join(': '), 2000),
    };
  }

  private roots(): Row[] {
    const { audit, scanning } = this.workspace;
    const showsSource = audit.servers.some(({ source }) => source !== audit.servers[0]?.source);
    const flagged = audit.servers.filter(needsAttention);
    const opens = (server: ServerAudit): boolean =>
      flagged.length <= MOST_EXPANDED &&
      flagged.includes(server) &&
      (flagged.length === 1 || groupsOfServer(server).length <= MOST_EXPANDED_FINDINGS);
    const servers = audit.servers.map((server) =>
      serverRow(server, {
        showsSource,
        isScanning: scanning.has(server.id),
        expanded: opens(server),
        extraRows: this.contributions.flatMap((contribution) => contribution.serverRows?.(server) ?? []),
      }),
    );
    return [
      ...strayGapRows(audit),
      ...servers,
      ...this.contributions.flatMap((contribution) => contribution.roots?.() ?? []),
    ];
  }

  private hint(): string | undefined {
    const {
      audit: { servers },
      scanning,
    } = this.workspace;
    if (servers.length === 0 || scanning.size > 0) return undefined;
    if (!vscode.workspace.isTrusted) return 'Restricted Mode: configs are checked, but no server is started.';
    return servers.some(({ listing }) => listing)
      ? undefined
      : 'Only the configs are checked so far. Use Rescan All Servers, above, to check the tools.';
  }
}
