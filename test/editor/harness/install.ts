import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { CACHE, installOnce, run, withoutProjectSettings } from '../../support/install';

export type TestEditor = { kind: 'desktop'; executable: string } | CodeServer;

export interface CodeServer {
  kind: 'code-server';
  node: string;
  entry: string;
  chromium: string;
  /** What makes its workbench accept a test suite. */
  testFlags: string[];
}

const CURRENT = '4.139.1';
const OLDEST = '4.114.0';

function onPath(program: string) {
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .map((folder) => path.join(folder, program))
    .find(existsSync);
}

async function chromium() {
  if (!onPath('chromium') && process.getuid?.() === 0) {
    await run('apt-get', ['update', '-qq']);
    await run('apt-get', ['install', '-y', '-qq', 'chromium'], {
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  }
  const found = onPath('chromium');
  if (!found) throw new Error('The editor tests need chromium on PATH. On Debian: sudo apt-get install chromium');
  return found;
}

function fromCondaForge(spec: string, prefix: string) {
  if (!onPath('micromamba'))
    throw new Error(`The editor tests need micromamba on PATH, to install ${spec} from conda-forge.`);
  return run('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', spec]);
}

/** Its own install script fetches binaries, so only the two native modules that the editor cannot do without are built. */
async function fromNpm(folder: string) {
  const prefix = path.join(folder, 'conda');
  await fromCondaForge('nodejs=24', prefix);
  writeFileSync(path.join(folder, 'package.json'), '{"private":true}\n');
  const env = {
    ...withoutProjectSettings(),
    PATH: path.join(prefix, 'bin') + path.delimiter + process.env.PATH,
    CPATH: path.join(prefix, 'include'),
    npm_config_nodedir: prefix,
    npm_config_loglevel: 'error',
  };
  const install = ['install', '--no-audit', '--no-fund', '--omit=dev', '--ignore-scripts'];
  const vscode = path.join(folder, 'node_modules/code-server/lib/vscode');
  await run('npm', [...install, `code-server@${CURRENT}`], { env, cwd: folder });
  await run('npm', [...install, '--legacy-peer-deps'], { env, cwd: vscode });
  await run('npm', ['rebuild', '@vscode/spdlog', '@vscode/native-watchdog'], { env, cwd: vscode });
  await run('npm', install, { env, cwd: path.join(vscode, 'extensions') });
}

async function codeServer(version: string): Promise<CodeServer> {
  const folder = path.join(CACHE, `code-server-${version}`);
  const isCurrent = version === CURRENT;
  await installOnce(folder, () =>
    isCurrent ? fromNpm(folder) : fromCondaForge(`code-server=${version}`, path.join(folder, 'conda')),
  );
  return {
    kind: 'code-server',
    node: path.join(folder, 'conda/bin/node'),
    entry: path.join(folder, isCurrent ? 'node_modules' : 'conda/share', 'code-server/out/node/entry.js'),
    chromium: await chromium(),
    testFlags: isCurrent ? ['--vscode-option', 'enable-smoke-test-driver'] : [],
  };
}

async function desktop(): Promise<TestEditor> {
  mkdirSync(CACHE, { recursive: true });
  return { kind: 'desktop', executable: await downloadAndUnzipVSCode({ cachePath: CACHE }) };
}

/** The editor that TOOLVET_EDITOR names. By default that is desktop VS Code where it can be had and shown, else code-server. */
export async function installEditor(): Promise<TestEditor> {
  const wanted = process.env.TOOLVET_EDITOR;
  if (wanted === 'desktop') return desktop();
  if (wanted === 'oldest') return codeServer(OLDEST);
  if (wanted && wanted !== 'code-server') throw new Error('TOOLVET_EDITOR must be desktop, code-server or oldest.');
  const hasScreen = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  if (wanted || !hasScreen) return codeServer(CURRENT);
  return desktop().catch((error) => {
    console.log(`Desktop VS Code could not be downloaded (${error.message}), so the tests run in code-server.`);
    return codeServer(CURRENT);
  });
}
