import { existsSync } from 'node:fs';
import path from 'node:path';
import type { ConfigFile, ConfigLocation } from '../../../core/config/entry';
import { editorList } from '../../../core/config/server-lists';
import { CONFIG_NAMES, findConfigs, findUserConfigs, locationOf } from '../../../host/config/discover';
import { loadConfig } from '../../../host/config/load';
import { thisMachine } from '../../../host/config/machine';
import { searchConfigs, WATCHED_GLOBS, type Search } from '../../../host/config/search';
import { launchGrant } from '../../../host/consent';
import { foldersUpFrom, isInside } from '../../../host/paths';
import type { DocumentId, WatchedFiles, WindowState } from '../../protocol';
import type { Teams } from './teams';

/** A folder such as .vscode that is made, deleted or renamed is reported alone, without the configs in it. */
const WATCHED = `{${[...new Set([...WATCHED_GLOBS, ...[...CONFIG_NAMES].map((name) => `**/${name}`)])].join(',')}}`;

export function watchedFile(file: string): WatchedFiles {
  return { folder: path.dirname(file), glob: path.basename(file) };
}

/** Equal for two readings of a file that mean the same. */
function summaryOf({ text, location, servers, problems }: ConfigFile): string {
  const entries = servers.map((entry) => [launchGrant(entry), entry.disabled, entry.lists]);
  return JSON.stringify([text, location.folder, entries, problems]);
}

/** Finds the config files. An unsaved edit counts as the file's text. */
export class Configs {
  files: ReadonlyMap<string, ConfigFile> = new Map();
  watched: readonly WatchedFiles[] = [];
  /** Of each open folder. Walking a large project takes a while, so it is kept until something may have moved. */
  searches: readonly Search[] = [];
  private searchedFor = '';
  private readonly added = new Map<string, ConfigLocation>();
  private readonly edited = new Set<string>();
  private mustRead = true;

  constructor(
    private readonly unsaved: ReadonlyMap<DocumentId, string>,
    private readonly teams: Teams,
  ) {}

  /** The known files, and the usual places. */
  readAgain(): void {
    this.mustRead = true;
  }

  /** The folders below too. */
  searchAgain(): void {
    [this.mustRead, this.searchedFor] = [true, ''];
  }

  noteEdit(file: string): void {
    if (this.files.has(file)) this.edited.add(file);
  }

  /** Follows a config that no search finds, until the window closes. */
  add(file: string): void {
    this.added.set(file, locationOf(file));
    this.readAgain();
  }

  /** The files in which the positions that were last read no longer hold. */
  get outdated(): string[] {
    return [...this.edited];
  }

  /** A file that is the same keeps its object. */
  read(window: WindowState): void {
    this.search(window);
    const locations = this.mustRead ? this.locate(window) : [...this.files.values()].map(({ location }) => location);
    const { serverLists } = window;
    const list = serverLists && editorList('VS Code’s list of MCP servers', (key) => serverLists[key]);
    const reread = (location: ConfigLocation): ConfigFile => {
      const known = this.files.get(location.path);
      if (known && !this.mustRead && !this.edited.has(location.path)) return known;
      const config = loadConfig(location, { text: this.unsaved.get(location.path), editorList: list });
      return known && summaryOf(known) === summaryOf(config) ? known : config;
    };
    this.files = new Map(locations.map((location) => [location.path, reread(location)]));
    this.mustRead = false;
    this.edited.clear();
  }

  private search({ folders }: WindowState): void {
    const wanted = folders.map(({ path: folder }) => ({
      folder,
      patterns: this.teams.all.find((team) => team.folder === folder)?.policy.exclude ?? [],
    }));
    if (JSON.stringify(wanted) === this.searchedFor) return;
    this.searches = wanted.map((exclusions) => searchConfigs(exclusions.folder, exclusions));
    [this.mustRead, this.searchedFor] = [true, JSON.stringify(wanted)];
  }

  private locate({ folders, workspaceFile, profileConfig, settings }: WindowState): ConfigLocation[] {
    const folder = folders[0]?.path;
    const userFiles = settings.userConfigs
      ? [{ path: profileConfig, level: 'user', folder } as const, ...findUserConfigs(thisMachine(), folder)]
      : [];
    const isWanted = ({ level }: ConfigLocation): boolean => settings.userConfigs || level === 'project';
    const searched = this.searches.flatMap(({ locations }) => locations.filter(isWanted));
    const elsewhere: ConfigLocation[] = [
      ...this.added.values(),
      ...userFiles,
      ...(workspaceFile === undefined ? [] : [{ path: workspaceFile, level: 'project' as const, folder }]),
    ];
    const isBelow = (file: string): boolean => folders.some((each) => each.path !== file && isInside(each.path, file));
    const holders = searched.flatMap((location) => foldersUpFrom(path.dirname(location.path)).filter(isBelow));
    this.watched = [
      ...folders.map((each) => ({ folder: each.path, glob: WATCHED })),
      ...[...elsewhere, ...searched].map((location) => watchedFile(location.path)),
      ...holders.map(watchedFile),
    ];
    const found = [
      ...[...searched, ...elsewhere].filter((location) => existsSync(location.path)),
      ...folders.flatMap((each) => findConfigs(each.path)),
    ];
    return [...new Map(found.map((location) => [location.path, location])).values()];
  }
}
