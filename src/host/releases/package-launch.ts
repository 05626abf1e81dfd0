import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import satisfies from 'semver/functions/satisfies';
import valid from 'semver/functions/valid';
import { commandsOfLaunch } from '../../core/config/commands';
import type { Word } from '../../core/config/entry';
import { parseJsonc } from '../../core/config/jsonc';
import { spanOf } from '../../core/config/words';
import { valueAt, type Json } from '../../core/json';
import { exactSpec, launchAt, launchedIn, type Launched } from '../../core/config/launcher';
import type { Release } from '../../core/listing/release';
import { readStore } from '../files';
import { foldersUpFrom } from '../paths';
import type { StdioTarget, Target } from '../target';
import { npmResolver } from './npm';
import type { Resolve } from './registry';
import { inScratch, runTool, type Workshop } from './run-tool';
import { uvResolver } from './uv';

const DO_NOTHING = ['python', '-I', '-S', '-c', ''];
const IN_CACHE = ['--offline', '--dry-run', '--json', '--ignore-scripts', '--no-update-notifier'];

export type Patience = Pick<Workshop, 'timeoutSeconds' | 'signal'>;

/** npx runs what the project has installed, or is itself, before it asks a registry. Only the former has a version there. */
function copyInProject({ ecosystem, name, version, command }: Launched, cwd: string): { version?: string } | undefined {
  if (ecosystem !== 'npm' || /^pnp[mx]$/.test(command.program)) return undefined;
  for (const folder of foldersUpFrom(cwd)) {
    const manifestIn = (...steps: string[]): Json =>
      parseJsonc(readStore(path.join(folder, ...steps, 'package.json')) ?? '').root;
    const installed = valueAt(manifestIn('node_modules', name), ['version']);
    if (typeof installed === 'string' && (version === undefined || satisfies(installed, version)))
      return { version: valid(installed) ?? undefined };
    if (version !== undefined) continue;
    const own = manifestIn();
    const isOwn =
      valueAt(own, ['bin', name]) !== undefined ||
      (valueAt(own, ['name']) === name && valueAt(own, ['bin']) !== undefined);
    if (isOwn || existsSync(path.join(folder, 'node_modules', '.bin', name))) return {};
  }
  return undefined;
}

/** Asking npm about its cache takes half a second, so its usual folder for this spec is tried first. */
function isInstalledByNpx(spec: string, { integrity }: Release, env: StdioTarget['env']): boolean {
  const folder = createHash('sha512').update(spec).digest('hex').slice(0, 16);
  const cache = env.npm_config_cache ?? path.join(env.HOME ?? homedir(), '.npm');
  const installed = readStore(path.join(cache, '_npx', folder, 'node_modules', '.package-lock.json'));
  return installed?.includes(`"${integrity}"`) ?? false;
}

/** The server would inherit a variable, and may run the launcher itself. */
function withOption(target: StdioTarget, launcher: Word, option: string): StdioTarget {
  const words = [target.command, ...target.args];
  const [index, end] = [Number(launcher.path[0]), spanOf(launcher).end];
  const text = words[index] ?? '';
  const added = text === launcher.text ? [text, option] : [`${text.slice(0, end)} ${option}${text.slice(end)}`];
  const [command = '', ...args] = words.toSpliced(index, 1, ...added);
  return text === launcher.text || text[end] === ' ' ? { ...target, command, args } : target;
}

/** A launch that fetches a package from a registry. */
export class PackageLaunch {
  private constructor(
    readonly target: StdioTarget,
    readonly launched: Launched,
    /** The project has a copy of its own, which is no first release to pin. A pin from before it holds all the same. */
    readonly isOfProject: boolean,
  ) {}

  static of(target: Target): PackageLaunch | undefined {
    if (target.transport !== 'stdio') return undefined;
    const launched = launchedIn(commandsOfLaunch(target));
    if (!launched || !launchAt(target, { version: '0' })) return undefined;
    const copy = copyInProject(launched, target.cwd);
    return new PackageLaunch(target, { ...launched, version: copy?.version ?? launched.version }, copy !== undefined);
  }

  /** The same launch, of exactly this release. */
  at(release: Release): StdioTarget {
    return launchAt(this.target, release) ?? this.target;
  }

  /**
   * For a release that has run here before: the launcher takes it from its cache, and asks no registry. Undefined if
   * the cache has lost it, since the launcher would then run whatever bytes the registry has under that version now.
   */
  async fromCache(release: Release, patience: Patience): Promise<StdioTarget | undefined> {
    const [target, { launched }] = [this.at(release), this];
    const offline = (...args: string[]): Promise<string | undefined> =>
      inScratch((scratch) => runTool({ ...this.place, ...patience, scratch }, [this.manager, ...args])).then(
        ({ exitCode, stdout }) => (exitCode === 0 ? stdout : undefined),
        () => undefined,
      );
    const spec = exactSpec(launched, release.version);
    if (release.ecosystem === 'pypi') {
      const further = launched.further.map((each) => `--with=${each}`);
      const ran = await offline(
        'tool',
        'run',
        '--offline',
        ...launched.options,
        ...further,
        `--from=${spec}`,
        ...DO_NOTHING,
      );
      return ran === undefined ? undefined : withOption(target, launched.command.head, '--offline');
    }
    // pnpm and Bun have caches of their own, which npm cannot look into.
    const isCached =
      !/^np[mx]$/.test(launched.command.program) ||
      isInstalledByNpx(spec, release, this.place.env) ||
      (await offline('pack', spec, ...IN_CACHE, ...launched.options))?.includes(`"${release.integrity}"`);
    return isCached ? { ...target, env: { ...target.env, npm_config_prefer_offline: 'true' } } : undefined;
  }

  /** What `work` fetches is deleted when it ends. */
  withRegistry<Result>(patience: Patience, work: (resolve: Resolve) => Promise<Result>): Promise<Result> {
    const { ecosystem, name, options } = this.launched;
    return inScratch((scratch) => {
      const tool = { ...this.place, ...patience, scratch, program: this.manager, options };
      return work(ecosystem === 'npm' ? npmResolver(tool, name) : uvResolver(tool, name));
    });
  }

  /** The one beside the launcher, if that is named by its path. */
  private get manager(): string {
    const [program, launcher] = [this.launched.ecosystem === 'npm' ? 'npm' : 'uv', this.launched.command.head.text];
    const beside = path.join(path.dirname(launcher), program + path.extname(launcher));
    return path.isAbsolute(launcher) && existsSync(beside) ? beside : program;
  }

  /** With the variables that `env` or a shell sets before the launcher. */
  private get place(): Pick<Workshop, 'cwd' | 'env'> {
    const { command, args, cwd, env } = this.target;
    const {
      path: [index],
      offset,
    } = this.launched.command.head;
    const words = [command, ...args];
    const before = [...words.slice(0, Number(index)), words[Number(index)]?.slice(0, offset)].join(' ');
    const set = Array.from(
      before.matchAll(/(?:^| )(\w+)=["']?([^\s"';&]*)/g),
      ([, name = '', value = '']) => [name, value] as const,
    );
    return { cwd, env: { ...env, ...Object.fromEntries(set.filter(([, value]) => !value.includes('$'))) } };
  }
}
