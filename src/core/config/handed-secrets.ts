import { assignedSecrets } from '../redact/credentials';
import { isOrdinary, isSetting } from '../redact/shapes';
import { CLIENTS } from './clients';
import type { Launch, ServerEntry } from './entry';
import { inputOf } from './read-declarations';
import { readLaunch } from './read-launch';
import { isOpaque, secretIn } from './secret-slots';
import { secretCandidates, secretsIn } from './secrets';
import { referencesIn, type Reference } from './variables';

/** Masking anything shorter would garble ordinary text. */
const SHORTEST_SECRET = 4;
const SHORTEST_PART = 10;
/** The passwords of test systems, which a definition also uses as words. */
const STOCK_WORD =
  /^(?:pass|password|secret|postgres|mysql|redis|admin|root|user|guest|test|demo|local|dummy|example|ollama)$/i;

/**
 * The literal secrets that a server is handed, for the redactor's `known`. `launch` has every variable filled in, as a
 * `Target` has. Its config entry also tells which plain-looking values came from a password input or a file, and
 * `answers` are such values. A header, URL or connection string counts by its secret parts.
 */
export function secretsOf(launch: Launch, entry?: ServerEntry, answers: readonly string[] = []): string[] {
  const given = [...answers, ...(entry ? secretsOfEntry(entry, launch) : [])];
  // A shell's PWD is no password.
  const raw: ServerEntry['raw'] =
    launch.transport === 'stdio'
      ? { command: launch.command || '.', args: launch.args, env: { ...launch.env, PWD: null, OLDPWD: null }, given }
      : { url: launch.url || '.', headers: launch.headers, given };
  const found = secretCandidates({ raw, written: readLaunch(raw, CLIENTS.unknown) }).map(({ text }) => text);
  const inCode = launch.transport === 'stdio' ? [...launch.args, ...Object.values(launch.env)].flatMap(assignedIn) : [];
  const secrets = [...given.map((value) => value.replace(/^(?:bearer|basic|token) +/i, '')), ...found, ...inCode];
  const basic = launch.transport === 'stdio' ? [] : Object.values(launch.headers).flatMap(basicPassword);
  return [...new Set([...secrets, ...secrets.flatMap(percentDecoded).flatMap(withParts), ...basic])].filter(
    (text) =>
      text.length >= SHORTEST_SECRET &&
      !isSetting(text) &&
      !STOCK_WORD.test(text) &&
      !/^(?:<.*>|your[_ -].*)$/i.test(text),
  );
}

/** What the entry holds itself, and what its secret variables must have been to give `launch`. */
function secretsOfEntry(entry: ServerEntry, launch: Launch): string[] {
  const { words, env, headers, envHeaders } = entry.written;
  const filled = launch.transport === 'stdio' ? [launch.command, ...launch.args] : [launch.url];
  const named = launch.transport === 'stdio' ? launch.env : launch.headers;
  const pairs = [
    ...words.map(({ text }, index) => [text, filled[index]] as const),
    ...[...env, ...headers].map(({ text, name }) => [text, named[name] ?? ''] as const),
  ];
  const isSecret = ({ kind, name }: Reference, value: string): boolean =>
    kind === 'file' ||
    (kind === 'input' && inputOf(entry, name)?.password !== false) ||
    secretIn({ name, text: value, path: [], offset: 0 }).length > 0;
  return [
    ...secretsIn(entry).map(({ text }) => text),
    ...envHeaders
      .flatMap(({ name, variable }) => secretIn({ name: variable, text: named[name] ?? '', path: [], offset: 0 }))
      .map(({ text }) => text),
    ...pairs.flatMap(([template, value = '']) =>
      valuesIn(value, template, referencesIn(template, CLIENTS[entry.client]))
        .filter((pair) => isSecret(...pair))
        .map(([, text]) => text),
    ),
  ];
}

/** The value of each reference, found by the fixed text between them. None if `filled` does not fit the template. */
function valuesIn(filled: string, template: string, references: readonly Reference[]): [Reference, string][] {
  let at = references[0]?.span.start ?? 0;
  if (!filled.startsWith(template.slice(0, at))) return [];
  const values: [Reference, string][] = [];
  for (const [index, reference] of references.entries()) {
    const next = references[index + 1];
    const after = template.slice(reference.span.end, next?.span.start);
    const end = next ? filled.indexOf(after, at) : filled.length - after.length;
    if (end < at || !filled.startsWith(after, end)) return [];
    values.push([reference, filled.slice(at, end)]);
    at = end + after.length;
  }
  return values;
}

/** In code or a program's options, a name alone does not mask a launch, but what it is given is a secret all the same. */
function assignedIn(text: string | null): string[] {
  const assigned = assignedSecrets(text ?? '').filter(({ grade }) => grade === 'likely');
  return assigned.map(({ span }) => text?.slice(span.start, span.end) ?? '').filter(isOpaque);
}

/** A server may repeat only the password of `user/password`, one line of a key, or a value less its prefix or padding. */
function withParts(secret: string): string[] {
  const parts = [...secret.split(/\\n|[\s:=]|^0x/), ...secret.split(/(?<=^[\w.-]{1,20})\//)];
  return [secret, ...parts.filter((part) => part.length >= SHORTEST_PART && isOpaque(part) && !isOrdinary(part))];
}

function basicPassword(header: string): string[] {
  const pair = Buffer.from(/^basic +(\S+)$/i.exec(header)?.[1] ?? '', 'base64').toString();
  return /^[ -~]+$/.test(pair) ? [pair.slice(pair.indexOf(':') + 1)] : [];
}

function percentDecoded(text: string): string[] {
  try {
    return [decodeURIComponent(text)];
  } catch {
    return [];
  }
}
