import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

function isInRepository(folder: string): boolean {
  return (
    existsSync(path.join(folder, '.git')) || (folder !== path.dirname(folder) && isInRepository(path.dirname(folder)))
  );
}

/** Where git cannot say, any file in a repository counts as tracked. */
export function isTracked(file: string): Promise<boolean> {
  const folder = path.dirname(file);
  if (!isInRepository(folder)) return Promise.resolve(false);
  // A repository can name a monitor program, and Windows would look for git in the working folder first.
  const args = [
    '-C',
    folder,
    '-c',
    'core.fsmonitor=false',
    '--literal-pathspecs',
    'ls-files',
    '--error-unmatch',
    '--',
    path.basename(file),
  ];
  return new Promise((resolve) => {
    execFile('git', args, { cwd: homedir(), timeout: 10_000, windowsHide: true }, (error) =>
      resolve(error?.code !== 1),
    );
  });
}
