import { commandsOfLaunch, type Command } from './commands';
import type { Launch } from './entry';
import { launcherArguments, normalName, packagesIn, type PackageUse } from './package';
import { oneOf, spanOf } from './words';
import type { Release } from '../listing/release';

/** A launcher's use of a package whose release Toolvet can look up. */
export interface Launched extends PackageUse {
  readonly ecosystem: Release['ecosystem'];
  readonly command: Command;
  /** The launcher's options that say where releases come from and which of them count, as `--name=value`. */
  readonly options: readonly string[];
  /** The other packages that it installs, as written. */
  readonly further: readonly string[];
}

/** Yarn and pipx take their registry from settings that npm and uv do not read. */
const isKnownLauncher = oneOf('npx npm pnpm pnpx bunx bun uvx uv');
/** After these, the launcher runs in a place that Toolvet does not look at. */
const leadsElsewhere = oneOf('cd pushd docker podman wsl ssh sudo doas');
const changesFolder = oneOf('--prefix -C --dir -w --workspace');
const PASSED_ON = {
  npm: /^--(?:registry|@[\w.-]{1,214}:registry|userconfig|before|min-release-age)$/,
  pypi: /^(?:-[fip]|--(?:python|index|index-url|default-index|extra-index-url|index-strategy|find-links|config-file|directory|prerelease|resolution|exclude-newer|keyring-provider|allow-insecure-host))$/,
};

export function launchedIn(commands: readonly Command[]): Launched | undefined {
  const command = commands.find((each) => packagesIn(each).length > 0);
  if (!command || !isKnownLauncher(command.program) || commands.some(({ program }) => leadsElsewhere(program)))
    return undefined;
  const [use, ...others] = packagesIn(command);
  const given = launcherArguments(command)?.options ?? [];
  if (use?.ecosystem !== 'npm' && use?.ecosystem !== 'pypi') return undefined;
  const { ecosystem } = use;
  if (ecosystem === 'npm' && given.some(({ name }) => changesFolder(name))) return undefined;
  const options = given
    .filter(({ name }) => PASSED_ON[ecosystem].test(name))
    .map(({ name, text }) => `${name}=${text}`);
  return { ...use, ecosystem, command, options, further: others.map(({ word }) => word.text) };
}

/** What to write in the place of `word`, so that the launcher runs this version and no other. */
export function exactSpec({ ecosystem, name, word }: PackageUse, version: string): string {
  const extras = /\[[\w,. -]{0,200}\]/.exec(word.text)?.[0] ?? '';
  return ecosystem === 'npm' ? `${name}@${version}` : `${name}${extras}==${version}`;
}

/** The same launch, of exactly this version. Undefined if it has no package, or a shell's quoting is in the way. */
export function launchAt<Given extends Launch>(
  launch: Given,
  { version }: Pick<Release, 'version'>,
): Given | undefined {
  const launched = launchedIn(commandsOfLaunch(launch));
  if (!launched || launch.transport !== 'stdio') return undefined;
  const words = [launch.command, ...launch.args];
  const index = Number(launched.word.path[0]);
  const [text = '', { start, end }] = [words[index], spanOf(launched.word)];
  if (text.slice(start, end) !== launched.word.text) return undefined;
  const [command, ...args] = words.with(index, text.slice(0, start) + exactSpec(launched, version) + text.slice(end));
  return { ...launch, command, args };
}

export function isReleaseOf({ ecosystem, name }: Pick<PackageUse, 'ecosystem' | 'name'>, release: Release): boolean {
  return ecosystem === release.ecosystem && normalName(ecosystem, name) === normalName(ecosystem, release.name);
}
