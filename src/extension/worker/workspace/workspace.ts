import { existsSync, mkdirSync, watch, type FSWatcher } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Audit, Gap, ServerAudit, ServerState } from '../../../core/audit/audit';
import { auditServers, configGaps } from '../../../core/audit/audit-servers';
import type { ConfigFile, ServerEntry } from '../../../core/config/entry';
import { plainText } from '../../../core/encode/plain';
import { messageOf, UserError } from '../../../core/errors';
import type { ServerId } from '../../../core/findings/finding';
import { gapOf } from '../../../core/listing/gap';
import { failedListing } from '../../../core/listing/item';
import { grantsFile } from '../../../host/consent';
import { displayPath, isInside, relativePath } from '../../../host/paths';
import { today } from '../../../host/today';
import { entryState, recalled } from '../../../host/trust/servers';
import { recordsFolder } from '../../../host/trust/store';
import type { DocumentId, Editor, WindowState } from '../../protocol';
import { Configs, watchedFile } from './configs';
import { Copies } from './copies';
import { CLIPBOARD, rereadSaved, type Saved } from './saved';
import { SerialTask } from './serial-task';
import { faultText, Teams } from './teams';

/** For a burst of changes, such as typing. */
const DEBOUNCE_MS = 150;
export const SAMPLE_ID = 'sample';
const NO_AUDIT: Audit = { servers: [], gaps: [], unusedIgnores: [] };

/** Reads the configs, the team's files and the records, and gives the audit that every surface shows. It decides nothing. */
export class Workspace {
  audit = NO_AUDIT;
  readonly unsaved = new Map<DocumentId, string>();
  readonly teams = new Teams();
  readonly configs = new Configs(this.unsaved, this.teams);
  readonly copies: Copies;
  /** By the document, or `CLIPBOARD`. */
  readonly saved = new Map<DocumentId, Saved>();
  /** Servers that stand in no config: those that only VS Code knows, and the walkthrough's sample. */
  readonly others = new Map<ServerId, ServerState>();
  /** By `npm:NAME`, as it was asked for. */
  readonly vetted = new Map<ServerId, ServerState>();
  /** The servers that are being listed. */
  readonly scanning = new Set<ServerId>();
  /** What a feature could not check, by its name. */
  readonly failures = new Map<string, string>();
  private readonly listeners: (() => unknown)[] = [];
  private readonly states = new WeakMap<ServerEntry, ServerState>();
  private readonly task = new SerialTask(
    () => this.auditAndTell(),
    (error) => this.logError(error),
  );
  private readonly typed = new Map<DocumentId, string>();
  private told?: Promise<unknown>;
  private debounce?: NodeJS.Timeout;
  private watcher?: FSWatcher;

  constructor(
    readonly editor: Editor,
    public window: WindowState,
  ) {
    this.copies = new Copies(editor);
  }

  /** For each new audit, and whenever a scan begins or ends. */
  onChange(listener: () => unknown): void {
    this.listeners.push(listener);
  }

  server(id: ServerId | undefined): ServerAudit | undefined {
    return this.audit.servers.find((server) => server.id === id);
  }

  /** Audits again, starting nothing. Calls that arrive while an audit runs share the next one. Never rejects. */
  async refresh(): Promise<Audit> {
    clearTimeout(this.debounce);
    this.debounce = undefined;
    await this.task.run();
    return this.audit;
  }

  /** Looks for configs again too, since a workspace's settings can hide a change from the watchers. */
  reread(): Promise<Audit> {
    this.configs.searchAgain();
    return this.refresh();
  }

  private refreshSoon(): void {
    clearTimeout(this.debounce);
    this.debounce = setTimeout(() => void this.refresh(), DEBOUNCE_MS);
  }

  /** The audit, once it takes in every change so far. */
  async settled(): Promise<Audit> {
    await (this.debounce ? this.refresh() : this.task.latest);
    return this.audit;
  }

  setScanning(servers: readonly ServerState[], isScanning: boolean): void {
    for (const { id } of servers) {
      if (isScanning) this.scanning.add(id);
      else this.scanning.delete(id);
    }
    this.tell();
  }

  documentChanged(document: DocumentId, unsaved: string | undefined): void {
    if (unsaved !== undefined) this.typed.set(document, unsaved);
    if (unsaved !== undefined) this.unsaved.set(document, unsaved);
    else if (!this.unsaved.delete(document) && !this.configs.files.has(document)) return;
    else if (!path.isAbsolute(document)) this.saved.delete(document);
    this.configs.noteEdit(document);
    this.refreshSoon();
  }

  filesChanged(file: string | undefined): void {
    const isInProject = file !== undefined && this.window.folders.some((folder) => isInside(folder.path, file));
    const isKnown = (inProject: string): boolean =>
      (this.configs.files.has(inProject) && existsSync(inProject)) || this.teams.files.includes(inProject);
    if (isInProject && !isKnown(file)) this.configs.searchAgain();
    else this.configs.readAgain();
    this.refreshSoon();
  }

  /** Whether a config is as the user has typed it in this window. */
  isAsTyped(file: string): boolean {
    const squeezed = (text?: string): string | undefined => text?.replace(/\s+/g, '');
    return this.typed.has(file) && squeezed(this.typed.get(file)) === squeezed(this.configs.files.get(file)?.text);
  }

