// npm run test:editor [-- NAME...]: runs the editor suites whose paths hold one of the names, or all of them.
// An absolute path names a suite of your own, which drives the installed extension.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import pLimit from 'p-limit';
import { LOOPBACK_ONLY } from '../support/loopback';
import { installEditor, type TestEditor } from './harness/install';
import { runInHost, runOutside } from './harness/suites';

/** The benchmarks among them run only for `npm run bench`, which collects their rows. */
function suitesIn(folder: string, names: string[]) {
  return readdirSync(path.join(__dirname, folder))
    .filter((file) => file.endsWith('.test.ts') || (process.env.TEST_ROWS && file.endsWith('.bench.ts')))
    .filter((file) => names.length === 0 || names.some((name) => `${folder}/${file}`.includes(name)))
    .map((file) => path.join(__dirname, folder, file));
}

async function runSuites(editor: TestEditor, names: string[]) {
  const ownFiles = names.filter((name) => path.isAbsolute(name));
  const [inHost, installed] = [suitesIn('suites', names), [...suitesIn('installed', names), ...ownFiles]];
  if (inHost.length + installed.length === 0) throw new Error(`No editor suite is named like ${names.join(', ')}.`);
  const runs = [
    () => inHost.length === 0 || runInHost(editor, inHost),
    () => installed.length === 0 || runOutside(editor, installed),
  ];
  // Tests mostly wait, so they run side by side. A benchmark needs the machine to itself.
  const passed = await pLimit(process.env.TEST_ROWS ? 1 : 2).map(runs, (run) => run());
  if (passed.includes(false)) throw new Error('An editor test failed.');
}

/** Installing needs the network. Then this script runs again without it, where the system allows that. */
async function main() {
  if (process.env.TEST_EDITOR) return runSuites(JSON.parse(process.env.TEST_EDITOR), process.argv.slice(2));
  const editor = await installEditor();
  process.env.TEST_EDITOR = JSON.stringify(editor);
  if (editor.kind === 'desktop' || spawnSync('unshare', [...LOOPBACK_ONLY, 'true']).status !== 0) return main();
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  process.exitCode = spawnSync('unshare', [...LOOPBACK_ONLY, ...again], { stdio: 'inherit' }).status ?? 1;
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
