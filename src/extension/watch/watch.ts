import type * as vscode from 'vscode';
import type { Gap, ServerAudit, ServerState } from '../../core/audit/audit';
import { messageOf } from '../../core/errors';
import type { ServerId } from '../../core/findings/finding';
import { OUTDATED } from '../../core/listing/outdated';
import type { PendingChange } from '../../core/pins/change-finding';
import type { ServerPins } from '../../core/pins/pins';
import { viewOf } from '../../core/watch/held';
import { echoOf } from '../../core/watch/overlap';
import { Chore } from '../chore';
import { entryLocation } from '../problems/locate';
import type { Toolvet } from '../toolvet';
import { Scans } from './cloaking';
import { isWatched } from './fingerprints';
import { Memory } from './memory';
import type { Survey, Surveyor, Watched } from './survey';
import { editorTools, type EditorTool } from './tools';

const SOURCE = 'VS Code’s tool list';
const NO_SURVEY: Survey = { groups: [], cloaking: [], decided: [] };
/** The editor has no event for a change to its tools. */
const POLL_MS = 400;
/** The editor fills its list from its cache while it starts. */
const STARTING_MS = 2000;

/** Follows the MCP tools that the editor itself holds, and adds to the audit what no scan tells of them. It starts nothing. */
export class Watch {
  private tools: readonly EditorTool[] = [];
  private arrival?: number;
  private survey = NO_SURVEY;
  private gaps: readonly Gap[] = [];
  /** What the last survey was made from. */
  private inputs: readonly unknown[] = [];
  private surveyor?: Promise<Surveyor>;
  private readonly chore: Chore;
  private readonly scans: Scans;
  /** The changes that the watch found, as a scan or a guard would come upon them. */
  private readonly echoes: Memory;

  constructor(private readonly toolvet: Toolvet) {
    const { workspace, context, log } = toolvet;
    const started = performance.now();
    this.chore = new Chore(log, () => this.update());
    this.echoes = new Memory(context.workspaceState, 'watch-echoes');
    this.scans = new Scans(toolvet, () => {
      this.inputs = [];
      void this.chore.run();
    });
    workspace.contribute({
      servers: () =>
        this.survey.groups
          .filter(({ shown }) => shown.length > 0)
          .map(({ id, name }) => ({ id, name, source: SOURCE })),
      amend: (server) => this.amend(server),
      gaps: () => this.gaps,
      locate: ({ server }) => this.locate(server),
      isRepeat: (change) => this.isRepeat(change),
    });
    toolvet.tree.contribute({
      tags: ({ kind, server }) =>
        kind === 'server' && server && isWatched(server.id) ? [{ context: 'watched', lead: 'in VS Code' }] : [],
    });
    const poll = setInterval(() => {
      const tools = editorTools(this.tools);
      if (tools === this.tools) return;
      this.tools = tools;
      this.arrival = performance.now() - started > STARTING_MS ? performance.now() : undefined;
      void this.chore.run();
    }, POLL_MS);
    context.subscriptions.push(
      { dispose: () => clearInterval(poll) },
      workspace.onDidAudit(() => this.chore.run()),
    );
  }

  /** Resolves once the audit shows all that the watch has seen. */
  async settled(): Promise<void> {
    await this.chore.run();
    await this.toolvet.workspace.settled();
  }

  /** For a group of the editor's tools, the configured server that surely offers them. Any other id stays as it is. */
  configuredId(id: ServerId): ServerId | undefined {
    return isWatched(id) ? this.group(id)?.owner : id;
  }

  /** A tool has changed in the editor, and no listed server is known to offer it. */
  get hasUnattributedChanges(): boolean {
    return this.changes().some(({ server }) => this.group(server)?.claims.length === 0);
  }

  /** A first scan pins what it finds, even a definition that the watch saw change. Here the earlier one takes its place. */
  trustedPins(pins: ServerPins): ServerPins {
    const changes = new Map(this.changes().map((change) => [viewOf(change.item), change]));
    if (changes.size === 0) return pins;
    const items = pins.items.flatMap((pin) => {
      const change = pin.kind === 'tool' && !pin.approved ? changes.get(viewOf(pin)) : undefined;
      return !change ? pin : change.before ? { ...change.before, name: pin.name } : [];
    });
    return { kinds: pins.kinds, items };
  }

