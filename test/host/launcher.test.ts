import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { installLauncher, proveLauncher } from '../../src/host/launcher/install';
import { posixScript, windowsScript } from '../../src/host/launcher/scripts';
import { ROOT } from '../support/cli';
import { scratch } from '../support/scratch';

const AWKWARD = `Zoë O'Neil (東京) $HOME \`x\` "q" 100%`;
const ARGS = ['two words', '', `it's "$HOME"`, '*', 'é\\'];
const describePosix = process.platform === 'win32' ? describe.skip : describe;

function newHome() {
  const home = path.join(scratch(), AWKWARD);
  mkdirSync(home);
  return home;
}

/** A command line that only tells what it was given. */
function bundles(label: string) {
  return scratch({
    'cli.js': `console.log(JSON.stringify({ label: '${label}', args: process.argv.slice(2), env: process.env }))`,
    'sdk.js': '',
  });
}

const launcherIn = (home: string) => path.join(home, '.toolvet/bin/toolvet.cmd');
const install = (home: string, version: string, runtime = process.execPath) =>
  installLauncher({ home, runtime, version, bundles: bundles(version) });
const builds = (home: string) =>
  readdirSync(path.join(home, '.toolvet/lib'))
    .map((name) => name.split('-')[0])
    .sort();

function launch(home: string, env: Record<string, string> = {}) {
  const { stdout, stderr } = spawnSync(launcherIn(home), ARGS, { env: { PATH: home, ...env }, encoding: 'utf8' });
  assert.equal(stderr, '');
  return JSON.parse(stdout);
}

describePosix('the launcher', () => {
  it('passes on every word, from awkward paths and with no Node on PATH', async () => {
    const home = newHome();
    writeFileSync(path.join(home, 'package.json'), '{ "type": "module" }');
    symlinkSync(process.execPath, path.join(home, 'Code Helper (Plugin)'));
    await install(home, '1.0.0', path.join(home, 'Code Helper (Plugin)'));
    assert.deepEqual(launch(home).args, ARGS);
    assert.equal(readFileSync(path.join(home, '.toolvet/bin/toolvet'), 'utf8'), readFileSync(launcherIn(home), 'utf8'));
  });

  it('copies the command line’s data files, and not the extension', async () => {
    const home = newHome();
    const files = scratch({
      'cli.js': '',
      'weights.json': {},
      'extension.js': '',
      'extension-rules.js': '',
      'worker.js': '',
    });
    await installLauncher({ home, runtime: process.execPath, version: '1.0.0', bundles: files });
    const [build] = readdirSync(path.join(home, '.toolvet/lib'));
    const copied = readdirSync(path.join(home, '.toolvet/lib', build)).sort();
    assert.deepEqual(copied, ['cli.js', 'package.json', 'start.js', 'weights.json']);
  });

  it('works in a plain POSIX shell', async () => {
    const home = newHome();
    await install(home, '1.0.0');
    const [build] = readdirSync(path.join(home, '.toolvet/lib'));
    writeFileSync(launcherIn(home), posixScript({ home, runtime: process.execPath, build }, '/bin/sh'));
    assert.deepEqual(launch(home, { NODE_OPTIONS: '--no-such option' }).args, ARGS);
  });

  it('asks the runtime to act as Node, and leaves the server the environment that the client gave', async () => {
    const home = newHome();
    const electron = path.join(home, 'electron');
    writeFileSync(electron, `#!/bin/sh\n[ "$ELECTRON_RUN_AS_NODE" = 1 ] && exec '${process.execPath}' "$@"\n`, {
      mode: 0o700,
    });
    await install(home, '1.0.0', electron);
    const { env } = launch(home);
    assert.deepEqual([env.ELECTRON_RUN_AS_NODE, env.NODE_OPTIONS], [undefined, undefined]);

    const given = {
      ELECTRON_RUN_AS_NODE: '',
      NODE_OPTIONS: '--require "./only for the server.js"',
      HOME: '/elsewhere',
    };
    const { env: passed } = launch(home, given);
    assert.deepEqual({ ...passed, ...given }, passed);
  });

  it('keeps the stores in the user’s home when the server gets another, unless TOOLVET_HOME says where', async () => {
    const home = newHome();
    await install(home, '1.0.0');
    assert.equal(launch(home, { HOME: '/elsewhere' }).env.TOOLVET_HOME, path.join(home, '.toolvet'));
    assert.equal(launch(home, { TOOLVET_HOME: '/stores' }).env.TOOLVET_HOME, '/stores');
  });

  it('falls back on Node when the editor has moved', async () => {
    const home = newHome();
    await install(home, '1.0.0', path.join(home, 'gone'));
    assert.equal(launch(home, { PATH: path.dirname(process.execPath) }).label, '1.0.0');
  });

  it('follows updates, keeps one earlier build, and is not downgraded by an older window', async () => {
    const home = newHome();
    for (const version of ['1.2.0', '1.9.0', '1.10.0', '1.9.0']) await install(home, version);
    assert.deepEqual([launch(home).label, builds(home)], ['1.10.0', ['1.10.0', '1.9.0']]);
  });

  it('is whole when windows install at once, and is repaired when damaged', async () => {
    const home = newHome();
    await Promise.all(['1.0.0', '3.0.0', '2.0.0'].map((version) => install(home, version)));
    const build = readdirSync(path.join(home, '.toolvet/lib')).find((name) => name.startsWith('3'))!;
    writeFileSync(path.join(home, '.toolvet/lib', build, 'cli.js'), 'torn(');
    chmodSync(launcherIn(home), 0o600);
    await install(home, '3.0.0');
    assert.equal(launch(home).label, '3.0.0');
  });

  it('is proved only if the real guard answers', async () => {
    const home = newHome();
    await assert.rejects(proveLauncher(home), /Nothing was changed.*ENOENT/);
    await install(home, '1.0.0');
    await assert.rejects(proveLauncher(home), /It gave no answer/);
    await installLauncher({ home, runtime: process.execPath, version: '1.0.1', bundles: path.join(ROOT, 'dist') });
    await proveLauncher(home);
  });
});

describe('the launcher’s script for Windows', () => {
  const script = (home: string, runtime: string) => windowsScript({ home, runtime, build: '1.0.0-abc' });

  it('names an editor in the user’s home without the home’s own accents', () => {
    const text = script(
      'C:\\Users\\José & Zoë',
      'C:\\Users\\José & Zoë\\AppData\\Local\\Programs\\Microsoft VS Code\\Code.exe',
    );
    assert.ok(
      text.includes('set "TOOLVET_RUNTIME=%~dp0..\\..\\AppData\\Local\\Programs\\Microsoft VS Code\\Code.exe"\r\n'),
    );
    assert.doesNotMatch(text, /[^\r\n -~]|chcp|[^\r]\n/);
  });

  it('switches to UTF-8 before any other path with accents, and escapes its percent signs', () => {
    const lines = script('C:\\Users\\me', 'D:\\Éditeurs (100%)\\Code.exe').split('\r\n');
    const switched = lines.findIndex((line) => /chcp\.com" 65001 <nul >nul$/.test(line));
    assert.ok(switched > 0 && switched < lines.indexOf('set "TOOLVET_RUNTIME=D:\\Éditeurs (100%%)\\Code.exe"'));
  });

  it('runs and exits in its last line', () => {
    assert.match(
      script('C:\\Users\\me', 'C:\\Code.exe'),
      /\r\n"%TOOLVET_RUNTIME%" "%~dp0\.\.\\lib\\1\.0\.0-abc\\start\.js" %\* & call exit \/b %%errorlevel%%\r\n$/,
    );
  });
});
