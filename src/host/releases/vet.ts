import { mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { ServerState } from '../../core/audit/audit';
import { parseJsonc } from '../../core/config/jsonc';
import type { Finding } from '../../core/findings/finding';
import { isJsonObject, valueAt, type Json } from '../../core/json';
import { GapError, gapOf } from '../../core/listing/gap';
import { failedListing, type Listing } from '../../core/listing/item';
import type { Policy } from '../../core/policy/policy';
import { codeFindings } from '../../core/releases/code-report';
import { Environment } from '../config/environment';
import { thisMachine } from '../config/machine';
import { refuseDenied } from '../denial';
import { listServer, type ListOptions } from '../listing/list';
import type { StdioTarget } from '../target';
import { packRelease, runNpm, type Npm } from './npm';
import { npxLaunch, packageNamed, packageState, PREFIX } from './package-spec';
import { inScratch, runTool } from './run-tool';
import { sandboxed, type Installed } from './sandbox';

const INSTALL = { seconds: 300, bytes: 2 * 1024 ** 3 };
/** A dependency from git is built as it is installed, whatever the setting for scripts. An older npm knows only `--git`. */
const FROM_REGISTRY_ONLY = [
  '--git=toolvet-runs-no-git',
  '--allow-git=none',
  '--allow-remote=none',
  '--allow-directory=none',
  '--allow-file=root',
];

export interface VetOptions extends ListOptions {
  readonly timeoutSeconds: number;
  readonly policy: Policy;
  /** Asked where there is no sandbox, with the reason and with what the code alone shows. */
  mayRunUnboxed(reason: string, found: readonly Finding[]): Promise<boolean>;
}

/** The one that npx would run. */
function programOf(name: string, manifest: Json): string {
  const bin = valueAt(manifest, ['bin']);
  const files = new Set(isJsonObject(bin) ? Object.values(bin) : [bin]);
  const file = files.size === 1 ? [...files][0] : valueAt(manifest, ['bin', path.posix.basename(name)]);
  if (typeof file !== 'string')
    throw new GapError('entry', 'It was not started: the package has no one program that npx would run.');
  return path.join(name, path.join('/', file));
}

async function install(npm: Npm, name: string, tarball: string, program: string): Promise<Installed> {
  const prefix = path.join(npm.scratch, 'installed');
  const settings = [
    `--prefix=${prefix}`,
    '--no-global',
    '--no-save',
    '--no-audit',
    '--no-fund',
    '--no-bin-links',
    '--no-dry-run',
  ];
  await runNpm(
    { ...npm, timeoutSeconds: INSTALL.seconds },
    ['install', `${name}@file:${tarball}`, ...settings, ...FROM_REGISTRY_ONLY],
    INSTALL.bytes,
  );
  const modules = path.join(prefix, 'node_modules');
  // It names the registry, with any password in its address.
  rmSync(path.join(modules, '.package-lock.json'), { force: true });
  // In the editor, this process is not Node.
  const { stdout } = await runTool(npm, ['node', '--print', 'process.execPath'], { mostBytes: Infinity });
  return { node: stdout.trim(), modules, program };
}

/** It still gets no variable of the user's, and an empty home folder, but nothing keeps it there. */
function unboxed({ scratch, env }: Npm, { node, modules, program }: Installed): StdioTarget {
  const home = path.join(scratch, 'home');
  mkdirSync(home);
  const own = { HOME: home, USERPROFILE: home, PATH: env.PATH ?? '' };
  return { transport: 'stdio', command: node, args: [path.join(modules, program)], cwd: home, env: own, secrets: [] };
}

/** Reads a package's code, installs it with scripts off, and lists it in a sandbox. Nothing of it is kept. */
export function vetPackage(spec: string, options: VetOptions): Promise<ServerState> {
  const { name, version } = packageNamed(spec);
  let state = packageState(spec);
  const list = async (scratch: string): Promise<Listing> => {
    const env = new Environment(thisMachine()).toRecord();
    const { signal, timeoutSeconds } = options;
    const npm = { program: 'npm', options: [], cwd: scratch, env, scratch, signal, timeoutSeconds };
    const resolved = await packRelease(npm, name, version);
    const { release, tarball } = resolved;
    const contents = await resolved.contents();
    const observed = [...(state.observed ?? []), ...codeFindings(spec, release, contents)];
    state = { ...state, observed, source: `${PREFIX}${name}@${release.version}` };
    refuseDenied(npxLaunch(`${name}@${release.version}`), options.policy);
    const program = programOf(name, parseJsonc(String(contents.files.get('package.json'))).root);
    const installed = await install(npm, name, tarball, program);
    const target = await sandboxed(npm, installed);
    if (typeof target === 'string' && !(await options.mayRunUnboxed(target, observed)))
      throw new GapError(
        'consent',
        `Only its code was read. ${target} Without one, Toolvet starts it only if you agree when asked.`,
      );
    const listing = await listServer(typeof target === 'string' ? unboxed(npm, installed) : target, options);
    const gaps = listing.gaps.map((gap) =>
      gap.kind === 'server'
        ? {
            kind: 'entry' as const,
            reason: `${gap.reason} It may need a key, an argument or the network, and a vetted package gets none.`,
          }
        : gap,
    );
    return { ...listing, gaps, ran: release };
  };
  return inScratch(list)
    .catch((error: unknown) => failedListing(gapOf(error, 'entry')))
    .then((listing) => ({ ...state, listing }));
}
