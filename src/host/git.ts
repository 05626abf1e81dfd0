import { execFile, spawnSync, type CommonOptions } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { foldersUpFrom } from './paths';

/** The root of the repository that holds `folder`. */
export function repositoryOf(folder: string): string | undefined {
  return foldersUpFrom(folder).find((candidate) => existsSync(path.join(candidate, '.git')));
}

/** A repository can name a monitor program, and a program to fetch the objects that it lacks. Neither may run. */
function listFiles(folder: string, options: readonly string[]): [string[], CommonOptions] {
  // A hook's variables would point git at the hook's own repository.
  const env = {
    ...process.env,
    GIT_DIR: undefined,
    GIT_WORK_TREE: undefined,
    GIT_INDEX_FILE: undefined,
    GIT_ALLOW_PROTOCOL: 'none',
  };
  // Windows would look for git in the working folder first.
  const cwd = path.dirname(process.execPath);
  return [
    ['-C', folder, '-c', 'core.fsmonitor=false', '--literal-pathspecs', 'ls-files', ...options],
    { cwd, env, timeout: 30_000, windowsHide: true },
  ];
}

/** Where git cannot say, any file in a repository counts as tracked. */
export function isTracked(file: string): Promise<boolean> {
  const folder = path.dirname(file);
  if (repositoryOf(folder) === undefined) return Promise.resolve(false);
  const [args, options] = listFiles(folder, ['--error-unmatch', '--', path.basename(file)]);
  return new Promise((resolve) => {
    execFile('git', args, options, (error) => resolve(error?.code !== 1));
  });
}

/**
 * The folders under `folder` that git ignores and that hold no tracked file. `also` is ignored too, and `never` are not.
 * Undefined where git cannot say, or ignores `folder` itself.
 */
export function ignoredFolders(
  folder: string,
  { also, never }: { also: string; never: Iterable<string> },
): Set<string> | undefined {
  const patterns = [also, ...[...never].map((name) => `!${name}`)].map((pattern) => `--exclude=${pattern}`);
  const [args, options] = listFiles(folder, [
    '-z',
    '--others',
    '--ignored',
    '--directory',
    '--exclude-standard',
    ...patterns,
  ]);
  const { status, stdout } = spawnSync('git', args, { ...options, encoding: 'utf8', maxBuffer: 256 * 1024 * 1024 });
  const names = status === 0 ? stdout.split('\0').filter((name) => name.endsWith('/')) : undefined;
  return names && !names.includes('./') ? new Set(names.map((name) => path.resolve(folder, name))) : undefined;
}
