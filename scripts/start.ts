import path from 'node:path';
import spawn from 'cross-spawn';

const root = path.resolve(__dirname, '..');
const demo = path.join(root, 'fixtures/demo');

function openInEditor(): boolean {
  const { error, status } = spawn.sync('code', ['--new-window', `--extensionDevelopmentPath=${root}`, demo], {
    stdio: 'inherit',
  });
  return !error && status === 0;
}

function auditInTerminal(): void {
  const { status } = spawn.sync(process.execPath, [path.join(root, 'dist/cli.js'), 'scan', '--yes'], {
    cwd: demo,
    stdio: 'inherit',
  });
  // The demo is poisoned on purpose, so findings (exit code 1) mean that the audit worked.
  if (status === 0 || status === 1) {
    console.log('\nThe demo is poisoned on purpose. To check a project of yours: node dist/cli.js scan FOLDER');
  } else process.exitCode = status ?? 2;
}

if (openInEditor()) {
  console.log('Opened the demo in VS Code. Run "Toolvet: Rescan All Servers" there.');
} else {
  console.log('VS Code could not be started with `code`, so the demo in fixtures/demo is audited here.\n');
  auditInTerminal();
}
