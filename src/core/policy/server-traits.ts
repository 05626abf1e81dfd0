import { commandsOfLaunch, isInterpreter, isShell, programOf, type Command } from '../config/commands';
import type { Launch, ServerEntry } from '../config/entry';
import { isBridge, launcherArguments, packagesIn, type Package, type PackageUse } from '../config/package';
import { isReleaseOf, launchedIn } from '../config/launcher';
import { falseGuardOf } from '../config/read-guard';
import { oneOf } from '../config/words';
import type { Release } from '../listing/release';
import type { ServerTrait } from './server-pattern';

/** What a policy's lists are matched against. */
export interface ServerTraits {
  /** The server is allowed if each of these is. */
  readonly parts: readonly ServerTrait[];
  /** Or if this is. */
  readonly whole?: ServerTrait;
  /** What else it may be. These can only get it denied. */
  readonly hints: readonly ServerTrait[];
}

const URL_IN_WORD = /^(?:-[\w@:.-]{1,240}=)?(https?:\/\/\S+)$/i;
const REGISTRY =
  /^(?:--|npm_config_|uv_|pip_)(?:(?:@[\w.-]{1,214}:)?registry|(?:default.|extra.)?index(?:.url)?|find.links)(?:=|$)|^-[if]$/i;
const LAUNCHER_SETTINGS =
  /^(?:npm_config_(?:(?:user|global)config|call|package|prefix|script.shell)|uv_(?:config_file|override))$/i;
/** Any other option of a launcher may make it fetch or run something else. */
const isPlainOption =
  oneOf(`-y --yes -q --quiet -s --silent -v --verbose --loglevel --color --no-color --no-progress --offline
  --prefer-offline --prefer-online --ignore-scripts --no-audit --no-fund --no-update-notifier --before --min-release-age --bun
  -p --package --from --spec -w --with --python --refresh -U --upgrade -n --no-cache --isolated --no-config --native-tls
  --system-certs --prerelease --exclude-newer --resolution --index-strategy`);
const INSTALLED_PACKAGE = /node_modules[/\\]((?:@[\w.-]{1,214}[/\\])?[\w-][\w.-]{0,213})/g;

function lineOf(words: readonly string[]): ServerTrait {
  return { is: 'command', text: words.join(' ') };
}

function urlsIn(words: readonly string[]): ServerTrait[] {
  return words.flatMap((word) => URL_IN_WORD.exec(word)?.[1] ?? []).map((url) => ({ is: 'url', url }));
}

/** It runs the rest of its line, and nothing of its own. */
function isWrapper({ program, args }: Command): boolean {
  const first = args.find(({ text }) => program !== 'cmd' || !/^\/[dqs]$/i.test(text))?.text ?? '';
  return program === 'env' || (program === 'cmd' ? /^\/c$/i.test(first) : isShell(program) && /^-l?c$/.test(first));
}

/** `npx -p PACKAGE PROGRAM` runs any program on the path. One of the package's own shares a word with its name. */
function runsOnlyPackage(command: Command, [first]: readonly PackageUse[]): boolean {
  const { options = [], operands: [program] = [] } = launcherArguments(command) ?? {};
  const wordsOf = (name = ''): string[] => name.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const isOwn = (text: string): boolean =>
    /^[\w.-]+$/.test(text) && wordsOf(text).some((word) => wordsOf(first?.name).includes(word));
  return (
    options.every(({ name, text }) =>
      REGISTRY.test(name) ? URL_IN_WORD.test(text) : isPlainOption(name) && !/^[./~]/.test(text),
    ) &&
    (!program || program.text === first?.word.text || isOwn(program.text))
  );
}

function partsOf(command: Command): ServerTrait[] {
  const words = command.args.map(({ text }) => text);
  const packages = packagesIn(command);
  // A project can bring a file named npx, and `npx -p PACKAGE node` runs whatever it is told to.
  const isOwnProgram = /^(?![/\\]|[a-z]:).*[/\\]/i.test(command.head.text);
  if (isWrapper(command) && !isOwnProgram) return [];
  const runsOther = words.some((word) => !word.includes('/') && isInterpreter(programOf(word)) && word !== '.');
  if (packages.length === 0 || isOwnProgram || runsOther || !runsOnlyPackage(command, packages))
    return [lineOf([command.head.text, ...words])];
  const contacted = packages.some(({ name }) => isBridge(name))
    ? words
    : words.filter((word, index) => REGISTRY.test(word) || REGISTRY.test(words[index - 1] ?? ''));
  return [
    ...packages.map((used): ServerTrait =>
      used.ecosystem === 'url' ? { is: 'url', url: used.name } : { ...used, is: 'package' },
    ),
    ...urlsIn(contacted),
  ];
}

