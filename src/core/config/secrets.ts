import { valueAt } from '../json';
import { commandPasswords } from '../redact/commands';
import type { Span } from '../text/span';
import { commandsOf, type Command } from './commands';
import { containerRun } from './containers';
import type { NamedWord, ServerEntry, Word } from './entry';
import { PathMap, pathsOf, wordsByPath } from './path-map';
import { pipedWords, runningVariables, runningWords } from './running';
import { secretPieces } from './secret-pieces';
import { assignmentIn, isLiteral, secretIn, secretsWithin, type EntrySecret } from './secret-slots';
import { steersPrograms } from './variables';
import { coverage, sliceWord, spanOf, wordsIn } from './words';

/** What the search needs of an entry. */
export type Written = Pick<ServerEntry, 'raw' | 'written' | 'guard'>;

const known = new WeakMap<Written, readonly EntrySecret[]>();

/**
 * The literal text of an entry that is a secret or stands where one belongs, in order and without overlap.
 * What decides which code runs never counts for its name alone, or calling it `TOKEN` would hide it.
 */
export function secretsIn(entry: Written): readonly EntrySecret[] {
  let secrets = known.get(entry);
  if (!secrets) known.set(entry, (secrets = withoutOverlap(secretCandidates(entry))));
  return secrets;
}

/** As `secretsIn`, with a secret that lies inside another listed too. */
export function secretCandidates({ raw, written, guard }: Written): EntrySecret[] {
  const commands = commandsOf(written);
  const running = new Set(runningWords(commands));
  const runningNames = runningVariables(commands);
  const wholeWords = [...running].filter(({ text, path }) => text === valueAt(raw, path));
  const runningPaths = pathsOf([...wholeWords, written.cwd ?? [], written.envFile ?? []].flat());
  const serversOwn = pathsOf([...written.words, ...written.extras]);
  const isGuardOption = ({ path }: Word): boolean =>
    !!guard &&
    typeof path.at(-1) === 'number' &&
    /^(?:args|command)$/.test(String(path.at(-2))) &&
    !serversOwn.get(path);
  const runs = ({ name, path }: NamedWord): boolean =>
    runningPaths.get(path) ?? (steersPrograms(name) || runningNames.has(name));
  const words = wordsIn(raw).filter((word) => !isGuardOption(word));

  // Behind a guard, a header's key is that of its variable.
  const headers = pathsOf(written.headers);
  const keyed = [...words.filter((word) => !runs(word) && !headers.get(word.path)), ...written.headers];
  const options = commands.flatMap((command) => argumentSlots(command, running));
  const optionNames = new PathMap(options.filter(({ offset }) => offset === 0).map(({ path, name }) => [path, name]));
  const pieces = keyed.flatMap((word) => secretPieces({ ...word, name: optionNames.get(word.path) ?? word.name }));
  // A package can be named like a token.
  const runningStarts = pathsOf([...running].map(({ path, offset }) => ({ path: [...path, offset] })));
  const found = words.flatMap((word) => secretsWithin(word, runs(word)));
  return [
    ...[...keyed, ...options].flatMap(secretIn),
    ...found.filter(({ path, offset }) => !runningStarts.get([...path, offset])),
    ...apartFrom([...running, ...pipedWords(commands)], [...pieces, ...commands.flatMap(passwordsOf)]),
  ];
}

function apartFrom(words: readonly Word[], secrets: readonly EntrySecret[]): EntrySecret[] {
  const groups = wordsByPath(words);
  const tests = new Map<readonly Word[], (span: Span) => boolean>();
  return secrets.filter((secret) => {
    const spans = groups.get(secret.path);
    if (!spans) return true;
    const length = (): number => spans.reduce((most, word) => Math.max(most, spanOf(word).end), 0);
    if (!tests.has(spans)) tests.set(spans, coverage(spans.map(spanOf), length()));
    return !tests.get(spans)?.(spanOf(secret));
  });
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

/** `mysql -pX` and its like. */
function passwordsOf({ program, args }: Command): EntrySecret[] {
  const passwords = commandPasswords([program, ...args.map(({ text }) => text)].join(' '));
  let end = program.length;
  return args.flatMap((word) => {
    const start = end + 1;
    end = start + word.text.length;
    const password = passwords.find((span) => span.start >= start && span.start < end);
    const value = password && sliceWord(word, password.start - start, password.end - start);
    return value && isLiteral(value.text) ? { ...value, name: 'password' } : [];
  });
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
      const grade = secret.grade === 'certain' ? 'certain' : (last.grade ?? secret.grade);
      kept[index] = { ...last, text, grade, doubtful: last.doubtful && secret.doubtful };
    } else lastAt.set(secret.path, kept.push(secret) - 1);
  }
  return kept;
}
