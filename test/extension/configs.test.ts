import assert from 'node:assert/strict';
import { readFileSync, renameSync } from 'node:fs';
import { hoverAt } from '../../src/extension/worker/view/hover';
import { lensesIn } from '../../src/extension/worker/view/lenses';
import { scratch } from '../support/scratch';
import { scriptedServer } from '../support/servers';
import { TOKEN, tool } from '../support/tools';
import { edit } from '../support/window';
import { closeWindows, CONFIG, configOf, open, scanned } from './support';

const idle = { command: 'node', args: ['server.js'] };

describe('the editor’s configs', () => {
  afterEach(closeWindows);

  it('are found in the folders below, and followed when such a folder moves', async () => {
    const window = await open({ 'services/api/.mcp.json': { mcpServers: { db: idle } } });
    assert.equal(window.server('db').source, 'services/api/.mcp.json');
    assert.ok(window.workspace.configs.watched.some(({ glob }) => glob === 'services'));
    renameSync(window.file('services'), window.file('apps'));
    window.workspace.filesChanged(window.file('services'));
    await window.workspace.settled();
    assert.equal(window.server('db').source, 'apps/api/.mcp.json');
  });

  it('of a folder below never own the tools that VS Code has', async () => {
    const window = await open({ 'samples/.vscode/mcp.json': { servers: { db: idle } } });
    await window.hold({ db: [tool('query')] });
    assert.deepEqual(window.workspace.audit.servers.map(({ entry, tools }) => [entry !== undefined, tools]).sort(), [
      [false, 1],
      [true, 0],
    ]);
  });

  it('are left out by the policy only once the user accepts that, and are then named', async () => {
    const window = await open({
      'samples/.mcp.json': { mcpServers: { db: idle } },
      'toolvet.json': { exclude: ['samples'] },
    });
    assert.deepEqual(await window.tree(), ['db | not scanned', 'toolvet.json | 1 exception not accepted']);
    await window.onRow(/not accepted/);
    assert.deepEqual(await window.tree(), ['1 config not checked | excluded by the policy', '  samples/.mcp.json']);
  });

  it('are read in each open folder, and in the workspace file', async () => {
    const root = scratch({
      [`api/${CONFIG}`]: { servers: { db: idle } },
      'web/.mcp.json': { mcpServers: { db: idle } },
      'team.code-workspace': { folders: [], settings: { mcp: { servers: { shared: idle } } } },
    });
    const folders = ['api', 'web'].map((name) => ({ name, path: `${root}/${name}` }));
    const { workspace } = await open({}, {}, { folders, workspaceFile: `${root}/team.code-workspace` });
    assert.deepEqual(workspace.audit.servers.map(({ source }) => source).sort(), [
      `api/${CONFIG}`,
      'team.code-workspace',
      'web/.mcp.json',
    ]);
  });

  it('heed the editor’s list of denied servers, from the moment that it changes', async () => {
    const server = scriptedServer({ tools: [] });
    const window = await open(configOf({ mail: server.entry }));
    const serverLists = { 'chat.mcp.deniedServers': [{ serverName: 'mail' }] };
    window.workspace.window = { ...window.workspace.window, serverLists };
    await window.run('rescanAll');
    assert.deepEqual([await window.tree(), server.starts()], [['mail | disabled'], []]);
    assert.match(window.problems()[0].message, /VS Code’s list of MCP servers does not allow it/);
  });

  it('start nothing when they change, even with consent', async () => {
    const { shop, write } = await scanned([]);
    await write(configOf({ shop: shop.entry, other: idle }));
    assert.equal(shop.starts().length, 1);
  });

  it('have lenses on each server, which offer no scan of a disabled one', async () => {
    const window = await open({ '.roo/mcp.json': { mcpServers: { on: idle, off: { ...idle, disabled: true } } } });
    assert.deepEqual(
      (await lensesIn(window.services, window.file('.roo/mcp.json'))).map(({ title }) => title),
      ['$(circle-slash) Toolvet: disabled', '$(question) Toolvet: not scanned', 'Scan', 'Protect with Guard'],
    );
  });

  it('have a secret moved to an input, which is never shown, never asked for, and no change', async () => {
    const server = scriptedServer({ tools: [tool('a')] });
    const window = await open(configOf({ git: { ...server.entry, env: { GITHUB_TOKEN: TOKEN } } }), {
      input: () => assert.fail('It asked for the secret.'),
    });
    await window.run('rescanAll');
    const [{ document, region, message }] = window.problems();
    const shown = [message, ...(await hoverAt(window.services, document, region)).parts, ...(await window.tree())];
    assert.ok(!shown.join().includes(TOKEN.slice(4)));

    const [{ edits, command }] = await window.fixes('plaintext-secret');
    assert.ok(!JSON.stringify(command).includes(TOKEN));
    edit(document, edits!);
    await window.services.run(command!.command, command!.argument);
    await window.run('rescanAll');
    assert.ok(!readFileSync(document, 'utf8').includes(TOKEN));
    assert.deepEqual(
      [server.starts()[1].env.GITHUB_TOKEN, await window.tree(1)],
      [TOKEN, ['git | no findings, 1 tool']],
    );
  });

  it('have a secret moved to a variable with no alarm', async () => {
    const entry = { ...scriptedServer({ tools: [tool('a')] }).entry, env: { GITHUB_TOKEN: TOKEN } };
    const window = await open({ '.mcp.json': { mcpServers: { git: entry } } });
    await window.run('rescanAll');
    edit(window.file('.mcp.json'), (await window.fixes('plaintext-secret'))[0].edits!);
    await window.workspace.reread();
    assert.deepEqual([window.pending('git'), await window.notices()], [[], []]);
  });

  it('can be added by scanning a file of another name', async () => {
    const window = await open({ 'deploy/servers.json': { mcpServers: { odd: idle } } });
    assert.deepEqual(await window.tree(), []);
    await window.run('scanFile', { document: window.file('deploy/servers.json') });
    assert.deepEqual(await window.tree(), ['odd | not scanned']);
  });

  it('lose no pending change when they break or go', async () => {
    const window = await scanned([tool('buy', 'First.')]);
    await window.release([tool('buy', 'Second.')]);
    for (const broken of ['{ "servers": {', {}]) {
      await window.write({ [CONFIG]: broken });
      await window.write(configOf({ shop: window.shop.entry }));
      assert.deepEqual(window.pending('shop'), ['buy changed']);
    }
  });
});
