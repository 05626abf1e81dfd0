import { CLIENTS } from './clients';
import type { ServerEntry } from './entry';
import { masker } from './entry-item';
import { referencesIn, type Reference } from './variables';

export interface LaunchDescription {
  /** The variables that it sets and its command, or its URL and headers, with secrets masked. Hostile. */
  readonly line: string;
  /** The variables, inputs, settings and files whose values go into the launch. Hostile. */
  readonly reads: readonly string[];
}

const SOURCES: Readonly<Record<Reference['kind'], string | undefined>> = {
  env: 'environment variable',
  input: 'input',
  config: 'setting',
  file: 'file',
  editor: undefined,
};

/** What a person is asked to consent to. */
export function describeLaunch(entry: ServerEntry): LaunchDescription {
  const { words, env, unset, cwd, headers, envHeaders } = entry.written;
  const show = masker(entry);
  const line = [
    ...env.map((word) => `${quoted(word.name)}=${quoted(show(word))}`),
    ...words.map((word) => quoted(show(word))),
    ...headers.map((word) => `[${word.name}: ${show(word)}]`),
    ...envHeaders.map(({ name, prefix, variable }) => `[${name}: ${prefix}$${variable}]`),
    ...(cwd ? [`(in ${quoted(show(cwd))})`] : []),
    ...(unset.length > 0 ? [`(without ${unset.map(quoted).join(', ')})`] : []),
  ];
  return { line: line.join(' '), reads: readsOf(entry) };
}

function readsOf({ written, client, raw }: ServerEntry): string[] {
  const { words, env, cwd, envFile, headers, envHeaders } = written;
  const references = [...words, ...env, ...headers, cwd, envFile].flatMap((word) =>
    referencesIn(word?.text ?? '', CLIENTS[client]),
  );
  const passed = Array.isArray(raw.env_vars) ? raw.env_vars.filter((name) => typeof name === 'string') : [];
  const reads = [
    ...references.flatMap(({ kind, name }) => (SOURCES[kind] ? `${SOURCES[kind]} ${name}` : [])),
    ...[...envHeaders.map(({ variable }) => variable), ...passed].map((name) => `${SOURCES.env} ${name}`),
    ...(envFile ? [`${SOURCES.file} ${envFile.text}`] : []),
  ];
  return [...new Set(reads)];
}

/** Keeps the borders between words plain to see. */
function quoted(word: string): string {
  return /^[^\s"'()[\]]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