  /** A file's path as the surfaces show it. */
  sourceOf(file: string): string {
    const { folders, workspaceFile } = this.window;
    const holder = folders
      .filter((folder) => isInside(folder.path, file))
      .sort((a, b) => b.path.length - a.path.length)[0];
    if (holder) return (folders.length > 1 ? `${holder.name}/` : '') + relativePath(holder.path, file);
    return file === workspaceFile ? path.basename(file) : displayPath(folders[0]?.path ?? homedir(), file);
  }

  /** With its team's view and its record, restored from this workspace's copy where that is needed. */
  async recall(server: ServerState): Promise<ServerState> {
    const team = this.teams.of(server) ?? this.teams.organisationAlone;
    const { entry } = server;
    const mustBePinned =
      entry?.file.level === 'project' && team !== undefined && isInside(team.folder, entry.file.path);
    const read = (): ServerState =>
      recalled({ ...server, origin: entry?.file.path ?? server.source }, team, mustBePinned);
    let state = read();
    if (state.entry?.disabled || (!state.record && state.listing)) return state;
    try {
      while (await this.copies.restore(state)) state = read();
    } catch (error) {
      return { ...state, listing: failedListing(gapOf(error, 'file')) };
    }
    return state;
  }

  logError(error: unknown): void {
    void this.editor.log(
      'error',
      plainText(error instanceof Error && !(error instanceof UserError) ? String(error.stack) : messageOf(error)),
    );
  }

  /** Resolves once the listeners have done with the last audit. */
  async dispose(): Promise<void> {
    this.watcher?.close();
    await this.settled();
    await this.told;
  }

  private tell(): void {
    this.told = Promise.all(
      this.listeners.map((listener) =>
        Promise.resolve()
          .then(listener)
          .catch((error: unknown) => this.logError(error)),
      ),
    );
  }

  private async auditAndTell(): Promise<void> {
    await setImmediate();
    try {
      this.audit = await this.auditNow();
      for (const server of this.audit.servers) await this.copies.keep(server);
    } catch (error) {
      this.logError(error);
      const reason = `The audit failed, so nothing is checked: ${messageOf(error)}`;
      this.audit = { ...NO_AUDIT, gaps: [{ kind: 'file', server: null, source: 'Toolvet', reason }] };
    }
    this.tell();
  }

  private async auditNow(): Promise<Audit> {
    const { configs, teams, saved, window } = this;
    teams.read(window);
    configs.read(window);
    for (const [id, listing] of saved) saved.set(id, rereadSaved(id, listing, this.unsaved.get(id)));
    const onDisk = [...teams.files, grantsFile(), ...[...saved.keys()].filter((id) => path.isAbsolute(id))];
    void this.editor.follow(
      [...configs.files.keys(), ...saved.keys(), ...teams.files],
      [...configs.watched, ...onDisk.map(watchedFile)],
    );

    const files = [...configs.files.values()];
    const configured = files.flatMap((config) => config.servers.map((entry) => this.stateOf(entry, config)));
    const servers: ServerState[] = [];
    for (const server of [...configured, ...this.others.values()]) servers.push(await this.recall(server));
    if (servers.length > 0) this.watchRecords();
    const gaps = [
      ...files.flatMap((config) => configGaps(config, this.sourceOf(config.location.path))),
      ...configs.searches
        .flatMap(({ problems }) => problems)
        .map(({ path: file, ...gap }) => ({ ...gap, server: null, source: this.sourceOf(file) })),
      ...teams.all
        .flatMap(({ faults }) =>
          [...faults].map(([file, fault]) => [this.sourceOf(file), faultText(file, fault)] as const),
        )
        .concat([...this.failures], teams.organisationFault ? [['Policy', messageOf(teams.organisationFault)]] : [])
        .map(([source, reason]): Gap => ({ kind: 'file', server: null, source, reason })),
    ];
    const listings = await Promise.all(
      [...saved].map(([id, { listing }]) => this.recall({ id, listing, ...this.namesOfSaved(id) })),
    );
    const excluded = configs.searches.flatMap((search) => search.excluded.map((file) => this.sourceOf(file)));
    return {
      ...auditServers(servers, { today: today(), gaps, alone: [...listings, ...this.vetted.values()] }),
      excluded,
    };
  }

  private stateOf(entry: ServerEntry, config: ConfigFile): ServerState {
    let state = this.states.get(entry);
    if (!state) this.states.set(entry, (state = entryState(entry, config, '')));
    return { ...state, source: this.sourceOf(config.location.path) };
  }

  private namesOfSaved(id: DocumentId): Pick<ServerState, 'name' | 'source'> {
    if (id === CLIPBOARD) return { name: CLIPBOARD, source: 'the clipboard' };
    return { name: path.parse(id).name, source: path.isAbsolute(id) ? this.sourceOf(id) : path.basename(id) };
  }

  /** Guards, terminals and other windows write to the same records. */
  private watchRecords(): void {
    const folder = recordsFolder();
    if (this.watcher) return;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    this.watcher = watch(folder, { persistent: false }, (_event, name) => {
      // The folder itself has gone, and the next audit watches a new one.
      if (name === path.basename(folder)) this.watcher = void this.watcher?.close();
      if (!name?.match(/\.(?:tmp|lock)$/)) this.debounce ??= setTimeout(() => void this.refresh(), DEBOUNCE_MS);
    }).on('error', (error) => this.logError(error));
  }
}
