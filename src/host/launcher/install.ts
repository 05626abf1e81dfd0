import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import spawn from 'cross-spawn';
import { PORTABLE_LAUNCHER } from '../../core/config/edits/guard-wrapping';
import { LAUNCHER } from '../../core/config/read-guard';
import { messageOf, UserError } from '../../core/errors';
import { fileError, PRIVATE, readStore, withLock, writeAtomically } from '../files';
import { launcherPath } from '../home';
import { ENTRY_POINT, ENTRY_POINT_TEXT, posixScript, windowsScript, type LauncherTarget } from './scripts';

/** The editor's own bundles, and what is written anew for each copy. */
const NOT_COPIED = /^(?:extension|worker|hook|package|start)\b/;
const EXECUTABLE = 0o700;
const PROOF_MS = 30_000;

export interface Installation {
  /** Entries name the launcher from the user's home, so TOOLVET_HOME does not move it. */
  readonly home: string;
  readonly runtime: string;
  /** The folder that holds cli.js. */
  readonly bundles: string;
  readonly version: string;
}

/**
 * Copies the command line to a folder of its own, then points the launcher at it in one step, so that a guard that
 * starts meanwhile gets one whole version. A newer version that is there already stays in use.
 */
export function installLauncher({ home, runtime, bundles, version }: Installation): Promise<void> {
  const library = path.join(home, '.toolvet', 'lib');
  const launcher = launcherPath(home);
  return withLock(launcher, async () => {
    const builds = existsSync(library) ? await readdir(library) : [];
    const newer = builds.filter(
      (name) => byVersion(name, version) > 0 && existsSync(path.join(library, name, ENTRY_POINT)),
    );
    const build = newer.sort(byVersion).at(-1) ?? (await copyBuild(bundles, library, version));
    const before = readStore(launcher) ?? '';
    for (const [file, script] of scriptsFor({ home, runtime, build }))
      await ensureFile(path.join(home, file), script, EXECUTABLE);
    if (before.includes(build)) return;
    // The one just replaced stays, for a guard that is still loading it.
    for (const old of builds.filter((name) => name !== build && !before.includes(name))) {
      await rm(path.join(library, old), { recursive: true, force: true });
    }
  });
}

/** Runs the launcher as a client would, with nothing on PATH. Throws a UserError unless the guard answers. */
export function proveLauncher(home: string): Promise<void> {
  return prove(launcherPath(home), home, home);
}

/** Whether a bare `toolvet` starts the guard. The folders that npm adds to PATH for a script are not a client's. */
export function isOnPath(home: string): Promise<boolean> {
  const folders = (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder) && !folder.includes('node_modules'));
  return prove('toolvet', home, folders.join(path.delimiter)).then(
    () => true,
    () => false,
  );
}

async function prove(launcher: string, home: string, PATH: string): Promise<void> {
  try {
    const child = spawn(launcher, ['guard', '--help'], {
      cwd: home,
      env: { ...process.env, PATH },
      signal: AbortSignal.timeout(PROOF_MS),
      windowsHide: true,
    });
    const [output, errors] = await Promise.all([
      child.stdout && text(child.stdout),
      child.stderr && text(child.stderr),
      once(child, 'close'),
    ]);
    if (child.exitCode !== 0 || !output?.includes('--name')) throw new Error(errors?.trim() || 'It gave no answer.');
  } catch (error) {
    throw new UserError(
      `Nothing was changed, because the guard’s launcher ${launcher} does not start. ${messageOf(error)}`,
    );
  }
}

function byVersion(a: string, b: string): number {
  const release = (name: string): string => /^[\d.]*/.exec(name)?.[0] ?? '';
  return release(a).localeCompare(release(b), 'en', { numeric: true });
}

function scriptsFor(target: LauncherTarget): [file: string, script: string][] {
  if (process.platform === 'win32') return [[PORTABLE_LAUNCHER, windowsScript(target)]];
  // Debian's sh drops variables with names such as `api-key`. With -p, bash reads no start-up file.
  const script = posixScript(target, existsSync('/bin/bash') ? '/bin/bash -p' : '/bin/sh');
  return [LAUNCHER, PORTABLE_LAUNCHER].map((file) => [file, script]);
}

/** Returns the name of the build's folder. Its entry point is written last, and so marks it as whole. */
async function copyBuild(bundles: string, library: string, version: string): Promise<string> {
  const files = new Map<string, Buffer | string>();
  for (const name of (await readdir(bundles)).sort()) {
    if (!NOT_COPIED.test(name)) files.set(name, await readFile(path.join(bundles, name)));
  }
  // Otherwise a package.json in the user's home would decide how the bundles are loaded.
  files.set('package.json', '{ "type": "commonjs" }\n').set(ENTRY_POINT, ENTRY_POINT_TEXT);
  const hash = createHash('sha256');
  for (const content of files.values()) hash.update(content);
  const build = `${version}-${hash.digest('hex').slice(0, 12)}`;
  const folder = path.join(library, build);
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch((error: unknown) =>
    Promise.reject(fileError('write', folder, error)),
  );
  for (const [name, content] of files) await ensureFile(path.join(folder, name), content, PRIVATE);
  return build;
}

async function ensureFile(file: string, content: Buffer | string, mode: number): Promise<void> {
  const hasMode = async (): Promise<boolean> =>
    process.platform === 'win32' || ((await stat(file)).mode & mode) === mode;
  const isRight = existsSync(file) && (await hasMode()) && (await readFile(file)).equals(Buffer.from(content));
  if (!isRight) await writeAtomically(file, content, mode);
}
