import { CLIENTS } from './clients';
import type { ServerEntry } from './entry';
import { inputMasker, maskedCode, masker } from './mask';
import { passedVariables } from './read-declarations';
import { inputsUsedBy } from './settings';
import { referencesIn, type Reference } from './variables';
import { launchWords } from './words';

export interface LaunchDescription {
  /** Its variables and command, or its URL and headers, and its inputs' defaults, with secrets masked. Hostile. */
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
  plugin: undefined,
};

/** What a person is asked to consent to. */
export function describeLaunch(entry: ServerEntry): LaunchDescription {
  const { words, env, unset, cwd, headers, envHeaders } = entry.written;
  const show = masker(entry);
  const defaults = inputsUsedBy(entry).flatMap((input) =>
    input.default === undefined
      ? []
      : `(input ${quoted(input.id)} defaults to ${quoted(inputMasker(entry, input)(input.default))})`,
  );
  const line = [
    ...Object.entries(entry.codeVariables ?? {}).map(([name, value]) => `${quoted(name)}=${quoted(maskedCode(value))}`),
    ...env.map((word) => `${quoted(word.name)}=${quoted(show(word))}`),
    ...words.map((word) => quoted(show(word))),
    ...headers.map((word) => `[${word.name}: ${show(word)}]`),
    ...envHeaders.map(({ name, prefix, variable }) => `[${name}: ${prefix}$${variable}]`),
    ...(cwd ? [`(in ${quoted(show(cwd))})`] : []),
    ...(unset.length > 0 ? [`(without ${unset.map(quoted).join(', ')})`] : []),
    ...defaults,
  ];
  return { line: line.join(' '), reads: readsOf(entry) };
}

function readsOf({ written, client, raw, unsetVariables = [] }: ServerEntry): string[] {
  const { envFile, envHeaders } = written;
  const references = launchWords(written).flatMap(({ text }) => referencesIn(text, CLIENTS[client]));
  const stateOf = ({ kind, name }: Reference): string =>
    kind === 'env' && unsetVariables.includes(name) ? ' (not set)' : '';
  const reads = [
    ...references.flatMap((used) => (SOURCES[used.kind] ? `${SOURCES[used.kind]} ${used.name}${stateOf(used)}` : [])),
    ...[...envHeaders.map(({ variable }) => variable), ...passedVariables(raw)].map((name) => `${SOURCES.env} ${name}`),
    ...(envFile ? [`${SOURCES.file} ${envFile.text}`] : []),
  ];
  return [...new Set(reads)];
}

/** Keeps the borders between words plain to see. */
function quoted(word: string): string {
  return /^[^\s"'()[\]]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Hostile. */
export function unsetMessage(names: readonly string[]): string {
  const [variables, are] = names.length === 1 ? ['variable', 'is'] : ['variables', 'are'];
  return `The entry uses the environment ${variables} ${names.join(', ')}, which ${are} not set.`;
}
