import { commandsOfLaunch, type Command } from './commands';
import { containerRun } from './containers';
import type { Launch, Word } from './entry';
import { oneOf, readOptions, type Arguments } from './words';

export interface Package {
  /** `url` is a git repository or an archive that a launcher fetches, named by its address without credentials. */
  readonly ecosystem: 'npm' | 'pypi' | 'oci' | 'url';
  readonly name: string;
  /** As written: a version, range, tag or digest. */
  readonly version?: string;
  /** The version names one release. */
  readonly pinned: boolean;
}

export interface PackageUse extends Package {
  readonly word: Word;
}

interface Launcher {
  readonly lines: readonly string[];
  readonly parse: (spec: string) => Package | undefined;
  /** Options that name the package, so that the first operand is only a program in it. */
  readonly names: (option: string) => boolean;
  /** Options that install a further package. */
  readonly adds: (option: string) => boolean;
  readonly takesValue: (option: string) => boolean;
}

const LAUNCHERS: readonly Launcher[] = [
  {
    lines: ['npx', 'bunx', 'pnpx', 'npm exec', 'npm x', 'pnpm dlx', 'yarn dlx', 'bun x'],
    parse: npmPackage,
    names: oneOf('-p --package'),
    adds: oneOf(''),
    takesValue: oneOf(
      '--registry --cache --prefix --userconfig --loglevel --node-options --shell --before -c --call -w --workspace -C --dir',
    ),
  },
  {
    lines: ['uvx', 'uv tool run', 'pipx run'],
    parse: pythonPackage,
    names: oneOf('--from --spec'),
    adds: oneOf('--with -w'),
    takesValue:
      oneOf(`-p --python -i --index --index-url --default-index --extra-index-url --index-strategy -f --find-links
      --env-file --directory --project --cache-dir --config-file -c --constraints --overrides --with-editable
      --with-requirements --prerelease --resolution --exclude-newer --refresh-package --reinstall-package -P
      --upgrade-package --python-preference --link-mode --color --keyring-provider --allow-insecure-host --pip-args`),
  },
];

/** These programs connect a client to a remote server. */
export const isBridge = oneOf('mcp-remote mcp-proxy supergateway mcp-remote-client mcp-client-bridge');

/** The package or image that a launch fetches and runs, seen through shells and other wrappers. */
export function packageOf(launch: Launch): Package | undefined {
  const [use] = commandsOfLaunch(launch).flatMap(packagesIn);
  return use && { ecosystem: use.ecosystem, name: use.name, version: use.version, pinned: use.pinned };
}

export function packagesIn(command: Command): PackageUse[] {
  const { words, parse } = specsIn(command);
  return words.flatMap((word) => {
    const found = parse(word.text);
    return found ? { ...found, word } : [];
  });
}

/** The words that tell a launcher what to run, be they packages, paths or variables. */
export function launchedWords(command: Command): readonly Word[] {
  return specsIn(command).words;
}

/** A launcher's own options, and what follows them. */
export function launcherArguments(command: Command): Arguments | undefined {
  return specsIn(command).given;
}

/** As its registry compares names. */
export function normalName(ecosystem: string, name: string): string {
  const lower = name.toLowerCase();
  if (ecosystem === 'pypi') return lower.replace(/[-_.]+/g, '-');
  return ecosystem === 'oci' ? lower.replace(/^(?:(?:index\.)?docker\.io\/)?(?:library\/)?/, '') : lower;
}

function specsIn(command: Command): { words: readonly Word[]; parse: Launcher['parse']; given?: Arguments } {
  for (const { lines, parse, names, adds, takesValue } of LAUNCHERS) {
    const args = lines.map((line) => argumentsAfter(line, command)).find(Boolean);
    if (!args) continue;
    const { options, operands } = readOptions(args, (option) => names(option) || adds(option) || takesValue(option));
    const named = options.filter(({ name }) => names(name));
    const words = [...(named.length > 0 ? named : operands.slice(0, 1)), ...options.filter(({ name }) => adds(name))];
    const fetchesNothing = options.some(({ name }) => name === '--no-install' || name === '--no');
    return { words, parse: fetchesNothing ? () => undefined : parse, given: { options, operands } };
  }
  return { words: containerRun(command)?.operands.slice(0, 1) ?? [], parse: imagePackage };
}

function argumentsAfter(line: string, { program, args }: Command): readonly Word[] | undefined {
  const [launcher, ...verbs] = line.split(' ');
  if (program !== launcher) return undefined;
  const rest = verbs.length === 0 ? args : readOptions(args, oneOf('--prefix --directory -C')).operands;
  return verbs.every((verb, index) => rest[index]?.text === verb) ? rest.slice(verbs.length) : undefined;
}

function npmPackage(spec: string): Package | undefined {
  const [, name, version] = /^((?:@[\w.-]+\/)?[\p{L}\d][\p{L}\d_.-]*)(?:@(.*))?$/u.exec(spec) ?? [];
  if (name === undefined)
    return urlPackage(
      /^\w[\w-]*\/[\w.-]+(?:#.*)?$/.test(spec) && !/\.[cm]?[jt]s$/.test(spec) ? `github:${spec}` : spec,
    );
  // `good@npm:other` and `good@https://…` install something else under a familiar name.
  if (version?.startsWith('npm:') && !version.includes(':', 4)) return npmPackage(version.slice(4));
  if (version?.includes(':')) return urlPackage(version);
  return { ecosystem: 'npm', name, version, pinned: /^[=v]?\d+\.\d+\.\d+(?:[+-][\w.+-]+)?$/.test(version ?? '') };
}

function pythonPackage(spec: string): Package | undefined {
  const [, name, rest = ''] = /^([\p{L}\d][\p{L}\d_.-]*)(?:\[[^\]]*\])? *([@=<>~!].*)?$/u.exec(spec) ?? [];
  if (name === undefined) return urlPackage(spec);
  const version = rest.replace(/^(?:@|===?)/, '').trim();
  if (version.includes('://')) return urlPackage(version);
  return { ecosystem: 'pypi', name, version: version || undefined, pinned: /^v?\d[\w.!+-]*$/.test(version) };
}

function imagePackage(spec: string): Package | undefined {
  if (/[\s${]/.test(spec)) return undefined;
  const [tagged = '', digest] = spec.split('@', 2);
  const colon = tagged.indexOf(':', tagged.lastIndexOf('/') + 1);
  const version = digest ?? (colon === -1 ? undefined : tagged.slice(colon + 1));
  const pinned = /^(?:sha256:|v?\d+\.\d+\.\d|(?:sha-)?[\da-f]{7,}$)/.test(version ?? '');
  return { ecosystem: 'oci', name: colon === -1 ? tagged : tagged.slice(0, colon), version, pinned };
}

function urlPackage(spec: string): Package | undefined {
  if (!/^(?:(?:git\+)?(?:https?|ssh|git):\/\/|(?:github|gitlab|bitbucket|gist):)/.test(spec)) return undefined;
  const [address = '', fragment] = spec.replace(/\/\/[^/]*@/, '//').split('#', 2);
  const [name = '', revision] = address.split('?', 1).join('').split('@', 2);
  const version = revision ?? (fragment?.includes('=') ? undefined : fragment);
  return { ecosystem: 'url', name, version, pinned: /^(?:[\da-f]{7,64}|v?\d+\.\d+\.\d+)$/.test(version ?? '') };
}
