import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { lock } from 'proper-lockfile';

/** Where the editor and the clients that tests run are installed. */
export const CACHE = path.resolve(process.env.TOOLVET_EDITOR_CACHE || path.join(homedir(), '.cache/toolvet'));

export async function run(command: string, args: string[], options = {}) {
  const [code] = await once(spawn(command, args, { stdio: ['ignore', 'inherit', 'inherit'], ...options }), 'exit');
  if (code !== 0) throw new Error(`${command} ${args.join(' ')} ended with ${code}.`);
}

/** `npm test` exports the settings of this project, such as its prefix. */
export function withoutProjectSettings() {
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?:package|lifecycle|config_.*prefix)/.test(name)),
  );
}

/** The marker is written last, so an interrupted install is begun again. A second run waits for the first. */
export async function installOnce(folder: string, install: () => Promise<void>) {
  const marker = path.join(folder, 'installed');
  mkdirSync(CACHE, { recursive: true });
  const release = await lock(folder, { realpath: false, stale: 60_000, retries: { retries: 1200, maxTimeout: 1000 } });
  try {
    if (existsSync(marker)) return;
    console.log(`Installing into ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    await install();
    writeFileSync(marker, '');
  } finally {
    await release();
  }
}

/** Gives the folder that holds the package. `options` are micromamba's. */
export async function fromCondaForge(spec: string, ...options: string[]) {
  const folder = path.join(CACHE, [spec, ...options].join('').replace(/\W+/g, '-'));
  const prefix = path.join(folder, 'env');
  await installOnce(folder, () =>
    run('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', ...options, spec]),
  );
  return prefix;
}

/** As root it installs them; any other user must have done so. */
export async function fromDebian(...packages: string[]) {
  if (spawnSync('dpkg', ['-s', ...packages]).status === 0) return;
  const options = { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  await run('apt-get', ['update', '-qq'], options);
  await run(
    'apt-get',
    ['install', '-y', '-qq', '--no-install-recommends', '-o', 'DPkg::Lock::Timeout=600', ...packages],
    options,
  );
}
