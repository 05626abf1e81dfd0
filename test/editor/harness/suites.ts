import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../../support/cli';
import { scratch } from '../../support/scratch';
import type { TestEditor } from './install';
import { newProfile } from './profile';

/** As deep in the checkout as test/support is, so that ROOT holds in the bundles too. */
const BUNDLES = path.join(ROOT, '.vscode-test/bundles');

/** Runs a suite inside the extension host, with an empty folder open and a profile of its own. */
export async function runInHost(editor: TestEditor, suite: string) {
  const name = path.basename(suite, '.ts');
  await build({
    entryPoints: { host: path.join(__dirname, 'host.ts'), [name]: suite },
    outdir: BUNDLES,
    bundle: true,
    platform: 'node',
    packages: 'external',
    logLevel: 'warning',
  });
  const profile = newProfile();
  const report = path.join(scratch({ 'report.txt': '' }), 'report.txt');
  const launcher = editor.kind === 'desktop' ? [] : ['--require', 'tsx/cjs', path.join(__dirname, 'launcher.ts')];
  const passed = await runTests({
    vscodeExecutablePath: editor.kind === 'desktop' ? editor.executable : process.execPath,
    launchArgs: [...launcher, scratch(), ...profile.args],
    extensionDevelopmentPath: ROOT,
    extensionTestsPath: path.join(BUNDLES, 'host.js'),
    extensionTestsEnv: { ...profile.env, TEST_SUITE: path.join(BUNDLES, `${name}.js`), TEST_REPORT: report },
  }).then(
    () => true,
    () => false,
  );
  console.log(readFileSync(report, 'utf8'));
  return passed;
}

/** Runs a suite that drives the installed .vsix from outside. */
export function runOutside(suite: string) {
  const grep = process.env.TEST_GREP ? ['--grep', process.env.TEST_GREP] : [];
  const mocha = [
    require.resolve('mocha/bin/mocha.js'),
    '--timeout',
    '300000',
    '--slow',
    '30000',
    '--fail-zero',
    '--bail',
    ...grep,
  ];
  return spawnSync(process.execPath, [...mocha, suite], { cwd: ROOT, stdio: 'inherit' }).status === 0;
}
