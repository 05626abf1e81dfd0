import path from 'node:path';
import { parseJsonc } from '../../core/config/jsonc';
import { valueAt, type Json } from '../../core/json';
import { GapError } from '../../core/listing/gap';
import { RELEASE } from '../../core/listing/release';
import { readTarball } from './archive';
import { NoRelease, type Resolve, type Resolved } from './registry';
import { runTool, type Workshop } from './run-tool';

/** A way to call npm: the program, and the options that name the registry. */
export interface Npm extends Workshop {
  readonly program: string;
  readonly options: readonly string[];
}

/** Its cache is new each time, since npm would answer from an old one for a registry that is down. */
export async function runNpm(npm: Npm, args: readonly string[], mostBytes?: number): Promise<Json> {
  const settings = ['--json', '--ignore-scripts', '--fetch-retries=0', '--no-update-notifier'];
  const line = [npm.program, ...args, ...npm.options, ...settings, `--cache=${path.join(npm.scratch, 'cache')}`];
  const { exitCode, stdout, stderr } = await runTool(npm, line, { mostBytes });
  const { root } = parseJsonc(stdout);
  if (exitCode === 0) return root;
  const [code, summary] = ['code', 'summary'].map((key) => valueAt(root, ['error', key]));
  const cause = (typeof summary === 'string' ? summary : stderr.trim()).split('\n')[0];
  if (exitCode === 127 || code === 'E404' || code === 'ETARGET' || code === 'ENOTCACHED')
    throw new NoRelease(`npm: ${cause}`);
  throw new GapError('registry', `npm: ${cause}`);
}

/** `npm pack` picks a release as npx does, and takes the integrity from the bytes themselves. */
export async function packRelease(
  npm: Npm,
  name: string,
  wanted?: string,
): Promise<Resolved & { readonly tarball: string }> {
  const spec = wanted ? `${name}@${wanted}` : name;
  const packed = await runNpm(npm, ['pack', spec, `--pack-destination=${npm.scratch}`, '--no-dry-run']);
  const [version, integrity, filename] = ['version', 'integrity', 'filename'].map((key) =>
    valueAt(Object.values(packed ?? {})[0] as Json, [key]),
  );
  const { data: release } = RELEASE.safeParse({ ecosystem: 'npm', name, version, integrity });
  if (!release || typeof filename !== 'string') throw new GapError('registry', 'npm named no release.');
  const tarball = path.join(npm.scratch, path.basename(filename));
  const contents: Resolved['contents'] = async () => ({
    files: await readTarball(tarball),
    metadata: await runNpm(npm, ['view', `${name}@${release.version}`]),
  });
  return { release, tarball, contents, view: (other) => runNpm(npm, ['view', other]) };
}

export function npmResolver(npm: Npm, name: string): Resolve {
  return (wanted) => packRelease(npm, name, wanted);
}
