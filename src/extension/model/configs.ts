import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import type { ConfigFile, ConfigLocation } from '../../core/config/entry';
import { findConfigs, findUserConfigs, locationOf, PROJECT_CONFIG_PATHS } from '../../host/config/discover';
import { loadConfig } from '../../host/config/load';
import { displayPath, isInside } from '../../host/paths';
import { Watchers } from './watchers';

/** The configs and the folders above them: deleting or renaming a folder is reported for that folder alone. */
const WATCHED = new Set(
  PROJECT_CONFIG_PATHS.flatMap((file) => file.split('/').map((_, index, steps) => steps.slice(0, index + 1).join('/'))),
);

/** The open folders on this machine's disk. */
export function workspaceFolders(): vscode.WorkspaceFolder[] {
  return (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
}

/** A file's path as the surfaces show it. */
export function sourceOf(file: string): string {
  const folders = workspaceFolders().map(({ uri }) => uri.fsPath);
  if (folders.some((folder) => isInside(folder, file))) return vscode.workspace.asRelativePath(file);
  return file === vscode.workspace.workspaceFile?.fsPath
    ? path.basename(file)
    : displayPath(folders[0] ?? homedir(), file);
}

/** Finds and watches the config files. An unsaved edit counts as the file's text. */
export class Configs {
  private files = new Map<string, ConfigFile>();
  private readonly edited = new Set<string>();
  private readonly added = new Map<string, ConfigLocation>();
  private readonly watchers = new Watchers(() => this.searchAgain());
  private mustSearch = true;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly onChange: () => void,
  ) {
    const { workspace, window } = vscode;
    const onEdit = ({ uri }: vscode.TextDocument): void => {
      if (uri.scheme !== 'file' || !this.files.has(uri.fsPath)) return;
      this.edited.add(uri.fsPath);
      onChange();
    };
    context.subscriptions.push(
      workspace.onDidChangeTextDocument(({ document }) => onEdit(document)),
      workspace.onDidOpenTextDocument((document) => document.isDirty && onEdit(document)),
      workspace.onDidCloseTextDocument(onEdit),
      workspace.onDidChangeWorkspaceFolders(() => this.searchAgain()),
      workspace.onDidChangeConfiguration(
        (change) => change.affectsConfiguration('toolvet.userConfigs') && this.searchAgain(),
      ),
      // Another client's first config appears where nothing is watched yet.
      window.onDidChangeWindowState(({ focused }) => focused && this.searchAgain()),
      this.watchers,
    );
  }

  searchAgain(): void {
    this.mustSearch = true;
    this.onChange();
  }

  /** Follows a config that stands in none of the usual places, until the window closes. */
  add(file: string): void {
    this.added.set(file, locationOf(file));
    this.searchAgain();
  }

  /** Whether the positions in `config` still hold. */
  isCurrent(config: ConfigFile): boolean {
    return this.files.get(config.location.path) === config && !this.edited.has(config.location.path);
  }

  /** A file whose text is the same keeps its object. */
  read(): readonly ConfigFile[] {
    const locations = this.mustSearch ? this.search() : [...this.files.values()].map(({ location }) => location);
    const reread = (location: ConfigLocation): ConfigFile => {
      const known = this.files.get(location.path);
      if (known && !this.mustSearch && !this.edited.has(location.path)) return known;
      const config = loadConfig(location, { text: unsavedText(location.path) });
      return known?.text && known.text === config.text && known.location.folder === location.folder ? known : config;
    };
    this.files = new Map(locations.map((location) => [location.path, reread(location)]));
    this.mustSearch = false;
    this.edited.clear();
    return [...this.files.values()];
  }

  private search(): ConfigLocation[] {
    const folders = workspaceFolders();
    const folder = folders[0]?.uri.fsPath;
    const { workspaceFile } = vscode.workspace;
    const profile = path.resolve(this.context.globalStorageUri.fsPath, '../../mcp.json');
    const withUser = vscode.workspace.getConfiguration('toolvet').get('userConfigs', true);
    const userFiles = withUser ? [profile, ...findUserConfigs().map((location) => location.path)] : [];
    const elsewhere: ConfigLocation[] = [
      ...this.added.values(),
      ...userFiles.map((file) => ({ path: file, level: 'user' as const, folder })),
      ...(workspaceFile?.scheme === 'file' ? [{ path: workspaceFile.fsPath, level: 'project' as const, folder }] : []),
    ];
    this.watchers.watch([
      ...folders.map(({ uri }) => new vscode.RelativePattern(uri, `{${[...WATCHED].join(',')}}`)),
      ...elsewhere.map(({ path: file }) => new vscode.RelativePattern(path.dirname(file), path.basename(file))),
    ]);
    const found = [
      ...elsewhere.filter((location) => existsSync(location.path)),
      ...folders.flatMap(({ uri }) => findConfigs(uri.fsPath)),
    ];
    return [...new Map(found.map((location) => [location.path, location])).values()];
  }
}

export function unsavedText(file: string): string | undefined {
  return vscode.workspace.textDocuments
    .find(({ uri, isDirty }) => isDirty && uri.scheme === 'file' && uri.fsPath === file)
    ?.getText();
}
