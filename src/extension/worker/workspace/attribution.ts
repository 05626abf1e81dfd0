import path from 'node:path';
import type { ServerAudit } from '../../../core/audit/audit';
import { groupBy } from '../../../core/collections';
import type { ServerEntry } from '../../../core/config/entry';
import { valueAt } from '../../../core/json';
import { idFor, prefixesOf, prefixFor, serverPartOf } from '../../../core/listing/editor-ids';
import type { Item } from '../../../core/listing/item';
import { viewOf } from '../../../core/listing/view';
import { namesakeKey } from '../../../core/trust/compare';
import type { EditorTool, WindowState } from '../../protocol';

/** VS Code gives these servers a short name of its own. */
const ALIASES = new Map([
  ...['github/github-mcp-server', 'io.github.github/github-mcp-server', 'github-mcp-server'].map(
    (key) => [key, 'github'] as const,
  ),
  ...['microsoft/playwright-mcp', 'com.microsoft/playwright-mcp'].map((key) => [key, 'playwright'] as const),
]);

/** The tools that VS Code holds of one server. */
export interface HeldTools {
  /** Its key in a config or its provider's label, as VS Code spells it; or else what its tools' ids begin with. */
  readonly label: string;
  readonly prefix: string;
  /** By id. Each is named without the prefix, so that no fingerprint depends on what the server calls itself. */
  readonly items: ReadonlyMap<string, Item>;
  /** Absent for a server that stands in no config. */
  readonly owner?: ServerAudit;
}

function labelFor(key: string): string {
  const label = key.toLowerCase().replace(/\s+/g, '-');
  return ALIASES.get(label) ?? label;
}

/** Older editors make a prefix of the server's key, and newer ones of what it calls itself. */
function prefixesFor({ name, listing }: ServerAudit): string[] {
  const { definition = null } = listing?.items.find(({ kind }) => kind === 'server') ?? {};
  const own = [valueAt(definition, ['title']), valueAt(definition, ['name'])].find(
    (value) => typeof value === 'string' && value !== '',
  );
  return [name, ...(typeof own === 'string' ? [own] : [])].map(prefixFor);
}

function placeOfTool(
  { id, reference = '' }: EditorTool,
  keys: ReadonlyMap<string, string>,
): { label: string; prefix: string; name: string } {
  const [slash, prefixes] = [reference.lastIndexOf('/'), prefixesOf(id)];
  const name = reference.slice(slash + 1);
  const told = slash > 0 ? prefixes.find((prefix) => idFor(prefix, name) === id) : undefined;
  if (told !== undefined) return { label: reference.slice(0, slash), prefix: told, name };
  const prefix = prefixes.findLast((each) => keys.has(each)) ?? prefixes[0] ?? '';
  return { label: keys.get(prefix) ?? serverPartOf(prefix), prefix, name: id.slice(prefix.length) };
}

/** VS Code reads other clients' files only if it is told to, and of two servers with one key it takes the folder's. */
function precedenceOf({ entry }: ServerAudit, { profileConfig, folders }: WindowState): number {
  if (entry?.file.level === 'user') return entry.file.path === profileConfig ? 2 : 0;
  const isOpen = folders.some((folder) => folder.path === entry?.file.folder);
  if (isOpen && entry?.client === 'vscode') return 4;
  return isOpen && path.basename(entry?.file.path ?? '') === '.mcp.json' ? 3 : Number(isOpen);
}

/** VS Code reads no config in the folders below or above an open one, but for a plugin's. */
function isOfAnotherFolder({ file }: ServerEntry, { folders }: WindowState): boolean {
  const isOpen = file.folder === undefined || folders.some((folder) => folder.path === file.folder);
  return file.level === 'project' && file.pluginRoot === undefined && !isOpen;
}

/** Sorts VS Code's tools into servers, and finds the config entry of each. */
export function attribute(
  tools: readonly EditorTool[],
  servers: readonly ServerAudit[],
  window: WindowState,
): HeldTools[] {
  const configured = servers.filter(({ entry }) => entry && !entry.disabled && !isOfAnotherFolder(entry, window));
  const keys = new Map(
    configured.flatMap((server) => prefixesFor(server).map((prefix) => [prefix, labelFor(server.name)] as const)),
  );
  const placed = tools.map((tool) => ({ tool, ...placeOfTool(tool, keys) }));
  const free = new Set(configured);
  return [...groupBy(placed, ({ label, prefix }) => `${label} ${prefix}`).values()].flatMap((members) => {
    const [first] = members;
    if (!first) return [];
    const items = new Map(
      members.map(({ tool: { id, description, inputSchema = null }, name }): [string, Item] => [
        id,
        { kind: 'tool', name, viewOnly: true, definition: { name, ...viewOf({ description, inputSchema }) } },
      ]),
    );
    const names = new Set([...items.values()].map(namesakeKey));
    const fitOf = (server: ServerAudit): number => {
      const isKnown = server.record?.baseline.pins.some((pin) => names.has(namesakeKey(pin))) ?? false;
      const precedence = precedenceOf(server, window);
      return 10 * Number(precedence > 1) + 5 * Number(isKnown) + precedence;
    };
    const [owner] = [...free].filter(({ name }) => labelFor(name) === first.label).sort((a, b) => fitOf(b) - fitOf(a));
    if (owner) free.delete(owner);
    return { label: first.label, prefix: first.prefix, items, owner };
  });
}
