import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, lstatSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'smol-toml';
import { CLI, environment, scanJson, toolvet } from '../support/cli';
import { clientOf } from '../support/guard';
import { scratch } from '../support/scratch';
import { remoteServer, scriptedServer } from '../support/servers';
import { POISON, TOKEN, tool } from '../support/tools';

const CONFIGS = {
  '.vscode/mcp.json': `\uFEFF{\r\n\t// ours\r\n\t"servers": { "a": { "command": "notes", "args": ["--token", "${TOKEN}", "%APPDATA%"], }, },\r\n}\r\n`,
  '.cursor/mcp.json':
    '{ "mcpServers": { "b": { "url": "https://b.test/mcp", "headers": { "X-Key": "${env:KEY}" } } } }',
  '.gemini/settings.json': '{ "mcpServers": { "c": { "httpUrl": "https://c.test/mcp" } } }',
  '.mcp.json': '{ "mcpServers": { "d": { "command": "notes", "args": ["%TEMP%", "%PATH%"], "env": {} } } }',
  'opencode.json': '{ "mcp": { "e": { "type": "local", "command": ["notes", "%TEMP%"] } } }',
  '.codex/config.toml': [
    'model = "m" # ours',
    '[mcp_servers]',
    'inline = { command = "notes", args = ["%TEMP%"], env = { A = "1" } }',
    "dotted.command = 'notes'  # dotted",
    '[mcp_servers.empty]',
    'args = []',
    'command = "notes"',
    '[mcp_servers."wide name"]',
    '  command = "notes" # the program',
    '  args = [ # its arguments',
    '    "%TEMP%",',
    '  ]',
    '[mcp_servers.remote]',
    'url = "https://remote.test/mcp"',
    'bearer_token_env_var = "REMOTE_TOKEN"',
    '[mcp_servers.remote.http_headers]',
    'X-Team = "blue"',
    '"X-Quoted" = "red"',
    '',
  ].join('\r\n'),
};

const read = (folder: string) => Object.keys(CONFIGS).map((name) => readFileSync(path.join(folder, name), 'utf8'));

function tracked(files: Record<string, unknown>) {
  const cwd = scratch(files);
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
  ])
    execFileSync('git', args, { cwd });
  return cwd;
}

