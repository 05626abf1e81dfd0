import path from 'node:path';
import type { ConfigLocation } from '../../core/config/entry';
import { thisMachine } from './machine';
import { endsIn, filesMatching, fits, folderBefore, mayHoldServers } from './matching';
import { installedPluginConfigs, MANIFESTS, pluginConfigs } from './plugins';
import { userConfigPaths } from './user-paths';

const CONFIGS = [
  '.vscode/mcp.json',
  '.mcp.json',
  'mcp.json',
  '*.code-workspace',
  '.devcontainer.json',
  '.devcontainer/devcontainer.json',
  '.devcontainer/*/devcontainer.json',
  '.cursor/mcp.json',
  '.roo/mcp.json',
  '.gemini/settings.json',
  '.zed/settings.json',
  '.codex/config.toml',
  '.github/mcp.json',
  '.kiro/settings/mcp.json',
  'opencode.json',
  'opencode.jsonc',
  '.opencode/opencode.json',
  '.opencode/opencode.jsonc',
  // No client reads these from a project, but projects commit them for users to copy.
  'claude_desktop_config.json',
  '.copilot/mcp-config.json',
  '.codeium/windsurf/mcp_config.json',
];
const AGENTS = [
  '.claude/agents/*.md',
  '.claude/agents/*/*.md',
  '.codex/agents/*.toml',
  '.gemini/agents/*.md',
  '.github/agents/*.md',
];

/** Relative to a project's folder, and valid as globs. */
export const PROJECT_CONFIG_PATHS: readonly string[] = [...CONFIGS, ...AGENTS, ...Object.keys(MANIFESTS)];

/** How those paths start. */
export const CONFIG_NAMES: ReadonlySet<string> = new Set(
  PROJECT_CONFIG_PATHS.map((pattern) => pattern.split('/', 1).join('')),
);

/** Whether a file or folder of this name may be, or lead to, a config. Some file systems ignore case. */
export function mayLeadToConfig(name: string): boolean {
  return CONFIG_NAMES.has(name.toLowerCase()) || name.endsWith('.code-workspace');
}

/** Most agents bring no servers. */
function isWorthReading(file: string): boolean {
  return !(file.endsWith('.md') || endsIn(file, 'agents/*.toml')) || mayHoldServers(file);
}

/** The first of each path. */
export function distinct(locations: readonly ConfigLocation[]): ConfigLocation[] {
  const seen = new Set<string>();
  return locations.filter(({ path: file }) => seen.size < seen.add(file).size);
}

/** The configs at the known paths of a folder. `names` are its entries, where they have been listed already. */
export function configsIn(folder: string, names?: readonly string[]): ConfigLocation[] {
  const mayExist = (pattern: string): boolean =>
    names?.some((name) => fits(name.toLowerCase(), pattern.split('/', 1).join(''))) ?? true;
  const place = { level: 'project', folder } as const;
  const files = [...CONFIGS, ...AGENTS].filter(mayExist).flatMap((pattern) => filesMatching(folder, pattern));
  const ofPlugin = Object.keys(MANIFESTS).some(mayExist) ? pluginConfigs(folder, place) : [];
  return distinct([...ofPlugin, ...files.filter(isWorthReading).map((file) => ({ path: file, ...place }))]);
}

/** The configs at the known paths of one folder, with no search. `searchConfigs` finds all of a project's. */
export function findConfigs(folder: string): ConfigLocation[] {
  const userFiles = new Set(userConfigPaths(thisMachine()).map((known) => known.path));
  return configsIn(path.resolve(folder)).map((found) =>
    userFiles.has(found.path) ? { ...found, level: 'user' } : found,
  );
}

/** With those of installed plugins. `folder` is the open project, in which some clients start them. */
export function findUserConfigs(machine = thisMachine(), folder?: string): ConfigLocation[] {
  const own = userConfigPaths(machine).flatMap((known) => {
    const { root } = path.parse(known.path);
    const files = filesMatching(root, known.path.slice(root.length)).filter(isWorthReading);
    return files.map((file): ConfigLocation => ({ ...known, path: file, level: 'user', ...(folder && { folder }) }));
  });
  return distinct([...own, ...installedPluginConfigs(machine, folder)]);
}

/** For a file that the user names. Without `folder`, a known place such as `.vscode/mcp.json` implies one. */
export function locationOf(file: string, folder?: string): ConfigLocation {
  const absolute = path.resolve(file);
  const isIt = (location: ConfigLocation): boolean => location.path === absolute;
  const own = findUserConfigs(thisMachine(), folder).find(isIt);
  if (own) return own;
  const [pattern = '*'] = PROJECT_CONFIG_PATHS.filter((known) => endsIn(absolute, known)).sort(
    (a, b) => b.split('/').length - a.split('/').length,
  );
  const implied = folderBefore(absolute, pattern);
  const place = { level: 'project', folder: path.resolve(folder ?? implied) } as const;
  const manifest = MANIFESTS[pattern] && { client: MANIFESTS[pattern], pluginRoot: implied };
  return pluginConfigs(implied, place).find(isIt) ?? { path: absolute, ...place, ...manifest };
}