  private group(id: ServerId): Watched | undefined {
    return this.survey.groups.find((group) => group.id === id);
  }

  private changes(): PendingChange[] {
    return this.toolvet.workspace.audit.servers.filter(({ id }) => isWatched(id)).flatMap(({ changes }) => changes);
  }

  private amend(server: ServerState): ServerState {
    const { id, listing, observed = [] } = server;
    const group = this.group(id);
    if (group) {
      // No kind counts as complete: a tool that goes may only have been stopped or withheld.
      const held = {
        items: group.shown,
        complete: [],
        gaps: group.gaps.map((reason) => ({ kind: 'limit' as const, reason })),
      };
      return { ...server, listing: held, observed: group.findings, judgedApart: true };
    }
    const cloaking = this.survey.cloaking.filter(
      (finding) => finding.server === id && listing?.items.includes(finding.item),
    );
    if (cloaking.length > 0) return { ...server, observed: [...observed, ...cloaking] };
    const isOvertaken = listing && this.survey.groups.some(({ owner, hasChanged }) => owner === id && hasChanged);
    return isOvertaken ? { ...server, listing: { ...listing, gaps: [...listing.gaps, OUTDATED.byEditor] } } : server;
  }

  private locate(id: ServerId): vscode.Location | undefined {
    const { workspace } = this.toolvet;
    const owner = isWatched(id) ? workspace.server(this.configuredId(id) ?? '') : undefined;
    return owner && entryLocation(workspace, owner);
  }

  /** The editor does not show safety hints, so a change to them is always news. */
  private isRepeat({ server, item, before, aspects }: PendingChange): boolean {
    if (this.echoes.isEmpty || item.kind !== 'tool' || aspects.includes('weaker safety hints')) return false;
    return (!before || viewOf(before) !== viewOf(item)) && this.echoes.has(echoOf(server, item));
  }

  private noteEchoes(): void {
    const changed = new Set(this.changes().map(({ item }) => item));
    const claims =
      changed.size === 0
        ? []
        : this.survey.groups.flatMap((group) => group.claims.map((claim) => ({ ...claim, group })));
    this.echoes.add(
      claims.flatMap(({ server, prefix, group }) =>
        [...group.tools]
          .filter(([, item]) => changed.has(item))
          .map(([tool]) => echoOf(server.id, { ...tool, name: tool.name.slice(prefix.length) })),
      ),
    );
  }

  private async update(): Promise<void> {
    const { workspace } = this.toolvet;
    if (this.tools.length === 0 && this.survey === NO_SURVEY) return;
    const { servers } = await workspace.settled();
    const configured = servers.filter(({ entry }) => entry && !entry.disabled);
    const inputs = [
      this.tools,
      ...configured.flatMap(signaturesOf),
      ...servers.filter(({ id }) => isWatched(id)).map(({ pins }) => pins),
    ];
    if (inputs.length === this.inputs.length && inputs.every((input, index) => input === this.inputs[index])) return;
    this.inputs = inputs;
    try {
      this.surveyor ??= import('./survey').then(({ Surveyor }) => new Surveyor(this.toolvet, this.scans));
      const { tools, arrival } = this;
      [this.survey, this.gaps] = [await (await this.surveyor).survey(tools, configured, arrival), []];
    } catch (error) {
      this.gaps = [{ kind: 'file', server: null, source: SOURCE, reason: messageOf(error) }];
    }
    await (this.survey.decided.length > 0 ? workspace.approve(this.survey.decided) : workspace.refresh());
    this.noteEchoes();
  }
}

/** What a survey depends on. An audit that leaves these the same, as most do, needs none. */
function signaturesOf({ id, listing, pins, changes, entry }: ServerAudit): unknown[] {
  return [id, listing?.items, pins, changes.length, entry?.guard?.observe];
}
