import path from 'node:path';
import { existsSync } from 'node:fs';
import type { ConfigFile, ConfigLocation } from '../../../core/config/entry';
import { findConfigs, findUserConfigs, locationOf, PROJECT_CONFIG_PATHS } from '../../../host/config/discover';
import { loadConfig } from '../../../host/config/load';
import { thisMachine } from '../../../host/config/machine';
import { launchGrant } from '../../../host/consent';
import type { DocumentId, WatchedFiles, WindowState } from '../../protocol';

/** The configs and the folders above them: deleting or renaming a folder is reported for that folder alone. */
const WATCHED = new Set(
  PROJECT_CONFIG_PATHS.flatMap((file) => file.split('/').map((_, index, steps) => steps.slice(0, index + 1).join('/'))),
);

export function watchedFile(file: string): WatchedFiles {
  return { folder: path.dirname(file), glob: path.basename(file) };
}

/** Finds the config files. An unsaved edit counts as the file's text. */
export class Configs {
  files: ReadonlyMap<string, ConfigFile> = new Map();
  watched: readonly WatchedFiles[] = [];
  private readonly added = new Map<string, ConfigLocation>();
  private readonly edited = new Set<string>();
  private mustSearch = true;

  constructor(private readonly unsaved: ReadonlyMap<DocumentId, string>) {}

  searchAgain(): void {
    this.mustSearch = true;
  }

  noteEdit(file: string): void {
    if (this.files.has(file)) this.edited.add(file);
  }

  /** Follows a config that stands in none of the usual places, until the window closes. */
  add(file: string): void {
    this.added.set(file, locationOf(file));
    this.searchAgain();
  }

  /** The files in which the positions that were last read no longer hold. */
  get outdated(): string[] {
    return [...this.edited];
  }

  /** A file that is the same keeps its object. */
  read(window: WindowState): void {
    const locations = this.mustSearch ? this.search(window) : [...this.files.values()].map(({ location }) => location);
    const reread = (location: ConfigLocation): ConfigFile => {
      const known = this.files.get(location.path);
      if (known && !this.mustSearch && !this.edited.has(location.path)) return known;
      const config = loadConfig(location, { text: this.unsaved.get(location.path) });
      const summary = ({ text, location: { folder }, servers, problems }: ConfigFile): string =>
        JSON.stringify([text, folder, servers.map(launchGrant), problems]);
      return known && summary(known) === summary(config) ? known : config;
    };
    this.files = new Map(locations.map((location) => [location.path, reread(location)]));
    this.mustSearch = false;
    this.edited.clear();
  }

  private search({ folders, workspaceFile, profileConfig, settings }: WindowState): ConfigLocation[] {
    const folder = folders[0]?.path;
    const userFiles = settings.userConfigs
      ? [{ path: profileConfig, level: 'user', folder } as const, ...findUserConfigs(thisMachine(), folder)]
      : [];
    const elsewhere: ConfigLocation[] = [
      ...this.added.values(),
      ...userFiles,
      ...(workspaceFile === undefined ? [] : [{ path: workspaceFile, level: 'project' as const, folder }]),
    ];
    this.watched = [
      ...folders.map((each) => ({ folder: each.path, glob: `{${[...WATCHED].join(',')}}` })),
      ...elsewhere.map((location) => watchedFile(location.path)),
    ];
    const found = [
      ...elsewhere.filter((location) => existsSync(location.path)),
      ...folders.flatMap((each) => findConfigs(each.path)),
    ];
    return [...new Map(found.map((location) => [location.path, location])).values()];
  }
}
