// Runs Node for Windows under Wine, which is not Windows: see docs/development/testing.md.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { CACHE, fromCondaForge, fromDebian, installOnce, run } from '../support/install';
import { scratch } from '../support/scratch';

const PREFIX = path.join(CACHE, 'wine');
const WINE = {
  PATH: process.env.PATH,
  HOME: PREFIX,
  WINEPREFIX: path.join(PREFIX, 'prefix'),
  WINEDEBUG: '-all',
  LANG: 'C.UTF-8',
};

export const onWindows = (file: string) => `Z:${file.replaceAll('/', '\\')}`;

/** Gives the folder of node.exe. */
export async function installWindows() {
  await fromDebian('wine', 'wine64');
  await installOnce(PREFIX, () => run('wine', ['winecfg', '-v', 'win10'], { env: WINE, stdio: 'ignore' }));
  return fromCondaForge('nodejs=22', '--platform', 'win-64', '--no-deps');
}

/** Wine cannot give Node a Unix pipe, so its streams are files. It sets the home folder itself, so a script changes that. */
export async function windowsNode(nodeFolder: string, args: string[], { cwd, home }: { cwd: string; home: string }) {
  const streams = scratch({
    in: '',
    'home.cjs': `process.env.USERPROFILE = ${JSON.stringify(onWindows(home))}; process.env.PATH += ${JSON.stringify(`;${onWindows(nodeFolder)}`)};`,
  });
  const [input, output, errors] = ['in', 'out', 'errors'].map((name) => path.join(streams, name));
  const stdio = [openSync(input, 'r'), openSync(output, 'w'), openSync(errors, 'w')];
  const node = [path.join(nodeFolder, 'node.exe'), '--require', onWindows(path.join(streams, 'home.cjs'))];
  const [code] = await once(spawn('wine', [...node, ...args], { cwd, env: WINE, stdio }), 'exit');
  return { code: code as number, stdout: readFileSync(output, 'utf8'), stderr: readFileSync(errors, 'utf8') };
}
