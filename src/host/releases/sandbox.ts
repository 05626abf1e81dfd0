import { existsSync } from 'node:fs';
import path from 'node:path';
import type { StdioTarget } from '../target';
import { runTool, type Workshop } from './run-tool';

/** Programs and libraries. The rest of /usr can hold settings, and on some systems the home folders. */
const SYSTEM = ['/usr/bin', '/usr/lib', '/usr/lib64', '/usr/share', '/bin', '/lib', '/lib64', '/etc/ld.so.cache'];
const INSIDE = { modules: '/vetted/node_modules', node: '/vetted/bin/node', home: '/tmp' };

/** A Node program that was installed in a scratch folder. */
export interface Installed {
  readonly node: string;
  readonly modules: string;
  /** Under `modules`. */
  readonly program: string;
}

function bubblewrapLine({ node, modules }: Installed, args: readonly string[]): string[] {
  return [
    ...['--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL', '--hostname', 'sandbox'],
    ...SYSTEM.flatMap((folder) => ['--ro-bind-try', folder, folder]),
    ...['--ro-bind', node, INSIDE.node, '--ro-bind', modules, INSIDE.modules],
    ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', INSIDE.home, '--chdir', INSIDE.home],
    ...['--setenv', 'HOME', INSIDE.home, '--setenv', 'PATH', `${path.dirname(INSIDE.node)}:/usr/bin:/bin`],
    ...['--', INSIDE.node, ...args],
  ];
}

/** A launch with no network, no home folder and none of the user's environment, or why there can be none. */
export async function sandboxed(workshop: Workshop, installed: Installed): Promise<StdioTarget | string> {
  if (process.platform !== 'linux') return 'Toolvet has a sandbox only for Linux.';
  const command = (workshop.env.PATH ?? '')
    .split(path.delimiter)
    .map((folder) => path.join(folder, 'bwrap'))
    .find((file) => path.isAbsolute(file) && existsSync(file));
  if (command === undefined) return 'The sandbox needs bubblewrap, which is not installed.';
  // Its own environment is empty too, since the server could read that of its parent.
  const place = { cwd: '/', env: {} };
  const trial = await runTool({ ...workshop, ...place }, [command, ...bubblewrapLine(installed, ['--version'])], {
    mostBytes: Infinity,
  });
  if (trial.exitCode !== 0) return `The sandbox does not work here: ${trial.stderr.trim()}`;
  const args = bubblewrapLine(installed, [path.join(INSIDE.modules, installed.program)]);
  return { transport: 'stdio', command, args, ...place, secrets: [] };
}
