import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { eventually } from '../../support/eventually';
import { authorizationServer } from '../../support/oauth';
import { writeFiles } from '../../support/scratch';
import { isRunning, scriptedServer, tool } from '../../support/servers';
import { folder, sharedWindow } from '../harness/shared';
import type { Window } from '../harness/window';

describe('the installed extension, scanning', () => {
  const [db, fine] = ['query', 'render'].map((name) => scriptedServer({ tools: [tool(name)] }));
  const stuck = scriptedServer({ tools: [], faults: { 'tools/list': 'hang' }, stubborn: true });
  const password = ['correct', 'horse', 'battery'].join('-');
  const inputs = [{ type: 'promptString', id: 'key', description: 'The key of the database', password: true }];
  const configure = (servers: object) => writeFiles(folder, { '.vscode/mcp.json': { inputs, servers } });
  const rescan = () => window.command('Toolvet: Rescan All Servers');
  let window: Window;

  it('says where it looked when there is no server, and keeps out of the status bar', async () => {
    window = await sharedWindow({});
    await window.page.getByText('No MCP server is configured here.').waitFor();
    await window.screenshot('empty');
    await window.status.waitFor({ state: 'hidden' });
  });

  it('starts the servers that the user chooses, and the others while one waits for an input', async () => {
    configure({ db: { ...db.entry, env: { DB_KEY: '${input:key}' } }, fine: fine.entry, stuck: stuck.entry });
    await window.row(/^stuck/).waitFor();
    await rescan();
    assert.match(await window.dialog.innerText(), /Reads: input key/);
    await window.answer('Choose…');
    for (const name of ['db (', 'fine ('])
      await window.quickInput.locator('.monaco-list-row', { hasText: name }).click();
    await window.quickInput.getByRole('button', { name: 'OK' }).click();
    await window.row(/^fine, no findings/).waitFor();
    await window.screenshot('input');
    await window.type('The key of the database', 'wrong');
    await window.row(/^db, no findings/).waitFor();
    await window.scanEnded();
    assert.deepEqual([db.starts()[0].env.DB_KEY, stuck.starts()], ['wrong', []]);
  });

  it('ends a server that hangs on Cancel', async () => {
    db.change({ faults: { initialize: 'exit' }, stderr: 'Access denied.' });
    await rescan();
    await window.answer('Allow');
    await window.row(/^db, scan incomplete/).waitFor();
    await eventually(() => assert.ok(stuck.pids().some(isRunning)));
    await window.notification('Toolvet is scanning').getByRole('button', { name: 'Cancel' }).click();
    await window.row(/^not checked, .*cancelled/).waitFor();
    await window.screenshot('failures');
    await eventually(() => assert.ok(!stuck.pids().some(isRunning)));
  });

  it('asks for an input again on a click, and keeps it out of every file of the user’s', async () => {
    db.change({ faults: {} });
    await window.row(/^Enter the input again/).click();
    await window.type('The key of the database', password);
    await window.row(/^db, no findings/).waitFor();
    assert.equal(db.starts().at(-1).env.DB_KEY, password);
    const files = readdirSync(window.home, { recursive: true, withFileTypes: true }).filter((file) => file.isFile());
    assert.deepEqual(
      files.filter((file) => readFileSync(path.join(file.parentPath, file.name)).includes(password)),
      [],
    );
  });

  it('signs in through the browser from the row that asks for it, and keeps the token', async () => {
    const auth = await authorizationServer({ tools: [tool('private')] });
    try {
      configure({ remote: { url: auth.mcp.url } });
      await rescan();
      await window.answer('Allow');
      await window.dialog.getByText('Sign in to remote?').waitFor();
      await window.answer('Cancel');
      await window.row(/^Sign in$/).click();
      await window.answer('Sign In');
      await window.dialog.getByRole('button', { name: 'Open', exact: true }).click();
      await window.row(/^remote, no findings, 1 tool/).waitFor();
      await window.scanEnded();

      auth.mcp.change({ tools: [tool('private'), tool('other')] });
      await window.page.bringToFront();
      await window.onRow(/^remote/, 'Rescan Server');
      await window.row(/^remote, changed/).waitFor();
      assert.equal(auth.requests.filter((request) => request.path === '/authorize').length, 1);
    } finally {
      auth.stop();
    }
  });
});
