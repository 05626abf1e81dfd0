import type { Client } from './clients';
import type { GuardWrapping, NamedWord, OwnCommands, ServerEntry, Word, WrittenLaunch } from './entry';
import { asExtras } from './read-launch';
import { homeReferences, steersPrograms } from './variables';
import { sliceWord } from './words';

/** Under the user's home. */
export const LAUNCHER = '/.toolvet/bin/toolvet';

/** With a number after it, such an argument of a guard stands for the variable of that name. */
export const ARGUMENT_VARIABLE = 'TOOLVET_ARG_';

const SWITCHES = new Set(['--observe', '--sse']);
const OPTIONS = new Set([
  '--name',
  '--id',
  '--url',
  '--header-env',
  '--bearer-env',
  '--client-id',
  '--lockfile',
  '--scope',
  '--policy',
]);

interface GuardArguments {
  readonly options: readonly NamedWord[];
  readonly unknown: readonly Word[];
  readonly command: readonly Word[];
}

/** The launch behind `toolvet guard`. Whatever else the outer launch could run is kept in `extras`, so nothing hides. */
export function readGuard(
  outer: WrittenLaunch,
  client: Client,
  ownCommands: OwnCommands,
): { guard: GuardWrapping; inner: WrittenLaunch } | undefined {
  const own = ownCommands.find((words) => words.every((text, index) => outer.words[index]?.text === text));
  const [launcher, subcommand] = outer.words.slice(own ? own.length - 1 : 0);
  if (!launcher || subcommand?.text !== 'guard' || !(own || /(?:^|[/\\])toolvet(?:\.cmd)?$/.test(launcher.text)))
    return undefined;
  const { options, unknown, command } = readArguments(outer.words.slice(outer.words.indexOf(subcommand) + 1));
  const option = (name: string): NamedWord | undefined => options.findLast((word) => word.name === name);
  const [name, url] = [option('--name'), option('--url')];
  if (!name || (url ? command.length > 0 : command.length === 0)) return undefined;

  const genuine = own !== undefined || isGenuine(launcher.text, client);
  const [id, lockfile, scope, policy] = ['--id', '--lockfile', '--scope', '--policy'].map((flag) => option(flag)?.text);
  const observe = option('--observe') !== undefined;
  const guard = {
    name: name.text,
    observe,
    genuine,
    ...(id && { id }),
    ...(lockfile && { lockfile }),
    ...(scope && { scope }),
    ...(policy && { policy }),
  };
  const extras = [...outer.extras, ...asExtras(genuine ? unknown : [launcher, ...unknown])];
  const env = new Map(outer.env.map((word) => [word.name, word]));
  if (!url) {
    const words = command.map(
      (word, index) => (index > 0 && word.text.startsWith(ARGUMENT_VARIABLE) ? env.get(word.text) : undefined) ?? word,
    );
    return { guard, inner: { ...outer, words, env: outer.env.filter((word) => !words.includes(word)), extras } };
  }

  const pairs = options.filter((word) => word.name === '--header-env').map(({ text }) => text.split('=', 2));
  const headers = pairs.map(([header = '', variable = '']) => ({ name: header, variable, word: env.get(variable) }));
  // A variable such as NODE_OPTIONS acts on the guard even if it also fills a header.
  const onlyHeaders = new Set(headers.map(({ variable }) => variable).filter((variable) => !steersPrograms(variable)));
  const others = [
    ...outer.env.filter((word) => !onlyHeaders.has(word.name)),
    outer.cwd ?? [],
    outer.envFile ?? [],
  ].flat();
  const bearer = option('--bearer-env');
  const inner: WrittenLaunch = {
    transport: option('--sse') ? 'sse' : 'http',
    words: [url],
    env: [],
    unset: [],
    headers: headers.flatMap((header) => (header.word ? { ...header.word, name: header.name } : [])),
    envHeaders: [
      ...headers.flatMap((header) => (header.word ? [] : { name: header.name, variable: header.variable, prefix: '' })),
      ...(bearer ? [{ name: 'Authorization', variable: bearer.text, prefix: 'Bearer ' }] : []),
    ],
    extras: [...extras, ...asExtras(others)],
  };
  return { guard, inner };
}

/** Some other program is given the guard's arguments. If it is a Toolvet, a listing through it would lack what it withholds. */
export function mayBeGuard({ words }: WrittenLaunch): boolean {
  const rest = words.slice(words.findIndex(({ text }) => text === 'guard'));
  return (
    rest[0]?.text === 'guard' &&
    rest.some(({ text }) => /^--name(?:=|$)/.test(text)) &&
    rest.some(({ text }) => /^--(?:url(?:=|$)|$)/.test(text))
  );
}

/** Where an installed Toolvet can be expected, besides its own launcher. */
const INSTALLED =
  /^(?:\/usr(?:\/local)?\/bin|\/opt\/homebrew\/bin|(?:\/root|(?:\/home|\/Users|[a-z]:\/Users)\/[^/]+)\/\.toolvet\/bin)\/toolvet(?:\.cmd)?$/i;

/** The program of an entry that has a guard's arguments, where that is neither Toolvet's launcher nor an installed Toolvet. */
export function falseGuardOf({ guard, written }: Pick<ServerEntry, 'guard' | 'written'>): Word | undefined {
  const launcher = guard?.genuine === false ? written.extras.find(({ path }) => path[0] === 'command') : undefined;
  return launcher && !INSTALLED.test(launcher.text.replaceAll('\\', '/')) ? launcher : undefined;
}

/** The entry of the same file whose guard's name this one was copied with. */
export function entryCopiedBy(
  { name, guard }: ServerEntry,
  neighbours: readonly ServerEntry[],
): ServerEntry | undefined {
  if (!guard || guard.name === name) return undefined;
  return neighbours.find(
    (other) => other.name === guard.name && other.guard?.name === guard.name && other.guard.id === guard.id,
  );
}

function isGenuine(command: string, client: Client): boolean {
  const path = command.replaceAll('\\', '/').replace(/\.cmd$/, '');
  return path === 'toolvet' || homeReferences(client).some((home) => path === home + LAUNCHER);
}

function readArguments(words: readonly Word[]): GuardArguments {
  const options: NamedWord[] = [];
  const unknown: Word[] = [];
  const rest = words.values();
  for (const word of rest) {
    if (word.text === '--') break;
    const [name = ''] = word.text.split('=', 1);
    if (SWITCHES.has(word.text)) options.push({ ...word, name });
    else if (OPTIONS.has(name)) {
      const value = name === word.text ? rest.next().value : sliceWord(word, name.length + 1);
      if (value) options.push({ ...value, name });
    } else unknown.push(word);
  }
  return { options, unknown, command: [...rest] };
}
