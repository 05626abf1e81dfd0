import { isJsonArray, isJsonObject, valueAt, type Json, type JsonObject, type JsonPath } from '../json';
import { commandsOf, evaluatesText, isInterpreter, type Command } from './commands';
import { containerRun } from './containers';
import type { NamedWord, ServerEntry, Word } from './entry';
import { launchedWords } from './package';
import { PathMap, pathsOf } from './path-map';
import { assignmentIn, inlineSecrets, secretIn, urlPasswords } from './secret-slots';
import { maskSpans, spanOf, wordsIn } from './words';

export interface EntrySecret extends NamedWord {
  /** Its own form marks it as a secret, wherever it stands. */
  readonly recognised?: boolean;
}

const known = new WeakMap<ServerEntry, readonly EntrySecret[]>();

/**
 * The literal text of an entry that is a secret or stands where one belongs, in order and without overlap.
 * What decides which code runs never counts for its name alone, or calling it `TOKEN` would hide it.
 */
export function secretsIn(entry: ServerEntry): readonly EntrySecret[] {
  let secrets = known.get(entry);
  if (!secrets) known.set(entry, (secrets = withoutOverlap(candidates(entry))));
  return secrets;
}

/** `entry.raw` with every secret replaced by one fixed mark. */
export function maskedEntry(entry: ServerEntry): JsonObject {
  const byPath = new PathMap<Word[]>();
  for (const secret of secretsIn(entry)) if (!byPath.get(secret.path)?.push(secret)) byPath.set(secret.path, [secret]);
  const mask = (value: Json, path: JsonPath): Json => {
    if (isJsonArray(value)) return value.map((child, index) => mask(child, [...path, index]));
    if (isJsonObject(value)) return maskObject(value, path);
    const spans = byPath.get(path)?.map(spanOf);
    return spans ? maskSpans(String(value), spans) : value;
  };
  const maskObject = (object: JsonObject, path: JsonPath): JsonObject =>
    Object.fromEntries(Object.entries(object).map(([key, child]) => [key, mask(child, [...path, key])]));
  return maskObject(entry.raw, []);
}

function candidates({ raw, written, guard }: ServerEntry): EntrySecret[] {
  const commands = commandsOf(written);
  const running = new Set(commands.flatMap(runningWords));
  const runningText = [...running].filter(({ text }) => !/\s/.test(text) || evaluatesText(text));
  const runningNames = new Set(runningText.flatMap(({ text }) => (/[$%]/.test(text) || evaluatesText(text) ? (text.match(/\w+/g) ?? []) : [])));
  const runningPaths = pathsOf(runningText.filter(({ text, path }) => text === valueAt(raw, path) || evaluatesText(text)));
  const all = wordsIn(raw);
  const serversOwn = pathsOf([...written.words, ...written.extras]);
  const isGuardOption = ({ path }: Word): boolean => guard !== undefined && typeof path.at(-1) === 'number' && !serversOwn.get(path);
  const passive = all.filter(
    (word) => word.name !== 'NODE_OPTIONS' && !runningNames.has(word.name) && !runningPaths.get(word.path) && !isGuardOption(word),
  );
  const slots = [...passive, ...written.headers, ...commands.flatMap((command) => argumentSlots(command, running))];
  return [...slots.flatMap(secretIn), ...passive.flatMap(inlineSecrets), ...all.flatMap(urlPasswords)];
}

/** The program, and the package, script or code that it is given. */
function runningWords(command: Command): Word[] {
  const script = isInterpreter(command.program) ? command.args.find(({ text }) => !/^-|^\/\w$/.test(text)) : undefined;
  return [command.head, ...launchedWords(command), ...(script ? [script] : [])];
}

/** `--token X`, `--token=X`, `--header "Authorization: X"` and a container's `-e TOKEN=X`. */
function argumentSlots(command: Command, running: ReadonlySet<Word>): NamedWord[] {
  const variables = containerRun(command)?.options.filter(({ name }) => name === '-e' || name === '--env') ?? [];
  const options = command.args.flatMap((word, index) => {
    const option = command.args[index - 1]?.text ?? '';
    if (running.has(word) || (/\s/.test(word.text) && /[&;|`]/.test(word.text))) return [];
    if (word.text.startsWith('-') || /^(?:-H|--headers?)$/.test(option)) return assignmentIn(word);
    return /^--?[\w-]+$/.test(option) ? { ...word, name: option } : [];
  });
  return [...variables.flatMap(assignmentIn), ...options];
}

/** Secrets that overlap become one. */
function withoutOverlap(secrets: readonly EntrySecret[]): EntrySecret[] {
  const kept: EntrySecret[] = [];
  const lastAt = new PathMap<number>();
  for (const secret of secrets.toSorted((a, b) => a.offset - b.offset || b.text.length - a.text.length)) {
    const index = lastAt.get(secret.path) ?? kept.length;
    const last = kept[index];
    if (last && secret.offset < spanOf(last).end) {
      const text = last.text + secret.text.slice(spanOf(last).end - secret.offset);
      kept[index] = { ...last, text, recognised: last.recognised || secret.recognised };
    } else lastAt.set(secret.path, kept.push(secret) - 1);
  }
  return kept;
}
