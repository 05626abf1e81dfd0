import { setImmediate } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Audit, Gap, ServerAudit, ServerState } from '../../core/audit/audit';
import type { ServerRecord } from '../../core/audit/record';
import type { ConfigFile } from '../../core/config/entry';
import { plainText } from '../../core/encode/plain';
import { messageOf } from '../../core/errors';
import type { Place, ServerId } from '../../core/findings/finding';
import type { Listing } from '../../core/listing/item';
import type { PendingChange } from '../../core/pins/change-finding';
import type { Auditor } from './auditor';
import { Configs, sourceOf } from './configs';

const DEBOUNCE_MS = 150;
const NO_AUDIT: Audit = { servers: [], gaps: [], unusedIgnores: [] };

/** What a feature adds to each audit. It calls `refresh` when that changes. */
export interface Contribution {
  /** Servers that stand in no config. One without a listing gets the listing and pins that `record` stored for its id. */
  servers?(): readonly ServerState[];
  /** Adds to a server just before it is judged: `team` for the policy and lockfile, `observed` for findings. */
  amend?(server: ServerState): ServerState;
  gaps?(): readonly Gap[];
  /** Drops what it has read from files. */
  reread?(): void;
  /** Where a place of one of its servers stands in a file. */
  locate?(place: Place): vscode.Location | undefined;
  /** Whether the change was announced already, when it was found in another way. */
  isRepeat?(change: PendingChange): boolean;
}

/** The model: it holds the configs, listings and pins, and emits the audit that every surface shows. */
export class Workspace {
  private readonly audited = new vscode.EventEmitter<Audit>();
  private readonly approved = new vscode.EventEmitter<readonly PendingChange[]>();
  private readonly scanningChanged = new vscode.EventEmitter<void>();
  readonly onDidAudit = this.audited.event;
  /** Fires once the pins have moved, and `audit` shows them. */
  readonly onDidApprove = this.approved.event;
  readonly onDidChangeScanning = this.scanningChanged.event;

  readonly configs: Configs;
  audit = NO_AUDIT;
  /** The configs as `audit` saw them, by path. */
  files: ReadonlyMap<string, ConfigFile> = new Map();
  /** The servers that are being listed. */
  readonly scanning = new Set<ServerId>();

  private readonly contributions: Contribution[] = [];
  private auditor?: Promise<Auditor>;
  private debounce?: NodeJS.Timeout;
  private latest = Promise.resolve(NO_AUDIT);
  private isQueued = false;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.configs = new Configs(context, () => this.refreshSoon());
    const trust = vscode.workspace.onDidGrantWorkspaceTrust(() => this.refresh());
    context.subscriptions.push(trust, this.audited, this.approved, this.scanningChanged, {
      dispose: () => clearTimeout(this.debounce),
    });
  }

  get hasAudited(): boolean {
    return this.audit !== NO_AUDIT;
  }

  contribute(contribution: Contribution): void {
    this.contributions.push(contribution);
  }

  server(id: ServerId): ServerAudit | undefined {
    return this.audit.servers.find((server) => server.id === id);
  }

  locate(place: Place): vscode.Location | undefined {
    return this.contributions.map((contribution) => contribution.locate?.(place)).find(Boolean);
  }

  isRepeat(change: PendingChange): boolean {
    return this.contributions.some((contribution) => contribution.isRepeat?.(change));
  }

  /** Audits again, starting nothing. Calls that arrive while an audit runs share the next one. Never rejects. */
  refresh(): Promise<Audit> {
    clearTimeout(this.debounce);
    this.debounce = undefined;
    if (!this.isQueued) {
      this.isQueued = true;
      this.latest = this.latest.then(() => this.auditAndEmit());
    }
    return this.latest;
  }

  /** Reads every file again, since a workspace's settings can hide a change from the watchers. */
  reread(): Promise<Audit> {
    this.configs.searchAgain();
    for (const contribution of this.contributions) contribution.reread?.();
    return this.refresh();
  }

  /** For a burst of changes, such as typing. */
  refreshSoon(): void {
    clearTimeout(this.debounce);
    this.debounce = setTimeout(() => void this.refresh(), DEBOUNCE_MS);
  }

  /** The audit, once it takes in every change so far. */
  settled(): Promise<Audit> {
    return this.debounce ? this.refresh() : this.latest;
  }

  setScanning(servers: readonly ServerState[], isScanning: boolean): void {
    for (const { id } of servers) {
      if (isScanning) this.scanning.add(id);
      else this.scanning.delete(id);
    }
    this.scanningChanged.fire();
  }

  /** Stores what a server listed, and audits it. Its first listing is pinned as seen. */
  async record(server: ServerState, listing: Listing): Promise<void> {
    const auditor = await this.loadAuditor();
    await auditor.record(server, listing);
    await Promise.all([auditor.records.save(), this.refresh()]);
  }

  async recordOf(server: ServerId): Promise<ServerRecord> {
    return (await this.loadAuditor()).records.get(server);
  }

  /** Stores what was learnt of a server other than by listing it. The next audit shows it. */
  async updateRecord(server: ServerId, change: (record: ServerRecord) => ServerRecord): Promise<void> {
    const { records } = await this.loadAuditor();
    await records.update(server, change);
    await records.save();
  }

  /** Only for changes that a person was shown and agreed to. */
  async approve(changes: readonly PendingChange[]): Promise<void> {
    try {
      await (await this.loadAuditor()).approve(changes);
    } finally {
      await this.refresh();
    }
    this.approved.fire(changes);
  }

  async forget(server: ServerId): Promise<void> {
    await (await this.loadAuditor()).records.forget(server);
    await this.refresh();
  }

  private loadAuditor(): Promise<Auditor> {
    return (this.auditor ??= import('./auditor').then(({ Auditor }) => new Auditor(this.context.workspaceState)));
  }

  private async auditAndEmit(): Promise<Audit> {
    await setImmediate();
    this.isQueued = false;
    try {
      const configs = this.configs.read();
      this.audit = await this.auditOf(configs);
      this.files = new Map(configs.map((config) => [config.location.path, config]));
    } catch (error) {
      const reason = `The audit failed, so nothing is checked: ${messageOf(error)}`;
      this.log.error(plainText(reason));
      this.audit = { ...NO_AUDIT, gaps: [{ kind: 'file', server: null, source: 'Toolvet', reason }] };
    }
    this.audited.fire(this.audit);
    return this.audit;
  }

  private async auditOf(configs: readonly ConfigFile[]): Promise<Audit> {
    const configured = configs.flatMap(({ location, servers }) => {
      const source = sourceOf(location.path);
      return servers.map((entry): ServerState => ({ id: entry.id, name: entry.name, source, entry }));
    });
    const found = [...configured, ...this.contributions.flatMap((contribution) => contribution.servers?.() ?? [])];
    const gaps = (): Gap[] => this.contributions.flatMap((contribution) => contribution.gaps?.() ?? []);
    if (found.length === 0 && configs.every(({ problems }) => problems.length === 0))
      return { ...NO_AUDIT, gaps: gaps() };

    const auditor = await this.loadAuditor();
    const servers: ServerState[] = [];
    for (const server of found) {
      servers.push(
        this.contributions.reduce(
          (state, contribution) => contribution.amend?.(state) ?? state,
          await auditor.recall(server),
        ),
      );
    }
    return auditor.audit(servers, configs, gaps());
  }
}