describe('toolvet protect', () => {
  it('guards every client’s entries once, and unprotect gives back the same bytes', async () => {
    const [cwd, home] = [scratch(CONFIGS), scratch()];
    const run = (...args: string[]) => toolvet(args, { cwd, home });
    const { code, stdout } = await run('protect', '--yes');
    assert.deepEqual([code, stdout.includes(TOKEN)], [0, false], stdout);
    const guarded = read(cwd);
    const { servers, findings } = await scanJson(['--offline'], { cwd, home });
    assert.deepEqual(
      servers.map((server: { guarded: boolean }) => server.guarded),
      Array(10).fill(true),
    );
    assert.ok(!findings.some(({ rule }: { rule: string }) => rule === 'dangerous-launch'));

    assert.match((await run('protect', '--yes')).stdout, /^Nothing was changed: every server has a guard/);
    assert.deepEqual(read(cwd), guarded);
    for (const said of [/10 servers will run without/, /Nothing was changed/])
      assert.match((await run('unprotect', '--yes')).stdout, said);
    assert.deepEqual(read(cwd), Object.values(CONFIGS));
  });

  it('shows the edit, and makes it only on a yes', async () => {
    const [cwd, home] = [scratch(CONFIGS), scratch()];
    for (const input of ['', 'n\n']) {
      const { code, stdout } = await toolvet(['protect', '--server', 'd'], { cwd, home, input });
      assert.match(stdout, /^-.*"command": "notes".*\n\+.*"guard"/m);
      assert.deepEqual(
        [code, read(cwd), existsSync(path.join(home, '.toolvet/bin'))],
        [2, Object.values(CONFIGS), false],
      );
    }
    assert.equal((await toolvet(['protect', '--server', 'd'], { cwd, home, input: 'y\n' })).code, 0);
  });

  it('shows the name of a header’s variable in the edit, and not its value', async () => {
    const far = { type: 'http', url: 'https://far.test/mcp', headers: { Authorization: `Bearer ${TOKEN}` } };
    const { stdout } = await toolvet(['protect'], { cwd: scratch({ '.vscode/mcp.json': { servers: { far } } }) });
    assert.match(stdout, /"Authorization=TOOLVET_HEADER_AUTHORIZATION"/);
    assert.ok(!stdout.includes(TOKEN));
  });

  it('no longer says that any release will run, where the guard holds one', async () => {
    const servers = { image: { command: 'docker', args: ['run', 'notes'] }, npm: { command: 'npx', args: ['notes'] } };
    const cwd = scratch({ '.vscode/mcp.json': { servers } });
    await toolvet(['protect', '--yes'], { cwd });
    const { findings } = await scanJson(['--offline'], { cwd });
    assert.deepEqual(findings.map(({ server, message }) => [server, message.split(', so ')[1]]).sort(), [
      ['image', 'any new release will run.'],
      ['npm', 'only its guard keeps a new release from running.'],
    ]);
  });

  it('puts no path of this computer in a tracked file', async () => {
    const [cwd, home] = [tracked(CONFIGS), scratch()];
    const refused = await toolvet(['protect', '--yes'], { cwd, home });
    assert.deepEqual([refused.code, refused.stdout.match(/Cannot protect.*Put "toolvet" on PATH/g)?.length], [2, 6]);
    const bin = scratch();
    symlinkSync(CLI, path.join(bin, 'toolvet'));
    const env = { PATH: `${bin}:${environment(home).PATH}` };
    assert.equal((await toolvet(['protect', '--yes'], { cwd, home, env })).code, 0);
    assert.match(read(cwd)[3], /"command": "toolvet"/);
    assert.doesNotMatch(read(cwd).join(), /toolvet-test-/);
  });

  it('keeps a link and a mode, and writes a remote entry that works as Codex starts it', async () => {
    const server = await remoteServer({
      tools: [tool('add'), tool('note', POISON)],
      requireHeaders: { authorization: 'Bearer abc123' },
    });
    const real = path.join(
      scratch({ 'real.toml': `[mcp_servers.r]\nurl = "${server.url}"\nbearer_token_env_var = "R"\n` }),
      'real.toml',
    );
    const home = scratch({ '.codex/other': '' });
    chmodSync(real, 0o600);
    symlinkSync(real, path.join(home, '.codex/config.toml'));
    assert.equal((await toolvet(['protect', '--yes', '--user'], { home })).code, 0);
    assert.deepEqual(
      [lstatSync(path.join(home, '.codex/config.toml')).isSymbolicLink(), statSync(real).mode & 0o777],
      [true, 0o600],
    );
    const { command, args, env_vars } = (
      parse(readFileSync(real, 'utf8')) as never as Record<string, Record<string, Record<string, string[]>>>
    ).mcp_servers.r;
    const client = clientOf([command, ...args].flat(), { cwd: home, env: { HOME: home, [env_vars[0]]: 'abc123' } });
    await client.initialize();
    assert.deepEqual(await client.names(), ['add']);
    await client.close();
    server.stop();
  });

  it('forgives no pending change, and raises none of its own', async () => {
    const server = scriptedServer({ tools: [tool('a'), tool('b')] });
    const [cwd, home] = [scratch({ '.mcp.json': { mcpServers: { s: server.entry } } }), scratch()];
    await toolvet(['pin', '--yes'], { cwd, home });
    server.change({ tools: [tool('a'), tool('b', 'Other.')] });
    await toolvet(['protect', '--yes'], { cwd, home });
    const { command, args } = JSON.parse(readFileSync(path.join(cwd, '.mcp.json'), 'utf8')).mcpServers.s;
    const client = clientOf([command, ...args], { cwd, env: environment(home) });
    await client.initialize();
    assert.deepEqual(await client.names(), ['a']);
    await client.close();
    const { findings } = await scanJson(['--yes'], { cwd, home });
    assert.deepEqual(
      findings.map(({ rule, item }: Record<string, string>) => `${rule} ${item}`),
      ['rug-pull b'],
    );
    rmSync(path.join(cwd, 'toolvet.lock'));
    assert.match((await toolvet(['pin', '--yes'], { cwd, home })).stdout, /changed +tool b\n.*\{\+Other/);
  });
});
