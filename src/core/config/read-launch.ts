import { UserError } from '../errors';
import { isJsonArray, isJsonObject, valueAt, type Json, type JsonObject, type JsonPath } from '../json';
import type { Client } from './clients';
import type { EnvHeader, Launch, NamedWord, Transport, Word, WrittenLaunch } from './entry';
import { statementsOf } from './shell';

/** An entry that cannot be understood, because of the value at `path` inside it. */
export class EntryError extends UserError {
  constructor(
    message: string,
    readonly path: JsonPath,
  ) {
    super(message);
  }
}

const COMMAND_PATHS = [['command', 'path'], ['command'], ['transport', 'command']];
const URL_PATHS = [['httpUrl'], ['http_url'], ['url'], ['serverUrl'], ['transport', 'url']];
/** Gemini CLI's settings that hold a whole command line. Each one's section is read as an entry. */
export const COMMAND_LINES: Readonly<Record<string, string>> = { mcp: 'serverCommand', tools: 'discoveryCommand' };
export const TYPE_PATHS = [['type'], ['transport', 'type'], ['transport'], ['transportType']];
const HELPER_PATHS = [['headersHelper'], ['dev', 'debug', 'debugpyPath']];

/** VS Code also accepts an entry nested under `config`. */
export function looksLikeEntry(value: Json | undefined): boolean {
  return isJsonObject(value) && (hasLaunch(value) || hasLaunch(value.config));
}

export function hasLaunch(value: Json | undefined): boolean {
  if (!isJsonObject(value)) return false;
  const isLaunch = (path: JsonPath): boolean => {
    const part = valueAt(value, path);
    return typeof part === 'string' || isJsonArray(part);
  };
  return COMMAND_PATHS.some(isLaunch) || URL_PATHS.some(isLaunch);
}

export function readLaunch(raw: JsonObject, client: Client): WrittenLaunch {
  if (hasLaunch(raw.config)) throw new EntryError('has a second launch under "config"', ['config']);
  const command = readCommand(raw);
  const urls = URL_PATHS.flatMap((path) => optionalWord(raw, path) ?? []);
  const type = TYPE_PATHS.map((path) => valueAt(raw, path)).find((value) => typeof value === 'string') ?? '';
  const helpers = HELPER_PATHS.flatMap((path) => optionalWord(raw, path) ?? []);
  const [url, ...otherUrls] = urls;
  const none = { env: [], unset: [], headers: [], envHeaders: [] };
  if (url && (command.length === 0 || (client.urlBeatsCommand ?? /http|sse|remote|url/i).test(type))) {
    const transport = remoteTransport(type, url, client);
    const extras = asExtras([...helpers, ...otherUrls, ...command]);
    const headersHelper = optionalWord(raw, ['headersHelper']) ?? optionalWord(raw, ['http_headers_helper']);
    const headers = readMap(raw, [['headers'], ['http_headers'], ['transport', 'headers']]).words;
    return { ...none, transport, words: [url], headers, envHeaders: readEnvHeaders(raw), extras, headersHelper };
  }
  if (command.length === 0) {
    const extension = raw.source === 'extension' || isJsonObject(raw.settings);
    throw new EntryError(
      extension ? 'comes from an extension, which keeps its command' : 'has no command and no URL',
      [],
    );
  }
  const { words: env, unset } = readMap(raw, [['env'], ['environment'], ['command', 'env'], ['transport', 'env']]);
  const [cwd, envFile] = [optionalWord(raw, ['cwd']), optionalWord(raw, ['envFile'])];
  return {
    ...none,
    transport: 'stdio',
    words: command,
    env,
    unset,
    cwd,
    envFile,
    extras: asExtras([...helpers, ...urls]),
  };
}

