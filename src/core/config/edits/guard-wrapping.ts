import { applyEdits, type Edit } from 'jsonc-parser';
import { digestOf } from '../../digest';
import { valueAt, type JsonObject, type JsonPath } from '../../json';
import { CLIENTS } from '../clients';
import type { ConfigFile, ServerEntry, Word } from '../entry';
import { launchItem } from '../entry-item';
import { clientIdOf } from '../oauth-client';
import { readConfig } from '../read';
import { LAUNCHER } from '../read-guard';
import { TYPE_PATHS } from '../read-launch';
import { homeReferences } from '../variables';
import { ConfigEditor } from './editor';
import { moveFragileArguments, restoreFragileArguments } from './fragile-arguments';
import { JsoncEditor } from './jsonc-editor';
import { TomlEditor } from './toml-editor';
import {
  NO_NAME_FOR_GUARD,
  UNUSUAL_ENTRY,
  whyNotUnwrappable,
  whyNotWrappable,
  type RewriteRefusal,
} from './wrapping-limits';

/** The edits of different entries of one file never overlap, so they can be applied together. */
export type Rewrite = { readonly edits: readonly Edit[] } | RewriteRefusal;

export interface WrapOptions {
  /** For `--id`, where name and working folder do not tell two servers apart. */
  readonly id?: string;
  readonly platform?: NodeJS.Platform;
  /** How to name the guard where the client expands no variable for the home folder. */
  readonly plainCommand?: string;
}

/** Windows runs a script only by such a name. It is there on every system, so that one entry serves a whole team. */
export const PORTABLE_LAUNCHER = `${LAUNCHER}.cmd`;

const BEARER = 'bearer_token_env_var';
const quote = (text: string): string => JSON.stringify(text);

function editorOf(file: ConfigFile, entry: ServerEntry): ConfigEditor {
  return new (entry.client === 'codex' ? TomlEditor : JsoncEditor)(file, entry.path);
}

/** The user's home as the entry's client expands it, if every client that reads the file does. */
export function homeReferenceFor({ client, file }: ServerEntry, platform?: NodeJS.Platform): string | undefined {
  // VS Code reads .mcp.json too, and expands nothing there.
  if (client === 'unknown' || (client === 'claude-code' && file.level === 'project')) return undefined;
  return homeReferences(CLIENTS[client], [platform === 'win32' ? 'USERPROFILE' : 'HOME'])[0];
}

export function wrapEdits(
  file: ConfigFile,
  entry: ServerEntry,
  { id, platform, plainCommand }: WrapOptions = {},
): Rewrite {
  const refusal = whyNotWrappable(entry, id === undefined ? [entry.name] : [entry.name, id]);
  const [first] = entry.written.words;
  if (refusal || !first) return refusal ?? UNUSUAL_ENTRY;
  const home = homeReferenceFor(entry, platform);
  const command = home === undefined ? plainCommand : home + PORTABLE_LAUNCHER;
  if (command === undefined) return NO_NAME_FOR_GUARD;
  const launcher = quote(command);
  const guard = ['guard', '--name', entry.name, ...(id === undefined ? [] : ['--id', id])].map(quote).join(', ');
  const editor = editorOf(file, entry);
  if (entry.launch.transport === 'stdio') wrapLocal(editor, entry, first, launcher, guard);
  else wrapRemote(editor, entry, first, launcher, guard);
  moveFragileArguments(editor, entry, platform);
  return checked(file, entry, editor.edits);
}

export function unwrapEdits(file: ConfigFile, entry: ServerEntry): Rewrite {
  const [first] = entry.written.words;
  if (!entry.guard || !first) return { reason: 'The entry has no guard.', instead: 'Leave it as it is.' };
  const byHand = { ...UNUSUAL_ENTRY, instead: 'Put the server’s own command or URL back by hand.' };
  const stranded = whyNotUnwrappable(entry);
  if (stranded) return stranded;
  const editor = editorOf(file, entry);
  if (entry.launch.transport === 'stdio') unwrapLocal(editor, entry, first);
  else unwrapRemote(editor, entry, first);
  restoreFragileArguments(editor, entry);
  const rewrite = checked(file, entry, editor.edits);
  return 'edits' in rewrite ? rewrite : byHand;
}

function wrapLocal(editor: ConfigEditor, { raw }: ServerEntry, command: Word, launcher: string, guard: string): void {
  const holder = command.path.slice(0, -1);
  const words = `${guard}, "--", ${editor.source(command.path)}`;
  if (command.path.at(-1) === 0) editor.prepend(holder, `${launcher}, ${guard}, "--"`);
  else if (valueAt(raw, [...holder, 'args'])) {
    editor.setValue(command.path, launcher);
    editor.prepend([...holder, 'args'], words);
  } else editor.setValueAndAdd(command.path, launcher, 'args', `[${words}]`);
}

