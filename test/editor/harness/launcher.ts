// Stands in for the desktop executable: takes the arguments that `runTests` passes, and exits with the suite's result.
import { parseArgs } from 'node:util';
import { startCodeServer } from './code-server';

const SUITE_TIMEOUT_MS = 15 * 60_000;

async function main() {
  const { values, positionals } = parseArgs({ strict: false });
  const editor = JSON.parse(process.env.TEST_EDITOR!);
  const args = ['user-data-dir', 'extensions-dir'].map((name) => `--${name}=${values[name]}`);
  const flags = ['--disable-workspace-trust', ...editor.testFlags];
  const { page, open, close } = await startCodeServer(
    editor,
    { home: process.env.HOME!, env: process.env, args },
    flags,
  );

  const finish = (code: number) => void close().finally(() => process.exit(code));
  await page.exposeFunction('codeAutomationExit', finish);
  await page.exposeFunction('codeAutomationLog', () => {});
  page.on('crash', () => finish(1));
  await open(positionals[0], {
    extensionDevelopmentPath: String(values.extensionDevelopmentPath),
    extensionTestsPath: String(values.extensionTestsPath),
  });
}

setTimeout(() => {
  console.error('The editor did not finish the suite in time.');
  process.exit(1);
}, SUITE_TIMEOUT_MS);
void main();