/** `show` gives the text of each word. */
export function launchOf(written: WrittenLaunch, show = (word: Word): string => word.text): Launch {
  const { transport, cwd, envFile, envHeaders } = written;
  const [first = '', ...args] = written.words.map(show);
  const recordOf = (words: readonly NamedWord[]): Record<string, string> =>
    Object.fromEntries(words.map((word) => [word.name, show(word)]));
  if (transport !== 'stdio') {
    return { transport, url: first, headers: recordOf(written.headers), ...(envHeaders.length > 0 && { envHeaders }) };
  }
  const env = { ...recordOf(written.env), ...Object.fromEntries(written.unset.map((name) => [name, null])) };
  return {
    transport,
    command: first,
    args,
    env,
    ...(cwd && { cwd: show(cwd) }),
    ...(envFile && { envFile: show(envFile) }),
  };
}

export function asExtras(words: readonly Word[]): NamedWord[] {
  return words.map((word) => ({ ...word, name: word.path.join('.') }));
}

function remoteTransport(type: string, url: Word, client: Client): Transport {
  if (type.toLowerCase() === 'sse') return 'sse';
  return (type === '' && url.path[0] === 'url' ? client.untypedUrl : undefined) ?? 'http';
}

function readCommand(raw: JsonObject): Word[] {
  const path = COMMAND_PATHS.find((candidate) => (valueAt(raw, candidate) ?? '') !== '');
  if (!path) return [];
  const program = isJsonArray(valueAt(raw, path)) ? readList(raw, path) : [wordAt(raw, path)];
  return program.length === 0 ? [] : [...program, ...readList(raw, [...path.slice(0, -1), 'args'])];
}

/** It is split as a shell would, and run without one. */
export function readCommandLine(raw: JsonObject, key: string): WrittenLaunch {
  const line = wordAt(raw, [key]);
  const [first, ...others] = statementsOf([line]);
  const keepsQuotes = ({ text, offset }: Word): boolean =>
    /["']/.test(text) && !/["']/.test(line.text.charAt(offset - 1));
  if (first?.words.some(keepsQuotes)) throw new EntryError('has a quote inside a word of its command line', [key]);
  const words = others.length === 0 && first?.words.length ? first.words : [line];
  return { transport: 'stdio', words, env: [], unset: [], headers: [], envHeaders: [], extras: [] };
}

function readList(raw: JsonObject, path: JsonPath): Word[] {
  const list = valueAt(raw, path) ?? [];
  if (!isJsonArray(list)) throw new EntryError(`needs a list as "${path.join('.')}"`, path);
  return list.map((_, index) => wordAt(raw, [...path, index]));
}

function readMap(raw: JsonObject, paths: readonly JsonPath[]): { words: NamedWord[]; unset: string[] } {
  const words: NamedWord[] = [];
  const unset: string[] = [];
  for (const path of paths) {
    const map = valueAt(raw, path) ?? {};
    if (!isJsonObject(map)) throw new EntryError(`needs an object as "${path.join('.')}"`, path);
    for (const [name, value] of Object.entries(map)) {
      if (value === null) unset.push(name);
      else words.push({ ...wordAt(raw, [...path, name]), name });
    }
  }
  return { words, unset };
}

function readEnvHeaders(raw: JsonObject): EnvHeader[] {
  const headers = readMap(raw, [['env_http_headers']]).words.map(({ name, text }) => ({
    name,
    variable: text,
    prefix: '',
  }));
  const bearer = optionalWord(raw, ['bearer_token_env_var']);
  return bearer ? [...headers, { name: 'Authorization', variable: bearer.text, prefix: 'Bearer ' }] : headers;
}

function optionalWord(raw: JsonObject, path: JsonPath): Word | undefined {
  return (valueAt(raw, path) ?? '') === '' ? undefined : wordAt(raw, path);
}

function wordAt(raw: JsonObject, path: JsonPath): Word {
  const value = valueAt(raw, path);
  if (typeof value === 'object' || value === undefined) throw new EntryError(`needs text as "${path.join('.')}"`, path);
  return { text: String(value), path, offset: 0 };
}

/** The keys by which an entry says that it is off. Not every client heeds them. */
export function offSwitchesIn(entry: Json = null): ('disabled' | 'enabled')[] {
  return (['disabled', 'enabled'] as const).filter((key) => valueAt(entry, [key]) === (key === 'disabled'));
}
