import assert from 'node:assert/strict';
import { renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import { eventually } from '../../support/eventually';
import { scratch, writeFiles } from '../../support/scratch';
import { TOKEN } from '../../support/tools';
import {
  codeOf,
  CONFIG,
  diagnosticFor,
  diagnostics,
  folder,
  open,
  reset,
  toolvet,
  treeHas,
  treeText,
  until,
  write,
} from '../harness/inside';

const servers = (name: string) => ({ [name]: { command: 'node', args: ['server.js'] } });
const move = (from: string, to: string) => renameSync(path.join(folder, from), path.join(folder, to));

describe('configs', () => {
  beforeEach(reset);

  it('are followed as they are created, changed, renamed and deleted, in the folders below too', async () => {
    // The editor's watcher starts some time after the extension.
    await eventually(async () => {
      writeFiles(folder, { [CONFIG]: { servers: servers('first') } });
      await eventually(async () => assert.match(await treeText(), /^first/), 1);
    });
    writeFiles(folder, { [CONFIG]: { servers: servers('second') } });
    await treeHas(/^second \| not scanned$/);
    move(CONFIG, 'mcp.json');
    writeFiles(folder, { 'services/api/.cursor/mcp.json': { mcpServers: servers('third') } });
    await treeHas(/^second .* · mcp\.json\nthird .* · services\/api\/\.cursor\/mcp\.json$/);
    move('services', 'apps');
    await treeHas(/third .* · apps\/api/);
    renameSync(scratch({ '.mcp.json': { mcpServers: servers('fourth') } }), path.join(folder, 'apps/web'));
    await treeHas(/fourth/);
    rmSync(path.join(folder, 'mcp.json'));
    rmSync(path.join(folder, 'apps'), { recursive: true });
    await treeHas(/^$/);
  });

  it('include the user profile, unless the user turns that off', async () => {
    const profile = path.join(homedir(), 'editor/User');
    const setting = (value?: boolean) =>
      vscode.workspace.getConfiguration('toolvet').update('userConfigs', value, true);
    writeFiles(profile, { 'mcp.json': { servers: servers('mine') } });
    await treeHas(/^mine/);
    await setting(false);
    await treeHas(/^$/);
    await setting(undefined);
    await treeHas(/^mine/);
    rmSync(path.join(profile, 'mcp.json'));
    await treeHas(/^$/);
  });

  it('are read again by a new worker when the old one is killed', async () => {
    await write({ [CONFIG]: { servers: servers('before') } });
    toolvet().workerProcess['child']!.kill('SIGKILL');
    writeFiles(folder, { [CONFIG]: { servers: servers('after') } });
    await treeHas(/^after/);
  });

  it('are judged as the user types, and as they are on disk once the edit is dropped', async () => {
    await write({ [CONFIG]: { servers: { api: { url: 'https://api.example.test/mcp' } } } });
    const editor = await open(CONFIG);
    const at = editor.document.positionAt(editor.document.getText().indexOf('s://'));
    await editor.edit((edit) => edit.delete(new vscode.Range(at, at.translate(0, 1))));
    const { range } = await diagnosticFor('insecure-transport');
    assert.match(editor.document.getText(range), /^http:\/\//);
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
    await until(() => diagnostics().length === 0);
  });

  it('get a diagnostic at the cause when they are broken, and a row that says so', async () => {
    await write({ [CONFIG]: '\uFEFF{\r\n  "servers": {\r\n    "a": { "command": "x" "args": [] }\r\n  }\r\n}' });
    const { range, message } = await until(() => diagnostics()[0]);
    assert.equal((await open(CONFIG)).document.getText(range), '"args"');
    assert.equal(await treeText(), `.vscode/mcp.json | ${message}`);
  });

  it('offer to move a secret to an input, in one undo step that keeps comments', async () => {
    const text = `{\n  // Ours.\n  "servers": { "git": { "command": "node", "env": { "GITHUB_TOKEN": "${TOKEN}" } } }\n}\n`;
    await write({ [CONFIG]: text });
    const { document } = await open(CONFIG);
    const { range } = await diagnosticFor('plaintext-secret');
    assert.equal(document.getText(range), TOKEN);
    const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
      'vscode.executeCodeActionProvider',
      document.uri,
      range,
      'quickfix',
    );
    assert.deepEqual(
      actions.slice(0, 3).map(({ title }) => title),
      [
        'Move the secret to a password input',
        'Ignore plaintext-secret on config entry /env/GITHUB_TOKEN…',
        'Explain plaintext-secret',
      ],
    );
    await vscode.workspace.applyEdit(actions[0].edit!);
    await until(() => !diagnostics().some((diagnostic) => codeOf(diagnostic) === 'plaintext-secret'));
    assert.match(document.getText(), /^(?=[^]*\/\/ Ours\.)(?=[^]*"password": true)/);
    await vscode.commands.executeCommand('undo');
    await until(() => document.getText() === text);
  });

  it('of Toolvet’s own, toolvet.json, are completed from a schema', async () => {
    await write({ 'toolvet.json': '{\n\n}' });
    const { document } = await open('toolvet.json');
    const complete = () =>
      vscode.commands.executeCommand<vscode.CompletionList>(
        'vscode.executeCompletionItemProvider',
        document.uri,
        new vscode.Position(1, 0),
      );
    await until(async () => (await complete()).items.some(({ label }) => label === 'threshold'));
    assert.equal(document.languageId, 'jsonc');
  });
});