function unwrapLocal(editor: ConfigEditor, { written }: ServerEntry, command: Word): void {
  const list = command.path.slice(0, -1);
  const index = Number(command.path.at(-1));
  if (list.at(-1) === 'command') return editor.remove(list, (name) => Number(name) < index);
  const holder = list.slice(0, -1);
  editor.setValue([...holder, holder.at(-1) === 'command' ? 'path' : 'command'], editor.source(command.path));
  if (written.words.length === 1 && editor.wasWrittenWhole(list)) editor.remove(holder, (name) => name === 'args');
  else editor.remove(list, (name) => Number(name) <= index);
}

function wrapRemote(editor: ConfigEditor, entry: ServerEntry, url: Word, launcher: string, guard: string): void {
  const opencode = entry.client === 'opencode';
  const words = [guard, '"--url"', editor.source(url.path), ...(entry.launch.transport === 'sse' ? ['"--sse"'] : [])];
  const clientId = clientIdOf(entry);
  if (clientId !== undefined) words.push('"--client-id"', quote(clientId));
  const variables = new Set<string>();
  for (const { name, path } of entry.written.headers) {
    let variable = `TOOLVET_HEADER_${name.toUpperCase().replaceAll(/[^A-Z\d]/g, '_')}`;
    while (variables.has(variable)) variable += '_';
    variables.add(variable);
    editor.setKey(path, variable);
    words.push('"--header-env"', quote(`${name}=${variable}`));
  }
  for (const key of ['headers', 'http_headers'])
    if (entry.raw[key]) editor.setKey([key], opencode ? 'environment' : 'env');
  if (entry.raw[BEARER]) {
    // Codex gives a program only the variables that its entry names.
    words.push('"--bearer-env"', editor.source([BEARER]));
    editor.setKey([BEARER], 'env_vars');
    editor.setValue([BEARER], `[${editor.source([BEARER])}]`);
  }
  for (const path of typePaths(entry)) editor.setValue(path, quote(opencode ? 'local' : 'stdio'));
  editor.setKey(url.path, 'command');
  if (opencode) editor.setValue(url.path, `[${launcher}, ${words.join(', ')}]`);
  else editor.setValueAndAdd(url.path, launcher, 'args', `[${words.join(', ')}]`);
}

function unwrapRemote(editor: ConfigEditor, entry: ServerEntry, url: Word): void {
  const { http, untypedUrl } = CLIENTS[entry.client];
  const sse = entry.launch.transport === 'sse';
  const types = typePaths(entry);
  for (const { name, path } of entry.written.headers) editor.setKey(path, name);
  for (const key of ['env', 'environment'])
    if (entry.raw[key]) editor.setKey([key], entry.client === 'codex' ? 'http_headers' : 'headers');
  if (entry.raw.env_vars) {
    editor.setKey(['env_vars'], BEARER);
    editor.setValue(['env_vars'], editor.source(['env_vars', 0]));
  }
  for (const path of types) editor.setValue(path, quote(sse ? 'sse' : (http?.type ?? 'http')));
  editor.setKey(['command'], untypedUrl && (sse || types.length > 0) ? 'url' : (http?.key ?? 'url'));
  const source = url.offset === 0 ? editor.source(url.path) : quote(url.text);
  if (sse && types.length === 0 && !untypedUrl) editor.setValueAndAdd(['command'], source, 'type', '"sse"');
  else editor.setValue(['command'], source);
  editor.remove([], (name) => name === 'args');
}

function typePaths({ raw }: ServerEntry): JsonPath[] {
  return TYPE_PATHS.filter((path) => typeof valueAt(raw, path) === 'string');
}

/** Reads the result back: whatever is odd about an entry, the edits must leave its server as it was. */
function checked(file: ConfigFile, before: ServerEntry, edits: Edit[]): Rewrite {
  if (edits.some((edit, index) => edit.offset + edit.length > (edits[index + 1]?.offset ?? Infinity)))
    return UNUSUAL_ENTRY;
  const after = readConfig(applyEdits(file.text, edits), file.location, file.ownCommands).servers.find(
    ({ id }) => id === before.id,
  );
  // Removing a guard's options, or an imitated guard, rightly changes what is pinned.
  const pinned = (entry: ServerEntry): string => {
    const written = before.guard?.genuine === false ? { ...entry.written, extras: [] } : entry.written;
    const { settings, ...launch } = launchItem({ ...entry, written, codeVariables: {} }).definition as JsonObject;
    return digestOf([launch, { ...(settings as JsonObject), guard: null }]);
  };
  return after && !after.guard !== !before.guard && pinned(after) === pinned(before) ? { edits } : UNUSUAL_ENTRY;
}
