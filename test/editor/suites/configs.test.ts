import assert from 'node:assert/strict';
import { renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import { writeFiles } from '../../support/scratch';
import { scriptedServer, until } from '../../support/servers';
import {
  codeOf,
  CONFIG,
  consentAndScan,
  diagnosticFor,
  diagnostics,
  folder,
  hoverText,
  lenses,
  open,
  reset,
  run,
  serverNamed,
  serverNames,
  toolvet,
  treeText,
  uriOf,
  write,
} from '../harness/inside';

const config = (name: string) => ({ servers: { [name]: { command: 'node', args: ['server.js'] } } });
const untilServers = (...names: string[]) => until(() => serverNames().join() === names.join());
const TOKEN = ['ghp', 'Zk3vQ8mN1xRt7LpW5cHy2BdF9sJa4GeU6oKi'].join('_');

describe('configs', () => {
  beforeEach(reset);

  it('are followed as they are created, changed, renamed and deleted', async () => {
    // The editor's watcher starts some time after the extension.
    for (let tries = 0; tries < 60 && !serverNamed('first'); tries++) {
      writeFiles(folder, { [CONFIG]: config('first') });
      await delay(500);
    }
    writeFiles(folder, { [CONFIG]: config('second') });
    await untilServers('second');
    renameSync(path.join(folder, CONFIG), path.join(folder, 'mcp.json'));
    await until(() => serverNamed('second')?.source === 'mcp.json');
    writeFiles(folder, { '.cursor/mcp.json': { mcpServers: config('third').servers } });
    await untilServers('second', 'third');
    rmSync(path.join(folder, 'mcp.json'));
    await untilServers('third');
    renameSync(path.join(folder, '.cursor'), path.join(folder, 'elsewhere'));
    await untilServers();
  });

  it('include the user profile, unless the user turns that off', async () => {
    const profile = path.resolve(toolvet().context.globalStorageUri.fsPath, '../..');
    const setting = (value?: boolean) =>
      vscode.workspace.getConfiguration('toolvet').update('userConfigs', value, true);
    writeFiles(profile, { 'mcp.json': config('mine') });
    await untilServers('mine');
    assert.equal(serverNamed('mine').entry?.file.level, 'user');
    await setting(false);
    await untilServers();
    await setting(undefined);
    await untilServers('mine');
    rmSync(path.join(profile, 'mcp.json'));
    await untilServers();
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

  it('start nothing when they change, even with consent', async () => {
    const server = scriptedServer({ tools: [] });
    await write({ [CONFIG]: { servers: { quiet: server.entry } } });
    await consentAndScan();
    await write({ [CONFIG]: { servers: { quiet: server.entry, ...config('other').servers } } });
    assert.equal(server.starts().length, 1);
  });

  it('get a diagnostic at the cause when they are broken, and a row that says so', async () => {
    await write({ [CONFIG]: '\uFEFF{\r\n  "servers": {\r\n    "a": { "command": "x" "args": [] }\r\n  }\r\n}' });
    const { range, message } = await until(() => diagnostics()[0]);
    assert.equal((await open(CONFIG)).document.getText(range), '"args"');
    assert.deepEqual(await treeText(), [`.vscode/mcp.json | ${message}`]);
  });

  it('offer to move a secret to an input, in one undo step that keeps comments, and never show it', async () => {
    const text = `{\n  // Ours.\n  "servers": { "git": { "command": "node", "env": { "GITHUB_TOKEN": "${TOKEN}" } } }\n}\n`;
    await write({ [CONFIG]: text });
    const { document } = await open(CONFIG);
    const { range, message } = await diagnosticFor('plaintext-secret');
    assert.equal(document.getText(range), TOKEN);
    const name = document.positionAt(text.indexOf('git"'));
    const shown = [
      message,
      await hoverText(document.uri, range.start),
      await hoverText(document.uri, name),
      ...(await treeText()),
    ];
    assert.ok(shown.every((part) => part !== '' && !part.includes(TOKEN.slice(4))));

    const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
      'vscode.executeCodeActionProvider',
      document.uri,
      range,
      'quickfix',
    );
    assert.deepEqual(
      actions.slice(0, 3).map(({ title }) => title),
      ['Move the secret to a password input', 'Ignore plaintext-secret on config entry…', 'Explain plaintext-secret'],
    );
    await vscode.workspace.applyEdit(actions[0].edit!);
    await until(() => !diagnostics().some((diagnostic) => codeOf(diagnostic) === 'plaintext-secret'));
    assert.ok(document.getText().includes('// Ours.') && serverNamed('git').entry?.inputs[0].password);
    await vscode.commands.executeCommand('undo');
    await until(() => document.getText() === text);
  });

  it('have a CodeLens on each server, which offers no scan of a disabled one', async () => {
    await write({
      '.roo/mcp.json': { mcpServers: { on: { command: 'node' }, off: { command: 'node', disabled: true } } },
    });
    const { document } = await open('.roo/mcp.json');
    assert.deepEqual(
      (await lenses(document.uri)).map(({ title }) => title),
      [
        '$(question) Toolvet: not scanned · unknown 50',
        'Scan',
        'Protect with Guard',
        '$(circle-slash) Toolvet: disabled · unknown 50',
      ],
    );
  });

  it('in an unusual place can be added by scanning the file', async () => {
    await write({ 'packages/app/.vscode/mcp.json': config('nested') });
    assert.deepEqual(serverNames(), []);
    await run('scanFile', uriOf('packages/app/.vscode/mcp.json'));
    await untilServers('nested');
    assert.equal(serverNamed('nested').entry?.file.folder, path.join(folder, 'packages/app'));
  });
});
