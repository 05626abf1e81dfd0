import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { scratch, writeFiles } from '../../support/scratch';
import { isRunning, scriptedServer, tool, until } from '../../support/servers';
import { Window } from '../harness/window';

describe('the installed extension, in a multi-root workspace', () => {
  const root = scratch({ 'api/README.md': '', 'web/README.md': '' });
  const workspace = { folders: [{ path: 'api' }, { path: 'web' }] };
  const [api, web, shared, swapped] = ['query', 'render', 'search', 'swap'].map((name) =>
    scriptedServer({ tools: [tool(name)] }),
  );
  const password = ['correct', 'horse', 'battery'].join('-');
  const apiConfig = {
    inputs: [{ type: 'promptString', id: 'key', description: 'The key of the database', password: true }],
    servers: { db: { ...api.entry, env: { DB_KEY: '${input:key}' } } },
  };
  let window: Window;
  const rescan = () => window.command('Toolvet: Rescan All Servers');
  const filesHolding = (text: string) =>
    readdirSync(window.home, { recursive: true, withFileTypes: true }).filter(
      (file) => file.isFile() && readFileSync(path.join(file.parentPath, file.name)).includes(text),
    );

  before(async () => {
    writeFiles(root, { 'team.code-workspace': workspace });
    window = await Window.open(path.join(root, 'team.code-workspace'));
  });
  after(() => window?.close());

  it('says where it looked when there is no server, and keeps out of the status bar', async () => {
    await window.command('Focus on MCP Servers View');
    await window.page.getByText('No MCP server is configured here.').waitFor();
    await window.screenshot('empty');
    assert.equal(await window.status.count(), 0);
  });

  it('finds the servers of each folder and of the workspace file', async () => {
    writeFiles(root, {
      'api/.vscode/mcp.json': apiConfig,
      'web/.mcp.json': { mcpServers: { db: web.entry } },
      'team.code-workspace': { ...workspace, settings: { mcp: { servers: { shared: shared.entry } } } },
    });
    for (const row of [
      /^db, .*api\/\.vscode\/mcp\.json/,
      /^db, .*web\/\.mcp\.json/,
      /^shared, .*team\.code-workspace/,
    ]) {
      await window.row(row).waitFor();
    }
  });

  it('starts only the servers that the user chooses', async () => {
    await rescan();
    assert.match(await window.dialog.innerText(), /Reads: input key/);
    await window.answer('Choose…');
    await window.quickInput.locator('.monaco-list-row', { hasText: 'team.code-workspace' }).click();
    await window.quickInput.getByRole('button', { name: 'OK' }).click();
    await window.row(/^shared, no findings/).waitFor();
    await window.scanEnded();
    assert.deepEqual(
      [api, web, shared].map((server) => server.starts().length),
      [0, 0, 1],
    );
  });

  it('does not start an entry that changes while the dialog is open, and asks for an input', async () => {
    await rescan();
    await window.dialog.getByText('start 2 MCP servers').waitFor();
    writeFiles(root, { 'web/.mcp.json': { mcpServers: { db: swapped.entry } } });
    await window.answer('Allow');
    await window.notification('changed while you were asked').waitFor();
    await window.quickInput.locator('input[type=password]').fill(password);
    await window.page.keyboard.press('Enter');
    await window.row(/^db, no findings.*api/).waitFor();
    await window.scanEnded();
    assert.deepEqual([web.starts(), swapped.starts()], [[], []]);
    assert.equal(api.starts()[0].env.DB_KEY, password);
  });

  it('keeps the input out of every file of the user’s, and does not ask for it again', async () => {
    await rescan();
    await window.answer('Skip');
    await until(() => api.starts().length === 2);
    await window.scanEnded();
    assert.equal(api.starts()[1].env.DB_KEY, password);
    assert.deepEqual(filesHolding(password), []);
  });

  it('shows results as they arrive, and ends a server that hangs on Cancel', async () => {
    shared.change({ faults: { 'tools/list': 'hang' }, stubborn: true });
    api.change({ tools: [tool('query'), tool('drop')] });
    await rescan();
    await window.answer('Skip');
    await window.row(/^db, changed/).waitFor();
    await window.row(/^shared, scanning/).waitFor();
    await window.screenshot('scanning');
    await window.notification('Toolvet is scanning').getByRole('button', { name: 'Cancel' }).click();
    await window.row(/^shared, scan incomplete/).waitFor();
    await window.row(/^not checked, .*cancelled/).waitFor();
    await until(() => !shared.pids().some(isRunning));
  });

  it('can be muted from its warning', async () => {
    await window.notification('"db" changed').getByRole('button', { name: 'Mute' }).click();
    await until(() => filesHolding('"toolvet.notifyOfChanges": false').length > 0);
    shared.change({ faults: {}, tools: [tool('search'), tool('wipe')] });
    await rescan();
    await window.answer('Skip');
    await window.status.filter({ hasText: '2 changed' }).waitFor();
    assert.equal(await window.notification('changed since').count(), 0);
  });
});
