import { isJsonArray, isJsonObject, valueAt, type Json, type JsonObject, type JsonPath } from '../json';
import { commandsOf, evaluatesText, isInterpreter, isRuntime, type Command } from './commands';
import { containerRun } from './containers';
import type { NamedWord, ServerEntry, Word } from './entry';
import { launchedWords } from './package';
import { PathMap, pathsOf } from './path-map';
import { assignmentIn, secretIn, secretsWithin, type EntrySecret } from './secret-slots';
import { steersPrograms } from './variables';
import { maskSpans, spanOf, wordsIn } from './words';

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
  const runningNames = new Set(runningVariables(commands));
  const wholeWords = [...running].filter(({ text, path }) => text === valueAt(raw, path));
  const runningPaths = pathsOf([...wholeWords, written.cwd ?? [], written.envFile ?? []].flat());
  const serversOwn = pathsOf([...written.words, ...written.extras]);
  const isGuardOption = ({ path }: Word): boolean =>
    !!guard && typeof path.at(-1) === 'number' && !serversOwn.get(path);
  const runs = ({ name, path }: NamedWord): boolean =>
    runningPaths.get(path) ?? (steersPrograms(name) || runningNames.has(name));
  const words = wordsIn(raw).filter((word) => !isGuardOption(word));

  // Behind a guard, a header's key is that of its variable.
  const headers = pathsOf(written.headers);
  const keyed = [...words.filter((word) => !runs(word) && !headers.get(word.path)), ...written.headers];
  const slots = [...keyed, ...commands.flatMap((command) => argumentSlots(command, running))];
  // A package can be named like a token.
  const runningStarts = pathsOf([...running].map(({ path, offset }) => ({ path: [...path, offset] })));
  const found = words.flatMap((word) => secretsWithin(word, runs(word)));
  return [...slots.flatMap(secretIn), ...found.filter(({ path, offset }) => !runningStarts.get([...path, offset]))];
}

/** The program, and the package, file or code that it is given. A shell's script counts by its own commands. */
function runningWords(command: Command): Word[] {
  const { program, head, args } = command;
  const operand = isInterpreter(program) ? args.find(({ text }) => !/^-|^\/\w$/.test(text)) : undefined;
  const isScript = !operand || (!isRuntime(program) && /\s/.test(operand.text));
  return [head, ...launchedWords(command), ...(isScript ? [] : [operand])];
}

/** The names of the variables that may end up as a program or as code. */
function runningVariables(commands: readonly Command[]): string[] {
  const pipesCode = commands.some(({ joint, program }) => joint === '|' && isInterpreter(program));
  return commands
    .flatMap((command) => [...runningWords(command), ...(pipesCode ? command.args : [])])
    .flatMap(({ text }) => (/[$%]/.test(text) || evaluatesText(text) ? (text.match(/\w+/g) ?? []) : []));
}

/** `--token X`, `--token=X`, `--header "Authorization: X"` and a container's `-e TOKEN=X`. */
function argumentSlots(command: Command, running: ReadonlySet<Word>): NamedWord[] {
  const variables = containerRun(command)?.options.filter(({ name }) => name === '-e' || name === '--env') ?? [];
  const options = command.args.flatMap((word, index) => {
    const option = command.args[index - 1]?.text ?? '';
    if (running.has(word) || /^`|`$/.test(word.text) || (/\s/.test(word.text) && /[&;|`]/.test(word.text))) return [];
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
      kept[index] = { ...last, text, grade: secret.grade === 'certain' ? 'certain' : (last.grade ?? secret.grade) };
    } else lastAt.set(secret.path, kept.push(secret) - 1);
  }
  return kept;
}
