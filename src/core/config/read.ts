import { isJsonObject, type JsonPath } from '../json';
import { LIMITS, OVER_LIMIT } from '../limits';
import { excessIn } from './bulk';
import { START } from './document';
import type { ConfigFile, ConfigLocation, ConfigProblem, OwnCommands, ServerEntry } from './entry';
import { hasFrontMatter, parseFrontMatter } from './front-matter';
import { overriddenKeys, parseJsonc } from './jsonc';
import { nextToken } from './jsonc-members';
import { pathsOf } from './path-map';
import { entryCopiedBy } from './read-guard';
import { readServers } from './read-servers';
import { kindOf, serverMapsOf, type ServerMap } from './server-maps';
import { parseToml } from './toml';

export { looksLikeConfig } from './server-maps';

const EMPTY: ConfigProblem = { message: 'The file is empty.', span: START, harmless: true };
const UNKNOWN = 'This is no MCP config that Toolvet knows: it has no "servers" or "mcpServers" object.';
/** What a config may hold before it has any server. */
const INCIDENTAL_KEYS = new Set(['$schema', 'inputs', 'sandbox', 'servers', 'mcpServers']);

/** Never throws: whatever cannot be read is a problem at its cause. Outside core, use the host's `loadConfig`. */
export function readConfig(text: string, location: ConfigLocation, ownCommands: OwnCommands): ConfigFile {
  const tooLarge = Buffer.byteLength(text) > LIMITS.documentBytes;
  if (tooLarge) return unreadConfig(location, `The file is ${OVER_LIMIT.documentBytes}.`);
  const toml = location.path.endsWith('.toml') || (!text.trimStart().startsWith('{') && /^\[mcp_servers\b/m.test(text));
  const markdown = location.path.endsWith('.md') && hasFrontMatter(text);
  if (!toml && holdsOnlyComments(text)) {
    return {
      location,
      ownCommands,
      text,
      root: {},
      locate: () => START,
      servers: [],
      problems: text.trim() === '' ? [EMPTY] : [],
    };
  }
  const { root, error, locate } = (markdown ? parseFrontMatter : toml ? parseToml : parseJsonc)(text);
  const file = { location, ownCommands, text, root, locate };
  const refused = (message: string, span = START): ConfigFile => ({
    ...file,
    servers: [],
    problems: [{ message, span }],
  });
  if (error) return refused(error.message, error.span);
  if (!isJsonObject(root)) return refused(UNKNOWN, locate([]));

  const kind = kindOf(location, root);
  const maps = serverMapsOf(root, kind);
  const strangeKey =
    maps.length > 0 || kind.general ? undefined : Object.keys(root).find((key) => !INCIDENTAL_KEYS.has(key));
  if (strangeKey !== undefined) return refused(UNKNOWN, locate([strangeKey], { inKey: true }));
  const excess = excessIn(maps);
  if (excess !== undefined) return refused(excess);
  const { servers, problems } = readServers(root, maps, location, locate, ownCommands);
  return {
    ...file,
    servers,
    problems: [
      ...problems,
      ...copiedGuardProblems(servers),
      ...(toml || markdown ? [] : duplicateKeyProblems(text, maps)),
    ],
  };
}

export function unreadConfig(location: ConfigLocation, message: string): ConfigFile {
  return {
    location,
    ownCommands: [],
    text: '',
    root: null,
    servers: [],
    problems: [{ message, span: START }],
    locate: () => START,
  };
}

function holdsOnlyComments(text: string): boolean {
  return nextToken(text, 0) === text.length && !parseJsonc(`${text}\n{}`).error;
}

/** A guard tells the two apart only where their commands or plain variables differ. */
function copiedGuardProblems(servers: readonly ServerEntry[]): ConfigProblem[] {
  return servers.flatMap((entry) => {
    const original = entryCopiedBy(entry, servers);
    const message = `The guard of "${entry.name}" has the --name of "${original?.name}". Change that to "${entry.name}", or the two may be taken for each other.`;
    return original ? { message, span: entry.nameSpan, server: entry.name, harmless: true } : [];
  });
}

/** Only for keys that lead to a server map or lie inside one. */
function duplicateKeyProblems(text: string, maps: readonly ServerMap[]): ConfigProblem[] {
  if (maps.length === 0) return [];
  const mapPaths = pathsOf(maps);
  const matters = (path: JsonPath): boolean =>
    mapPaths.under(path) !== undefined || path.some((_, length) => mapPaths.get(path.slice(0, length)));
  return overriddenKeys(text, matters).map(({ key, span }) => ({
    message: `The key "${key}" appears again later, and only the last one counts.`,
    span,
    harmless: true,
  }));
}
