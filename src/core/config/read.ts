import { isJsonObject, valueAt, type Json, type JsonObject, type JsonPath } from '../json';
import { LIMITS, OVER_LIMIT } from '../limits';
import { excessIn } from './bulk';
import { CLIENTS } from './clients';
import { START, type Document } from './document';
import type { ConfigFile, ConfigLocation, ConfigProblem, ServerEntry } from './entry';
import { overriddenKeys, parseJsonc } from './jsonc';
import { nextToken } from './jsonc-members';
import { pathsOf } from './path-map';
import { approvalReader } from './read-approvals';
import { readFolders, readInputs } from './read-declarations';
import { readGuard } from './read-guard';
import { EntryError, hasLaunch, launchOf, readLaunch } from './read-launch';
import { kindOf, serverMapsOf, type ServerMap } from './server-maps';
import { parseToml } from './toml';

export { looksLikeConfig } from './server-maps';

/** What a config may hold before it has any server. */
const INCIDENTAL_KEYS = new Set(['$schema', 'inputs', 'sandbox', 'servers', 'mcpServers']);

/** Never throws: whatever cannot be read is a problem at its cause. */
export function readConfig(text: string, location: ConfigLocation): ConfigFile {
  if (Buffer.byteLength(text) > LIMITS.documentBytes) return unreadConfig(location, `The file is ${OVER_LIMIT.documentBytes}.`);
  const toml = location.path.endsWith('.toml') || (!text.trimStart().startsWith('{') && /^\[mcp_servers\b/m.test(text));
  const blank = !toml && nextToken(text, 0) === text.length && !text.includes('/*');
  const { root, error, locate } = toml ? parseToml(text) : parseJsonc(blank ? '{}' : text);
  const file = { location, text, root, locate, servers: [] };
  if (error) return { ...file, problems: [error] };
  if (blank) return { ...file, locate: () => START, problems: [] };

  const kind = kindOf(location.path, root);
  const maps = isJsonObject(root) ? serverMapsOf(root, kind) : [];
  const strangeKey = isJsonObject(root) ? Object.keys(root).find((key) => !INCIDENTAL_KEYS.has(key)) : undefined;
  if (!isJsonObject(root) || (maps.length === 0 && !kind.general && strangeKey !== undefined)) {
    const message = 'This is no MCP config that Toolvet knows: it has no "servers" or "mcpServers" object.';
    return { ...file, problems: [{ message, span: locate(strangeKey === undefined ? [] : [strangeKey], { inKey: true }) }] };
  }
  const excess = excessIn(maps);
  if (excess !== undefined) return { ...file, problems: [{ message: excess, span: START }] };
  const { servers, problems } = readServers(root, maps, location, locate);
  return { ...file, servers, problems: toml ? problems : [...problems, ...duplicateKeyProblems(text, maps)] };
}

export function unreadConfig(location: ConfigLocation, message: string): ConfigFile {
  return { location, text: '', root: null, servers: [], problems: [{ message, span: START }], locate: () => START };
}

function readServers(
  root: JsonObject,
  maps: readonly ServerMap[],
  location: ConfigLocation,
  locate: Document['locate'],
): Pick<ConfigFile, 'servers' | 'problems'> {
  const servers: ServerEntry[] = [];
  const problems: ConfigProblem[] = [];
  const nameOf = namer(maps);
  const approvedOn = approvalReader(root);
  const folders = readFolders(root.folders);
  for (const map of maps) {
    if (!map.entries) {
      const message = `"${String(map.path.at(-1))}" must be an object that maps names to servers.`;
      problems.push({ message, span: locate(map.path, { inKey: true }) });
    }
    const inputsHolder = map.path.slice(0, -1);
    const inputs = readInputs(valueAt(root, [...inputsHolder, 'inputs']));
    const file = map.project === undefined ? location : { ...location, folder: map.project };
    for (const [key, value] of map.entries ?? []) {
      const name = nameOf(key, map);
      const nameSpan = locate([...map.path, key], { inKey: true });
      const nested = !hasLaunch(value) && isJsonObject(valueAt(value, ['config'])) ? ['config'] : [];
      const path = [...map.path, key, ...nested];
      const raw = valueAt(value, nested);
      const disabled = isDisabled(value) || isDisabled(raw);
      try {
        if (!isJsonObject(raw)) throw new EntryError('must be an object', []);
        const outer = readLaunch(raw, CLIENTS[map.client]);
        const { guard, inner: written = outer } = readGuard(outer, CLIENTS[map.client]) ?? {};
        servers.push({
          id: `${location.path}#${name}`, name, file, client: map.client, path, raw, launch: launchOf(written), written,
          guard, disabled, autoApproved: approvedOn(key, raw), inputs, inputsHolder, folders, nameSpan,
        });
      } catch (error) {
        if (!(error instanceof EntryError)) throw error;
        const span = error.path.length > 0 ? locate([...path, ...error.path]) : nameSpan;
        if (!disabled) problems.push({ message: `This server ${error.message}, so it cannot be checked.`, span, server: name });
      }
    }
  }
  return { servers, problems };
}

function isDisabled(entry: Json = null): boolean {
  return valueAt(entry, ['disabled']) === true || valueAt(entry, ['enabled']) === false;
}

/** A key that stands in several maps keeps its plain name in the first, unless that map is one project's among others. */
function namer(maps: readonly ServerMap[]): (key: string, map: ServerMap) => string {
  const counts = new Map<string, number>();
  for (const [key] of maps.flatMap((map) => map.entries ?? [])) counts.set(key, (counts.get(key) ?? 0) + 1);
  const taken = new Set<string>();
  return (key, { project, path }) => {
    let name = key;
    if (taken.has(key) || (project !== undefined && counts.get(key) !== 1)) {
      do name += ` (${project ?? (path.join('.') || 'top level')})`;
      while (taken.has(name) || counts.has(name));
    }
    taken.add(name);
    return name;
  };
}

/** Only for keys that lead to a server map or lie inside one. */
function duplicateKeyProblems(text: string, maps: readonly ServerMap[]): ConfigProblem[] {
  if (maps.length === 0) return [];
  const mapPaths = pathsOf(maps);
  const matters = (path: JsonPath): boolean =>
    mapPaths.under(path) !== undefined || path.some((_, length) => mapPaths.get(path.slice(0, length)));
  return overriddenKeys(text, matters).map(({ key, span }) => ({
    message: `The key "${key}" appears again later, and only the last one counts.`, span, harmless: true,
  }));
}
