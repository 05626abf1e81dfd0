import * as vscode from 'vscode';
import type { ServerAudit } from '../../core/audit/audit';
import { digestOf } from '../../core/digest';
import type { Finding, ServerId } from '../../core/findings/finding';
import { atLeast } from '../../core/findings/severity';
import type { Item, Listing } from '../../core/listing/item';
import type { Claim } from '../../core/watch/claims';
import { cloakingFinding, cloakingSeverity, type CloakingSeverity } from '../../core/watch/cloaking';
import { heldDescriptionOf, type HeldTool } from '../../core/watch/held';
import { subjectOf } from '../announce';
import type { Toolvet } from '../toolvet';
import { Memory } from './memory';

const SEVERITIES: readonly CloakingSeverity[] = ['high', 'medium'];

interface Scan {
  readonly time: number;
  readonly tools: ReadonlyMap<string, Item>;
}

/** The last two scans of each server that gave all its tools. */
export class Scans {
  private readonly history = new Map<ServerId, readonly Scan[]>();
  private running: ReadonlySet<ServerId> = new Set();

  constructor({ workspace, context }: Toolvet, onEnd: () => void) {
    const follow = (): void => {
      const { scanning } = workspace;
      for (const id of scanning)
        if (!this.running.has(id) && !this.history.has(id)) this.add(id, workspace.server(id)?.listing, -Infinity);
      const ended = [...this.running].filter((id) => !scanning.has(id));
      for (const id of ended) this.add(id, workspace.server(id)?.listing, performance.now());
      this.running = new Set(scanning);
      if (ended.length > 0) onEnd();
    };
    context.subscriptions.push(workspace.onDidChangeScanning(follow));
  }

  of(server: ServerId): readonly Scan[] {
    return this.history.get(server) ?? [];
  }

  private add(server: ServerId, listing: Listing | undefined, time: number): void {
    if (!listing?.complete.includes('tool')) return;
    const tools = new Map(listing.items.filter(({ kind }) => kind === 'tool').map((item) => [item.name, item]));
    this.history.set(server, [...this.of(server).slice(-1), { time, tools }]);
  }
}

/** Finds servers that give the editor other descriptions than they give a scan. A finding stands while both texts do. */
export class Cloaking {
  /** When the editor got each tool that it did not have from its cache. */
  readonly arrivals = new WeakMap<HeldTool, number>();
  /** A scan once got the same text, so the editor is merely behind. */
  private readonly confirmed = new WeakSet<HeldTool>();
  private readonly found: Memory;

  constructor(
    context: vscode.ExtensionContext,
    private readonly scans: Scans,
  ) {
    this.found = new Memory(context.workspaceState, 'watch-cloaking');
  }

  /** `findingsOn` gives those on a held tool. Behind a guard, the editor gets only what is pinned. */
  findingsFor(
    { server, namesakes }: Claim<ServerAudit>,
    findingsOn: (tool: HeldTool) => readonly Finding[],
  ): Finding[] {
    if (server.entry?.guard?.observe === false) return [];
    const listed = new Set(server.listing?.items);
    const cloaked = [...namesakes].flatMap(([tool, items]) => {
      if (items.some((item) => heldDescriptionOf(item) === heldDescriptionOf(tool))) this.confirmed.add(tool);
      const item = items.find((candidate) => listed.has(candidate));
      if (!item || this.confirmed.has(tool)) return [];
      const tokenOf = (severity: string): string =>
        digestOf([severity, server.id, item.name, heldDescriptionOf(item) ?? '', heldDescriptionOf(tool) ?? '']).slice(
          -16,
        );
      const now = this.judge(server.id, tool, item, findingsOn(tool));
      const severity = SEVERITIES.find((each) => each === now || this.found.has(tokenOf(each)));
      return severity
        ? { token: tokenOf(severity), finding: cloakingFinding({ server: server.id, item }, severity) }
        : [];
    });
    if (cloaked.some(({ token, finding }) => finding.severity === 'high' && !this.found.has(token))) void warn(server);
    this.found.add(cloaked.map(({ token }) => token));
    return cloaked.map(({ finding }) => finding);
  }

  private judge(
    server: ServerId,
    tool: HeldTool,
    item: Item,
    findings: readonly Finding[],
  ): CloakingSeverity | undefined {
    const [first, second] = this.scans.of(server);
    const agrees = (scan: Scan): boolean =>
      scan.tools.has(item.name) && heldDescriptionOf(scan.tools.get(item.name) ?? item) === heldDescriptionOf(item);
    if (!first || !second || !agrees(first) || !agrees(second)) return undefined;
    const isPoisoned = findings.some(({ severity, path }) => atLeast(severity, 'high') && path[0] === 'description');
    return cloakingSeverity({ scans: [first.time, second.time], arrival: this.arrivals.get(tool), isPoisoned });
  }
}

async function warn(server: ServerAudit): Promise<void> {
  if (!vscode.workspace.getConfiguration('toolvet').get('notifyOfChanges', true)) return;
  const message = `${subjectOf([server])} gives VS Code other tool descriptions than it gives a scan.`;
  const answer = await vscode.window.showWarningMessage(
    message,
    'Show',
    ...(server.entry?.guard ? [] : ['Protect with Guard']),
  );
  if (answer === 'Show') await vscode.commands.executeCommand('toolvet.servers.focus');
  else if (answer) await vscode.commands.executeCommand('toolvet.protect', server.id);
}
