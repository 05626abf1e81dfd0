import { commandsOfLaunch, isInterpreter, isShell, programOf, type Command } from '../config/commands';
import type { Launch } from '../config/entry';
import { isBridge, packagesIn, type Package } from '../config/package';
import { isReleaseOf, launchedIn } from '../config/launcher';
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

const URL_IN_WORD = /^(?:--?[\w-]{1,40}=)?(https?:\/\/\S+)$/i;
const REGISTRY =
  /^(?:--|npm_config_|uv_|pip_)(?:registry|(?:default.|extra.)?index(?:.url)?|find.links)(?:=|$)|^-[if]$/i;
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

function partsOf(command: Command): ServerTrait[] {
  const words = command.args.map(({ text }) => text);
  const packages = packagesIn(command);
  // A project can bring a file named npx, and `npx -p PACKAGE node` runs whatever it is told to.
  const isOwnProgram = /^(?![/\\]|[a-z]:).*[/\\]/i.test(command.head.text);
  if (isWrapper(command) && !isOwnProgram) return [];
  const runsOther = words.some((word) => !word.includes('/') && isInterpreter(programOf(word)) && word !== '.');
  if (packages.length === 0 || isOwnProgram || runsOther) return [lineOf([command.head.text, ...words])];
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
    ...words.filter((_, index) => words[index - 1] === '-m').map((module) => named('pypi', module)),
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
  const parts = commands.flatMap(partsOf);
  return {
    parts: parts.length > 0 ? [...parts, ...urlsIn(registries)] : [whole],
    whole,
    hints: commands.flatMap(hintsOf),
  };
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
