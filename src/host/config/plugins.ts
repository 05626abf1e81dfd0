import path from 'node:path';
import type { ClientId } from '../../core/config/clients';
import type { ConfigLocation } from '../../core/config/entry';
import { parseJsonc } from '../../core/config/jsonc';
import { partsOfManifest } from '../../core/config/manifests';
import { isJsonObject, valueAt, type JsonObject } from '../../core/json';
import { readText } from '../files';
import { isInside } from '../paths';
import type { Machine } from './machine';
import { endsIn, filesMatching, mayExist, mayHoldServers } from './matching';
import { clientFolders } from './user-paths';

/** From a plugin's or a marketplace's folder, with the client whose rules its servers follow. */
export const MANIFESTS: Readonly<Record<string, ClientId>> = {
  '.claude-plugin/plugin.json': 'claude-code',
  '.plugin/plugin.json': 'copilot',
  '.github/plugin/plugin.json': 'copilot',
  '.codex-plugin/plugin.json': 'codex',
  '.cursor-plugin/plugin.json': 'cursor',
  'gemini-extension.json': 'gemini',
  'plugin.json': 'copilot',
  '.claude-plugin/marketplace.json': 'claude-code',
  '.plugin/marketplace.json': 'copilot',
  '.github/plugin/marketplace.json': 'copilot',
  '.agents/plugins/marketplace.json': 'codex',
};

/** Under a client's folder of plugins: a cache, a marketplace, a name and a version. */
const DEEPEST_INSTALL = 4;

/** Empty where the file cannot be read, which loading it reports. */
function objectIn(file: string): JsonObject {
  try {
    const { root } = parseJsonc(readText(file));
    return isJsonObject(root) ? root : {};
  } catch {
    return {};
  }
}

function isInOwnFolder(manifest: string): boolean {
  return Object.keys(MANIFESTS).some((name) => name.includes('/') && endsIn(manifest, name));
}

/** Many other programs have a `plugin.json`. */
function manifestsIn(root: string): { path: string; client: ClientId }[] {
  return Object.entries(MANIFESTS)
    .flatMap(([name, client]) => filesMatching(root, name).map((file) => ({ path: file, client })))
    .filter(
      ({ path: file }) => file !== path.join(root, 'plugin.json') || (!isInOwnFolder(file) && mayHoldServers(file)),
    );
}

/** The files that a manifest names in place of servers. */
export function filesNamedBy(manifest: ConfigLocation): ConfigLocation[] {
  const { pluginRoot } = manifest;
  if (pluginRoot === undefined || path.extname(manifest.path) !== '.json') return [];
  return partsOfManifest(objectIn(manifest.path)).flatMap(({ value, source = '.' }) => {
    if (typeof value !== 'string' || value.trim() === '') return [];
    const root = path.resolve(pluginRoot, source);
    return {
      ...manifest,
      path: path.resolve(root, value.trim().replace(/^\$\{\w*PLUGIN_ROOT\}/, '.')),
      pluginRoot: root,
    };
  });
}

/** The configs of the plugin in `pluginRoot`. With no manifest there are none, unless `installedFor` says that it is one. */
export function pluginConfigs(
  pluginRoot: string,
  place: Pick<ConfigLocation, 'level' | 'folder'>,
  installedFor?: ClientId,
): ConfigLocation[] {
  const manifests = manifestsIn(pluginRoot).map((manifest) => ({ ...place, ...manifest, pluginRoot }));
  const client = installedFor ?? manifests.find((manifest) => !manifest.path.endsWith('marketplace.json'))?.client;
  const own =
    client === undefined
      ? []
      : [
          ...['.mcp.json', 'mcp.json'].flatMap((name) => filesMatching(pluginRoot, name)),
          ...filesMatching(pluginRoot, 'agents/*.md').filter(mayHoldServers),
        ];
  // In a project, Claude Code reads `.mcp.json` whichever client the plugin is for.
  const readerOf = (file: string): ClientId | undefined => (file.endsWith('.mcp.json') ? installedFor : client);
  return [
    ...manifests.filter((manifest) => mayHoldServers(manifest.path)),
    ...own.map((file) => ({ ...place, path: file, pluginRoot, client: readerOf(file) })),
    ...manifests.flatMap(filesNamedBy),
  ];
}

/** The plugins under `folder`, without looking inside one. */
function pluginsUnder(folder: string, depth = 0): string[] {
  if (depth > 0 && (manifestsIn(folder).length > 0 || mayExist(path.join(folder, '.mcp.json')))) return [folder];
  return depth === DEEPEST_INSTALL ? [] : filesMatching(folder, '*').flatMap((child) => pluginsUnder(child, depth + 1));
}

/** `folder` is the project in which they would start. */
export function installedPluginConfigs(machine: Machine, folder?: string): ConfigLocation[] {
  const { claude, codex, copilot, gemini } = clientFolders(machine);
  const extensions = filesMatching(gemini, 'extensions/*').flatMap((extension) => {
    const { type, source } = objectIn(path.join(extension, '.gemini-extension-install.json'));
    return type === 'link' && typeof source === 'string' ? source : extension;
  });
  const installed: readonly (readonly [ClientId, readonly string[]])[] = [
    ['claude-code', claudePlugins(machine.env.CLAUDE_CODE_PLUGIN_CACHE_DIR || path.join(claude, 'plugins'))],
    ['codex', pluginsUnder(path.join(codex, 'plugins/cache'))],
    ['copilot', pluginsUnder(path.join(copilot, 'installed-plugins'))],
    ['cursor', ['cache', 'local'].flatMap((kind) => pluginsUnder(path.join(machine.home, '.cursor/plugins', kind)))],
    ['gemini', extensions],
  ];
  return installed.flatMap(([client, roots]) =>
    roots.flatMap((root) =>
      pluginConfigs(path.resolve(root), { level: 'user', folder }, client).filter(
        // Gemini CLI reads nothing that the same repository offers to other clients.
        (config) =>
          client === 'gemini' ? /gemini-extension\.json$|\.md$/.test(config.path) : config.client !== 'gemini',
      ),
    ),
  );
}

/** Claude Code also keeps old versions, and whole marketplaces of which nothing is installed. Its index tells them apart. */
function claudePlugins(folder: string): string[] {
  const { plugins } = objectIn(path.join(folder, 'installed_plugins.json'));
  if (!isJsonObject(plugins))
    return pluginsUnder(folder).filter((root) => !isInside(path.join(folder, 'marketplaces'), root));
  return Object.values(plugins)
    .flat()
    .map((install) => valueAt(install, ['installPath']))
    .filter((root) => typeof root === 'string');
}
