import { existsSync } from 'node:fs';
import type { ServerEntry } from '../../core/config/entry';
import { parseJsonc } from '../../core/config/jsonc';
import {
  bars,
  barsByName,
  denies,
  editorList,
  readRules,
  type ListedServer,
  type ServerList,
} from '../../core/config/server-lists';
import { UserError } from '../../core/errors';
import { isJsonArray, valueAt, type Json } from '../../core/json';
import { GapError } from '../../core/listing/gap';
import { readText } from '../files';
import type { Machine } from './machine';
import { ifResolvable, type Substitution } from './substitution';
import { clientFolders } from './user-paths';

/** Each setting of VS Code, with its name as a policy and in Copilot's managed settings. */
const POLICY_NAMES: Readonly<Record<string, readonly [string, string]>> = {
  'chat.mcp.allowedServers': ['ChatAllowedMcpServers', 'allowedMcpServers'],
  'chat.mcp.deniedServers': ['ChatDeniedMcpServers', 'deniedMcpServers'],
  'chat.mcp.allowManagedServersOnly': ['ChatAllowManagedMcpServersOnly', 'allowManagedMcpServersOnly'],
};

/** A client goes on without a file that it cannot read. */
function settingsIn(file: string | undefined): Json {
  try {
    return file !== undefined && existsSync(file) ? parseJsonc(readText(file)).root : null;
  } catch (error) {
    if (error instanceof UserError) return null;
    throw error;
  }
}

/** One for each installed editor. */
function editorLists(machine: Machine): ServerList[] {
  const { editors, editorPolicy, copilotPolicy } = clientFolders(machine);
  const policies = [editorPolicy, copilotPolicy].map((file) => ({ file, root: settingsIn(file) }));
  const managed = new Map<string, Json>();
  let managedBy: string | undefined;
  for (const [key, names] of Object.entries(POLICY_NAMES)) {
    for (const [index, { file, root }] of policies.entries()) {
      const value = valueAt(root, [names[index] ?? '']) ?? null;
      if (value === null || managed.has(key)) continue;
      managed.set(key, typeof value === 'string' ? parseJsonc(value).root : value);
      managedBy ??= file;
    }
  }
  const isManagedOnly = managed.get('chat.mcp.allowManagedServersOnly') === true;
  const files = editors.filter((folder) => existsSync(folder)).map((folder) => `${folder}/settings.json`);
  return (files.length > 0 ? files : [undefined]).map((file) => {
    const own = settingsIn(file);
    const ownValue = (key: string): Json | undefined => valueAt(own, [key]) ?? valueAt(own, key.split('.'));
    const source = [managedBy, Object.keys(POLICY_NAMES).some(ownValue) && file].filter(Boolean).join(' or ');
    return editorList(
      source,
      (key) => managed.get(key) ?? (isManagedOnly && key.includes('allowed') ? [] : ownValue(key)),
    );
  });
}

/** Claude Code and Copilot CLI use the same keys. */
function managedList(source: string | undefined): ServerList {
  const root = settingsIn(source);
  const rules = (key: string): ServerList['allowed'] => readRules(valueAt(root, [key]));
  return { source: source ?? '', allowed: rules('allowedMcpServers'), denied: rules('deniedMcpServers') ?? [] };
}

function geminiList(source: string): ServerList {
  const root = settingsIn(source);
  const rules = (key: string): ServerList['allowed'] => {
    const names = valueAt(root, ['mcp', key]);
    return isJsonArray(names) && names.length > 0 ? readRules(names.map((serverName) => ({ serverName }))) : undefined;
  };
  return { source, allowed: rules('allowed'), denied: rules('excluded') ?? [] };
}

/** Reads each client's lists once. A project's own settings never count, or a repository could hide a server from a scan. */
export class ServerLists {
  private readonly byClient = new Map<string, readonly ServerList[]>();

  constructor(
    private readonly machine: Machine,
    editor?: ServerList,
  ) {
    if (editor) this.byClient.set('vscode', [editor]);
  }

  /** The entry with its lists. One that every client would refuse counts as disabled. */
  applyTo(entry: ServerEntry, values: Substitution): ServerEntry {
    const all = readersOf(entry).flatMap((client) => this.of(client));
    const lists = all.filter(({ allowed, denied }) => allowed !== undefined || denied.length > 0);
    if (lists.length === 0) return entry;
    const server = ifResolvable(() => listedServer(entry, values));
    const barring = barringLists({ ...entry, lists }, server ?? { name: entry.name }, server !== undefined);
    const isSeen = (list: ServerList): boolean => !entry.guard || barsByName(list, entry.name);
    const disabled = barring.filter(isSeen).length === all.length;
    return { ...entry, lists, disabled, ...(barring[0] && { barred: barring[0].source }) };
  }

  private of(client: string): readonly ServerList[] {
    let lists = this.byClient.get(client);
    if (!lists) this.byClient.set(client, (lists = this.read(client)));
    return lists;
  }

  private read(client: string): ServerList[] {
    const { claudeManaged, copilotPolicy, geminiSystem } = clientFolders(this.machine);
    if (client === 'vscode') return editorLists(this.machine);
    if (client === 'gemini') return [geminiList(geminiSystem)];
    const claudePolicy = claudeManaged
      .map((folder) => `${folder}/managed-settings.json`)
      .find((file) => existsSync(file));
    return [managedList(client === 'claude-code' ? claudePolicy : client === 'copilot' ? copilotPolicy : undefined)];
  }
}

function readersOf({ client, file }: ServerEntry): string[] {
  const isShared = file.path.endsWith('.mcp.json') || (file.pluginRoot !== undefined && client !== 'gemini');
  return isShared ? [...new Set([client, 'vscode', 'copilot'])] : [client];
}

function listedServer({ name, launch }: ServerEntry, values: Substitution): ListedServer {
  return launch.transport === 'stdio'
    ? { name, command: [launch.command, ...launch.args].map((word) => values.text(word)) }
    : { name, url: values.text(launch.url) };
}

/** Besides its name, only a deny rule can bar a server that is not `known` in full, or one whose guard's command the client compares. */
function barringLists({ lists = [], guard }: ServerEntry, server: ListedServer, known: boolean): ServerList[] {
  return lists.filter((list) => barsByName(list, server.name) || (known && !guard ? bars : denies)(list, server));
}

/** Throws a GapError for a server that a list bars, now that all of its variables have values. */
export function refuseBarred(values: Substitution): void {
  const [list] = values.entry.lists ? barringLists(values.entry, listedServer(values.entry, values), true) : [];
  if (list) throw new GapError('entry', barredMessage(list.source));
}

export function barredMessage(source: string): string {
  return `It was not started: ${source} does not allow it.`;
}
