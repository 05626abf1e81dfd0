import { resolveCliArgsFromVSCodeExecutablePath, runTests } from '@vscode/test-electron';
import spawn from 'cross-spawn';
import { build } from 'esbuild';
import type { SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { packageExtension } from '../../../scripts/package';
import { ROOT } from '../../support/cli';
import { scratch } from '../../support/scratch';
import type { TestEditor } from './install';
import { newProfile, type Profile } from './profile';

/** As deep in the checkout as test/support is, so that ROOT holds in the bundles too. */
const BUNDLES = path.join(ROOT, '.vscode-test/bundles');

/** Runs the suites inside one extension host, with an empty folder open. */
export async function runInHost(editor: TestEditor, suites: string[]) {
  const stdin = { contents: suites.map((suite) => `import ${JSON.stringify(suite)};`).join('\n'), resolveDir: ROOT };
  const options = { bundle: true, platform: 'node', packages: 'external', logLevel: 'warning' } as const;
  const [host, suite] = ['host.js', 'suites.js'].map((name) => path.join(BUNDLES, name));
  await build({ ...options, entryPoints: [path.join(__dirname, 'host.ts')], outfile: host });
  await build({ ...options, stdin, outfile: suite });
  const profile = newProfile();
  const report = path.join(scratch({ 'report.txt': '' }), 'report.txt');
  const launcher = editor.kind === 'desktop' ? [] : ['--require', 'tsx/cjs', path.join(__dirname, 'launcher.ts')];
  const passed = await runTests({
    vscodeExecutablePath: editor.kind === 'desktop' ? editor.executable : process.execPath,
    launchArgs: [...launcher, scratch(), ...profile.args],
    extensionDevelopmentPath: ROOT,
    extensionTestsPath: host,
    extensionTestsEnv: { ...profile.env, TEST_SUITE: suite, TEST_REPORT: report },
  }).then(
    () => true,
    () => false,
  );
  console.log(readFileSync(report, 'utf8'));
  return passed;
}

export async function installVsix(editor: TestEditor, { args, env }: Profile, vsix: string) {
  const [command, ...first] =
    editor.kind === 'desktop'
      ? resolveCliArgsFromVSCodeExecutablePath(editor.executable, { reuseMachineInstall: true })
      : [editor.node, editor.entry];
  const options: SpawnOptions = { env, stdio: ['ignore', 'ignore', 'inherit'] };
  const [code] = await once(
    spawn(command, [...first, ...args, '--install-extension', vsix, '--force'], options),
    'exit',
  );
  if (code !== 0) throw new Error('The .vsix did not install.');
}

/** Runs the suites that drive the installed .vsix from outside. It is installed once, and each new profile gets a copy. */
export async function runOutside(editor: TestEditor, suites: string[]) {
  const [profile, vsix] = [newProfile(), await packageExtension(scratch())];
  await installVsix(editor, profile, vsix);
  const extensions = path.join(profile.home, 'extensions');
  // Without its index, the editor takes every folder there for an extension.
  rmSync(path.join(extensions, 'extensions.json'));
  const grep = process.env.TEST_GREP ? ['--grep', process.env.TEST_GREP] : [];
  const hooks = ['tsx', path.join(__dirname, 'hooks.ts')].flatMap((module) => ['--require', module]);
  const flags = ['--timeout', '600000', '--slow', '2000', '--fail-zero', ...hooks];
  const mocha = spawn(process.execPath, [require.resolve('mocha/bin/mocha.js'), ...flags, ...grep, ...suites], {
    cwd: ROOT,
    env: { ...process.env, TEST_VSIX: vsix, TEST_EXTENSIONS: extensions },
    stdio: 'inherit',
  });
  return (await once(mocha, 'exit'))[0] === 0;
}
