import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { CLI, ROOT, toolvet } from '../support/cli';
import { scratch, writeFiles } from '../support/scratch';
import { scriptedServer } from '../support/servers';
import { POISON, tool } from '../support/tools';
import { installWindows, onWindows, windowsNode } from './wine';

const AWKWARD = [
  'C:\\docs\\',
  '%PATH%',
  'a&b',
  'say "hi" & go',
  '{"a":"b"}',
  'a\\"b',
  'two\nlines',
  '100%',
  'a^b!PATH!',
  'Zoë 中',
  '',
];

describe('on Windows, under Wine', function () {
  this.timeout(120_000);
  let nodeFolder: string;
  before(async function () {
    this.timeout(1_200_000);
    nodeFolder = await installWindows();
  });

  function user(cwd = scratch()) {
    const home = path.join(scratch({ 'Ann Lee/.keep': '' }), 'Ann Lee');
    const node = (script: string, ...args: string[]) =>
      windowsNode(nodeFolder, [onWindows(script), ...args], { cwd, home });
    const client = async (job: string, ...args: string[]) => {
      const { stdout, stderr } = await node(path.join(ROOT, 'fixtures/clients/windows.js'), job, ...args);
      assert.ok(stdout, stderr);
      return JSON.parse(stdout);
    };
    return {
      cwd,
      home,
      client,
      run: (...args: string[]) => node(CLI, ...args),
      read: (file: string) => readFileSync(path.join(cwd, file), 'utf8'),
    };
  }

  const entryOf = (server: ReturnType<typeof scriptedServer>, ...more: string[]) => ({
    command: 'node',
    args: [...server.entry.args.map(onWindows), ...more],
  });

  it('scans the demo, and pins it to the same bytes as Linux', async () => {
    const [here, there] = [scratch(), scratch()];
    for (const folder of [here, there]) cpSync(path.join(ROOT, 'fixtures/demo'), folder, { recursive: true });
    const { run, read } = user(there);
    const { code, stdout } = await run('scan', '--yes', '--format', 'json');
    const linux = await toolvet(['scan', '--yes', '--format', 'json'], { cwd: here });
    assert.deepEqual([code, JSON.parse(stdout)], [1, JSON.parse(linux.stdout)]);
    await Promise.all([run('pin', '--yes'), toolvet(['pin', '--yes'], { cwd: here })]);
    assert.equal(read('toolvet.lock'), readFileSync(path.join(here, 'toolvet.lock'), 'utf8'));
  });

  it('protects an entry, whose launcher withholds a poisoned tool and passes each argument whole', async () => {
    const server = scriptedServer({ tools: [tool('add'), tool('note', POISON)] });
    const { cwd, home, run, read, client } = user(
      scratch({ '.vscode/mcp.json': { servers: { s: entryOf(server, '', ...AWKWARD) } } }),
    );
    const before = read('.vscode/mcp.json');
    const { code, stderr } = await run('protect', '--yes');
    assert.equal(code, 0, stderr);
    const entry = JSON.parse(read('.vscode/mcp.json')).servers.s;
    writeFiles(cwd, { 'entry.json': { ...entry, command: entry.command.replace('${userHome}', onWindows(home)) } });
    assert.deepEqual(await client('server', 'entry.json'), ['add']);
    const [{ args, env }] = server.starts();
    assert.deepEqual([args.slice(2), Object.keys(env).filter((name) => name.startsWith('TOOLVET_ARG'))], [AWKWARD, []]);
    await run('unprotect', '--yes');
    assert.equal(read('.vscode/mcp.json'), before);
  });

  it('answers the hook with nothing installed, through the editor’s pipe, and through the launcher', async () => {
    const call = (tool_name: string) => ({
      hook_event_name: 'PreToolUse',
      tool_name,
      tool_input: { path: 'C:\\Users\\ann\\.ssh\\id_rsa' },
    });
    const { client, run } = user(
      scratch({
        'own.json': call('read_file'),
        'mcp-call.json': call('mcp_a_read_file'),
        '.vscode/mcp.json': { servers: { a: { command: 'a' } } },
      }),
    );
    assert.equal((await client('hook', 'mcp-call.json')).permissionDecision, 'ask');
    assert.deepEqual(
      [await client('hook', 'own.json', 'seen'), await client('hook', 'mcp-call.json', 'seen')],
      [{}, { answer: 'seen' }],
    );
    await run('protect', '--yes');
    assert.deepEqual(
      [await client('hook', 'own.json'), (await client('hook', 'mcp-call.json')).permissionDecision],
      [{}, 'deny'],
    );
  });

  it('ends a server that will not leave, and its child', async () => {
    const server = scriptedServer({ tools: [tool('a')], stubborn: true, grandchild: 'attached' });
    const { run, client } = user(scratch({ 'mcp.json': { servers: { s: entryOf(server) } } }));
    assert.equal((await run('scan', '--yes')).code, 0);
    assert.ok(server.pids().length >= 2);
    assert.deepEqual(await client('alive', ...server.pids().map(String)), []);
  });
});