/** A package that is installed runs by its path, or by a program or module of its name. Its version is not known. */
function hintsOf(command: Command): ServerTrait[] {
  const words = [command.head, ...command.args].map(({ text }) => text);
  const named = (ecosystem: 'npm' | 'pypi', name: string): ServerTrait => ({
    is: 'package',
    ecosystem,
    name: name.replace('\\', '/'),
    pinned: false,
  });
  return [
    ...packagesIn(command).map((used): ServerTrait => ({ ...used, is: 'package' })),
    ...words.flatMap((word) => [...word.matchAll(INSTALLED_PACKAGE)]).map(([, name = '']) => named('npm', name)),
    ...words.flatMap((word, index) =>
      /^(?:-m|--with|run)$/.test(words[index - 1] ?? '') || word.startsWith('--with=')
        ? named('pypi', /^(?:--with=)?([\w.-]*)/.exec(word)?.[1] ?? '')
        : [],
    ),
    named('npm', command.program),
    named('pypi', command.program),
    lineOf(words),
    ...urlsIn(words),
  ];
}

export function traitsOfLaunch(launch: Launch): ServerTraits {
  if (launch.transport !== 'stdio') return { parts: [{ is: 'url', url: launch.url }], hints: [] };
  const commands = commandsOfLaunch(launch);
  const whole = lineOf([launch.command, ...launch.args]);
  const registries = Object.entries(launch.env).flatMap(([name, value]) => (REGISTRY.test(name) && value) || []);
  const parts = Object.keys(launch.env).some((name) => LAUNCHER_SETTINGS.test(name)) ? [] : commands.flatMap(partsOf);
  return {
    parts: parts.length > 0 ? [...parts, ...urlsIn(registries)] : [whole],
    whole,
    hints: commands.flatMap(hintsOf),
  };
}

/** A program that is only named like the guard runs too, and may do anything. */
export function traitsOfEntry(entry: ServerEntry, traitsOf = traitsOfLaunch): ServerTraits {
  const [traits, program] = [traitsOf(entry.launch), falseGuardOf(entry)];
  return program ? { parts: [...traits.parts, lineOf([program.text, 'guard'])], hints: traits.hints } : traits;
}

function withPackage(traits: ServerTraits, isMeant: (used: Package) => boolean, known: object): ServerTraits {
  const each = (trait: ServerTrait): ServerTrait =>
    trait.is === 'package' && isMeant(trait) ? { ...trait, ...known } : trait;
  return { ...traits, parts: traits.parts.map(each), hints: traits.hints.map(each) };
}

/** With the version that its package was resolved to, or is pinned at, where there is one. */
export function withRelease(traits: ServerTraits, release: Release | undefined): ServerTraits {
  if (!release) return traits;
  const known = { version: release.version, pinned: true };
  const { parts, whole, hints } = withPackage(traits, (used) => !used.pinned && isReleaseOf(used, release), known);
  return { parts, whole, hints: [...hints, { ...release, ...known, is: 'package' }] };
}

/** For a launch whose release is yet to be looked up: it is denied only if every release of it would be. */
export function traitsBeforeLookup(launch: Launch): ServerTraits {
  const launched = launchedIn(commandsOfLaunch(launch));
  const isMeant = ({ ecosystem, name, pinned }: Package): boolean =>
    !pinned && ecosystem === launched?.ecosystem && name === launched.name;
  return withPackage(traitsOfLaunch(launch), isMeant, { isOpen: true });
}

/** For a server that VS Code holds and no config declares. */
export function traitsOfProvided(name: string): ServerTraits {
  return { parts: [{ is: 'extension', text: name }], hints: [] };
}
