import { readdirSync, lstatSync, type Dirent } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import ignore from 'ignore';
import type { ConfigLocation } from '../../core/config/entry';
import { parseJsonc } from '../../core/config/jsonc';
import { looksLikeEntry } from '../../core/config/read-launch';
import { isJsonObject, valueAt } from '../../core/json';
import type { ListingGap } from '../../core/listing/gap';
import { LOCKFILE_NAME } from '../../core/trust/lockfile';
import { readText } from '../files';
import { ignoredFolders, repositoryOf } from '../git';
import { foldersUpFrom, isInside, relativePath } from '../paths';
import { CONFIG_NAMES, configsIn, distinct, findConfigs, mayLeadToConfig, PROJECT_CONFIG_PATHS } from './discover';
import { thisMachine } from './machine';
import { filesMatching, mayHoldServers } from './matching';
import { userConfigPaths } from './user-paths';

const MOST_FOLDERS = 200_000;
const PACKAGES = 'node_modules';

/** Claude Code looks in every folder above the project; the other clients stop at the repository's root. */
const IN_ANY_PARENT = ['.mcp.json'];
const IN_REPOSITORY = /^(?:\.mcp\.json|\.github\/mcp\.json|\.codex\/config\.toml|(?:\.opencode\/)?opencode\.jsonc?)$/;

/** From a workspace folder. A config outside it, or under another name, is among a search's `locations`. */
export const WATCHED_GLOBS: readonly string[] = [...PROJECT_CONFIG_PATHS, '.gitignore'].map(
  (pattern) => `**/${pattern}`,
);

/** A policy's `exclude`, with the folder that it is relative to. */
export interface Exclusions {
  readonly folder: string;
  readonly patterns: readonly string[];
}

export interface Search {
  /** The folder's own configs, then those below it, then those above it. */
  readonly locations: readonly ConfigLocation[];
  /** The configs that the policy excludes. */
  readonly excluded: readonly string[];
  /** The lockfiles of the projects below, less those that the policy excludes. */
  readonly lockfiles?: readonly string[];
  /** What could not be searched. Each is a gap. */
  readonly problems: readonly (ListingGap & { readonly path: string })[];
}

/** Every config that a client can read when it is opened in `folder` or below. Git's ignores prune the folders below. */
export function searchConfigs(folder: string, exclusions?: Exclusions): Search {
  const root = path.resolve(folder);
  const own = findConfigs(root);
  const below = configsBelow(root);
  const above = configsAbove(root);
  const patterns = ignore({ ignorecase: false }).add(exclusions?.patterns ?? []);
  const isExcluded = ({ path: file }: Pick<ConfigLocation, 'path'>): boolean =>
    exclusions !== undefined &&
    isInside(exclusions.folder, file) &&
    patterns.ignores(relativePath(exclusions.folder, file));
  const userFiles = new Set(userConfigPaths(thisMachine()).map((known) => known.path));
  const others = distinct([...own, ...below.locations, ...above.locations])
    .slice(own.length)
    .filter((found) => !userFiles.has(found.path));
  return {
    locations: [...own, ...others.filter((found) => !isExcluded(found))],
    excluded: others.filter(isExcluded).map((found) => found.path),
    lockfiles: below.lockfiles?.filter((file) => !isExcluded({ path: file })),
    problems: [...below.problems, ...above.problems],
  };
}

function configsBelow(root: string): Omit<Search, 'excluded'> {
  const locations: ConfigLocation[] = [];
  const lockfiles: string[] = [];
  // A config that git ignores, as one with secrets should be, must not make its folder look ignored.
  const ignoredIn = (folder: string): ReadonlySet<string> | undefined =>
    ignoredFolders(folder, { also: PACKAGES, never: CONFIG_NAMES });
  const queue = [{ folder: root, ignored: repositoryOf(root) === undefined ? undefined : ignoredIn(root) }];
  // The queue grows while it is read, so a folder's own configs come before those of its subfolders.
  for (const { folder, ignored: outer } of queue) {
    if (queue.length > MOST_FOLDERS) {
      const reason =
        'It has more than the limit of 200,000 folders, so not all were searched for configs. Name the ones to scan.';
      return { locations, problems: [{ path: root, kind: 'limit', reason }] };
    }
    const entries = entriesOf(folder);
    const isNested = folder !== root;
    const leads = isNested ? entries.map(({ name }) => name).filter(mayLeadToConfig) : [];
    if (leads.length > 0) locations.push(...configsIn(folder, leads).filter(isMeantForClients));
    if (isNested && entries.some(({ name }) => name === LOCKFILE_NAME))
      lockfiles.push(path.join(folder, LOCKFILE_NAME));
    const ignored = isNested && entries.some(({ name }) => name === '.git') ? ignoredIn(folder) : outer;
    for (const entry of entries) {
      if (!entry.isDirectory() || entry.name === '.git') continue;
      const child = folder + (folder.endsWith(path.sep) ? '' : path.sep) + entry.name;
      if (!(ignored ? ignored.has(child) : entry.name === PACKAGES)) queue.push({ folder: child, ignored });
    }
  }
  return { locations, lockfiles, problems: [] };
}

/** A client could not read a folder that this user cannot. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Below a project, these names are also those of translations, templates and samples. */
function isMeantForClients({ path: file, folder = '', pluginRoot }: ConfigLocation): boolean {
  if (/\.code-workspace$|devcontainer\.json$/.test(file)) return mayHoldServers(file);
  if (pluginRoot !== undefined || file !== path.join(folder, 'mcp.json')) return true;
  try {
    const { root } = parseJsonc(readText(file));
    return ['mcpServers', 'servers']
      .map((key) => valueAt(root, [key]))
      .some((map) => isJsonObject(map) && Object.values(map).some(looksLikeEntry));
  } catch {
    return false;
  }
}

function configsAbove(root: string): Omit<Search, 'excluded'> {
  const repository = repositoryOf(root);
  const locations: ConfigLocation[] = [];
  const problems: Search['problems'][number][] = [];
  for (const folder of foldersUpFrom(root).slice(1)) {
    const isInRepository = repository !== undefined && isInside(repository, folder);
    const isPersonal = isInside(folder, homedir()) || (repository !== undefined && !isInRepository);
    const patterns = isInRepository
      ? PROJECT_CONFIG_PATHS.filter((pattern) => IN_REPOSITORY.test(pattern))
      : IN_ANY_PARENT;
    for (const file of patterns.flatMap((pattern) => filesMatching(folder, pattern))) {
      if (isInRepository || !isStrangers(file, root))
        locations.push({ path: file, level: isPersonal ? 'user' : 'project', folder, isPersonal });
      else
        problems.push({
          path: file,
          kind: 'file',
          reason: 'Claude Code would read this file, which another user owns. To scan it, name it.',
        });
    }
  }
  return { locations, problems };
}

/** Anyone can put a file in a shared parent such as /tmp, and `--yes` would run what it names. */
function isStrangers(file: string, project: string): boolean {
  const owner = (of: string): number | undefined => lstatSync(of, { throwIfNoEntry: false })?.uid;
  return ![0, process.getuid?.(), owner(project)].includes(owner(file));
}
