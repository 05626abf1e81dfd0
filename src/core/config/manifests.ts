import { isJsonArray, isJsonObject, valueAt, type Json, type JsonObject, type JsonPath } from '../json';
import { looksLikeEntry } from './read-launch';

// Plugins and agents list their servers more freely than a client's own config does.

/** A map of servers, or the name of a file or server that stands in the place of one. */
export interface ManifestPart {
  readonly path: JsonPath;
  readonly value: Json;
  /** In a marketplace: the plugin's folder, relative to the marketplace's. */
  readonly source?: string;
}

const KEYS = ['mcpServers', 'mcp_servers', 'mcp-servers'];
const COPILOT_PART = ['extensions', 'com.github.copilot', 'mcpServers'];

export function isManifestPath(path: string): boolean {
  return /(?:^|[/\\])(?:plugin|marketplace|gemini-extension)\.json$|\.md$/.test(path);
}

export function partsOfManifest(root: JsonObject): ManifestPart[] {
  const listed = (isJsonArray(root.plugins) ? root.plugins : []).flatMap((plugin, index) => {
    const source = valueAt(plugin, ['source']);
    return partsAt(root, ['plugins', index, 'mcpServers']).map((part) =>
      typeof source === 'string' ? { ...part, source } : part,
    );
  });
  return [...[...KEYS.map((key) => [key]), COPILOT_PART].flatMap((path) => partsAt(root, path)), ...listed];
}

function partsAt(root: JsonObject, path: JsonPath): ManifestPart[] {
  const value = valueAt(root, path) ?? null;
  if (value === null) return [];
  if (isJsonArray(value)) return value.flatMap((_, index) => partsAt(root, [...path, index]));
  if (isJsonObject(value) && isJsonArray(value.paths)) return partsAt(root, [...path, 'paths']);
  const isWrapped = isJsonObject(value) && isJsonObject(value.mcpServers) && !looksLikeEntry(value.mcpServers);
  return isWrapped ? partsAt(root, [...path, 'mcpServers']) : [{ path, value }];
}
