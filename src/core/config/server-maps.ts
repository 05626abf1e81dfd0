import { isJsonObject, valueAt, type Json, type JsonObject, type JsonPath } from '../json';
import { CLIENTS, SERVER_MAPS, type ClientId } from './clients';
import type { ConfigLocation } from './entry';
import { isManifestPath, partsOfManifest } from './manifests';
import { COMMAND_LINES, looksLikeEntry } from './read-launch';

/** What a file's name, or else its content, says about it. */
export interface FileKind {
  readonly client?: ClientId;
  /** It holds other settings too. */
  readonly general: boolean;
  /** A plugin's manifest, a marketplace or an agent's front matter. */
  readonly isManifest?: boolean;
}

export interface ServerMap {
  readonly path: JsonPath;
  readonly client: ClientId;
  /** Absent when something other than an object stands at `path`. */
  readonly entries?: readonly (readonly [string, Json])[];
  /** The folder that these servers are for, in a file that serves many. */
  readonly project?: string;
  /** The folder of their plugin, relative to that of the marketplace that lists them. */
  readonly source?: string;
  /** Its entries are sections of Gemini CLI's settings, each with a whole command line. */
  readonly holdsLines?: boolean;
}

const CLIENT_IDS = Object.keys(CLIENTS) as ClientId[];

export function kindOf(
  { path: filePath, client: known, pluginRoot }: Pick<ConfigLocation, 'path' | 'client' | 'pluginRoot'>,
  root: Json,
): FileKind {
  const path = `/${filePath.replaceAll('\\', '/')}`;
  const ends = (ending: string): boolean => path.endsWith(ending);
  const agentsOf = CLIENT_IDS.find((client) => CLIENTS[client].agentFolders?.some((folder) => path.includes(folder)));
  if (isManifestPath(path) && (known ?? agentsOf))
    return { client: known ?? agentsOf, general: true, isManifest: true };
  for (const client of CLIENT_IDS) {
    if (CLIENTS[client].files?.some(ends)) return { client: known ?? client, general: false };
    if (CLIENTS[client].settingsFiles?.some(ends)) return { client: known ?? client, general: true };
  }
  const client = known ?? clientByContent(root);
  // A file that a plugin names holds servers and nothing else.
  return { client, general: client !== undefined && pluginRoot === undefined };
}

function clientByContent(root: Json): ClientId | undefined {
  if (!isJsonObject(root) || Object.hasOwn(root, 'servers')) return undefined;
  if (typeof root.$schema === 'string' && root.$schema.includes('//opencode.ai/')) return 'opencode';
  const isSign = (key: string): boolean => Object.hasOwn(root, key) && !looksLikeEntry(root[key]);
  return CLIENT_IDS.find((client) => CLIENTS[client].signs?.some(isSign));
}

/** Any client's map counts in any file: people copy examples across clients, and several clients read each other's files. */
export function serverMapsOf(root: JsonObject, kind: FileKind): ServerMap[] {
  if (kind.isManifest) return mapsOfManifest(root, kind);
  const maps: ServerMap[] = [];
  for (const known of SERVER_MAPS) {
    for (const { path, project } of expand(root, known.path)) {
      const value = valueAt(root, path);
      if (value === undefined || value === null || isEntryNamedLikeMap(value)) continue;
      let entries = isJsonObject(value) ? Object.entries(value) : undefined;
      if (known.client === 'opencode' && (kind.client !== 'opencode' || valueAt(value, ['servers']))) {
        // Elsewhere, `mcp` holds settings about servers.
        entries = entries?.filter(([, entry]) => looksLikeEntry(entry));
        if (!entries?.length) continue;
      }
      maps.push({
        path,
        client: kind.client ?? (usesOpencodeKeys(entries) ? 'opencode' : known.client),
        entries,
        project,
      });
    }
  }
  const holders = new Set(maps.map(({ path }) => path[0]));
  const bare = Object.entries(root).filter(([key, value]) => isJsonObject(value) && !holders.has(key));
  if (bare.some(([, value]) => looksLikeEntry(value))) {
    const entries =
      maps.length === 0 && !kind.general ? bare : bare.filter(([key, value]) => isMisplaced(key, value, kind));
    if (entries.length > 0) maps.push({ path: [], client: kind.client ?? 'unknown', entries });
  }
  const sections = Object.entries(COMMAND_LINES).flatMap(([section, key]) =>
    valueAt(root, [section, key]) ? [[section, root[section] ?? null] as const] : [],
  );
  if (sections.length > 0) maps.push({ path: [], client: 'gemini', entries: sections, holdsLines: true });
  return maps;
}

function mapsOfManifest(root: JsonObject, { client = 'unknown' }: FileKind): ServerMap[] {
  return partsOfManifest(root).flatMap(({ path, value, source }) =>
    typeof value === 'string'
      ? []
      : { path, client, source, entries: isJsonObject(value) ? Object.entries(value) : undefined },
  );
}

function isEntryNamedLikeMap(value: Json): boolean {
  return isJsonObject(value) && looksLikeEntry(value) && !Object.values(value).some(looksLikeEntry);
}

/** An entry beside the map, or in place of it, which a settings file's own `url` or `command` must not pass for. */
function isMisplaced(key: string, value: Json, kind: FileKind): boolean {
  return looksLikeEntry(value) && (!kind.general || SERVER_MAPS.some(({ path }) => path[0] === key));
}

function usesOpencodeKeys(entries: ServerMap['entries']): boolean {
  return (
    entries?.some(([, entry]) => valueAt(entry, ['type']) === 'remote' || Array.isArray(valueAt(entry, ['command']))) ??
    false
  );
}

function expand(root: JsonObject, path: JsonPath): { path: JsonPath; project?: string }[] {
  const star = path.indexOf('*');
  if (star === -1) return [{ path }];
  const projects = valueAt(root, path.slice(0, star));
  return isJsonObject(projects)
    ? Object.keys(projects).map((project) => ({ path: path.with(star, project), project }))
    : [];
}

/** Tells a client's config from a saved listing or other JSON, by content alone. */
export function looksLikeConfig(root: Json): boolean {
  if (!isJsonObject(root)) return false;
  const kind = kindOf({ path: '' }, root);
  const isListing = ['tools', 'result', 'inputSchema', 'input_schema', 'parameters'].some((key) =>
    Object.hasOwn(root, key),
  );
  const maps = serverMapsOf(root, kind);
  return isListing ? maps.some(({ path, entries }) => path.length > 0 && entries) : kind.general || maps.length > 0;
}
