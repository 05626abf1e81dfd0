import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import Ajv from 'ajv';
import schema from '../../schemas/report.schema.json';
import { CLI, environment, ROOT, scanJson, toolvet } from '../support/cli';
import { scratch, writeFiles } from '../support/scratch';
import { isRunning, realServer, remoteServer, scriptedServer, until } from '../support/servers';
import { POISON, TOKEN, tool } from '../support/tools';

const project = (servers: object, more = {}) => scratch({ '.vscode/mcp.json': { servers }, ...more });
const verdicts = (report: { servers: { name: string; verdict: string }[] }) =>
  report.servers.map(({ name, verdict }) => `${name}: ${verdict}`);

/** Runs the CLI on a pseudo-terminal, typing `answer` at its first question. */
async function onTerminal(args: string[], cwd: string, home: string, answer: string) {
  const child = spawn('python3', ['-c', 'import pty,sys; pty.spawn(sys.argv[1:])', process.execPath, CLI, ...args], {
    cwd,
    env: environment(home),
  });
  let screen = '';
  child.stdout.on('data', (data) => {
    if (String(data).includes('numbers: ')) child.stdin.write(`${answer}\r`);
    screen += data;
  });
  await once(child, 'exit');
  return screen;
}

describe('toolvet scan', () => {
  it("finds the demo's poisoned server, in a report that fits its schema", async () => {
    const { code, stdout, servers, findings } = await scanJson(['--yes'], { cwd: path.join(ROOT, 'fixtures/demo') });
    const validate = new Ajv().compile(schema);
    assert.ok(validate(JSON.parse(stdout)), JSON.stringify(validate.errors));
    assert.deepEqual(
      [code, servers[0].name, servers[0].verdict, servers[0].source],
      [1, 'weather', 'block', '.vscode/mcp.json'],
    );
    for (const rule of ['concealment', 'cross-tool-shadowing', 'tool-name-collision']) {
      assert.ok(
        findings.some(
          (finding: { rule: string; server: string }) => finding.rule === rule && finding.server === 'weather',
        ),
        rule,
      );
    }
  });

  it('lists the reference servers completely, with nothing above low', async () => {
    const entry = (name: Parameters<typeof realServer>[0], ...args: string[]) =>
      JSON.stringify({ command: process.execPath, args: [realServer(name), ...args] });
    const config = `// ours\n{ "servers": { "everything": ${entry('everything')}, /* files */ "filesystem": ${entry('filesystem', '${workspaceFolder}')}, "memory": ${entry('memory')}, } }`;
    const { code, servers } = await scanJson(['--yes', '--fail-on', 'medium'], {
      cwd: scratch({ '.vscode/mcp.json': config }),
    });
    assert.deepEqual(
      Object.fromEntries(
        servers.map(({ name, tools }: { name: string; tools: number }) => [name, tools >= 13 ? 'many' : tools]),
      ),
      {
        everything: 'many',
        filesystem: 'many',
        memory: 9,
      },
    );
    assert.equal(code, 0);
  });

  it('keeps the gap of one server from the others, and exits 2 whatever else it found', async () => {
    const cwd = project({
      crash: scriptedServer({ tools: [], stderr: 'No licence.', faults: { 'tools/list': 'exit' } }).entry,
      bad: scriptedServer({ tools: [tool('note', POISON)] }).entry,
      // VS Code has no such switch.
      off: { ...scriptedServer({ tools: [tool('note', POISON)] }).entry, disabled: true },
    });
    const report = await scanJson(['--yes'], { cwd });
    assert.deepEqual(
      [report.code, verdicts(report).sort(), report.gaps.length],
      [2, ['bad: block', 'crash: unknown', 'off: block'], 1],
    );
    assert.match(report.gaps[0].reason, /No licence/);
  });

  describe('and consent', () => {
    it('starts and contacts nothing without it', async () => {
      const [local, remote] = [scriptedServer({ tools: [] }), await remoteServer({ tools: [] })];
      const cwd = project({ local: local.entry, remote: { url: remote.url } });
      const unasked = await scanJson([], { cwd, input: 'y\n' });
      const offline = await scanJson(['--offline', '--yes'], { cwd });
      await toolvet(['pin'], { cwd });
      assert.deepEqual(
        [unasked.code, unasked.gaps.length, offline.code, verdicts(offline)],
        [2, 2, 0, ['local: unknown', 'remote: unknown']],
      );
      assert.deepEqual([local.starts(), remote.requests()], [[], []]);
    });

    it('remembers an answer at the terminal until the entry changes, and never --yes', async () => {
      const [first, second, home] = [scriptedServer({ tools: [] }), scriptedServer({ tools: [] }), scratch()];
      const cwd = project({ first: { ...first.entry, env: { API_TOKEN: TOKEN } }, second: second.entry });
      const screen = await onTerminal(['scan'], cwd, home, '2');
      assert.match(screen, /runs {2}API_TOKEN=/);
      assert.deepEqual([screen.includes(TOKEN), first.starts().length, second.starts().length], [false, 0, 1]);

      await scanJson(['--yes'], { cwd, home });
      assert.deepEqual(
        (await scanJson([], { cwd, home })).gaps.map((gap: { server: string }) => gap.server),
        ['first'],
      );
      writeFiles(cwd, { '.vscode/mcp.json': { servers: { second: { ...second.entry, env: { MODE: 'other' } } } } });
      assert.equal((await scanJson([], { cwd, home })).code, 2);
    });

    it('takes a typed command as consent, and expands nothing in it', async () => {
      const server = scriptedServer({ tools: [tool('add')] });
      const home = scratch();
      const report = await scanJson(['--', process.execPath, '--title=${input:none}', ...server.entry.args], {
        home,
        env: { TOOLVET_BEARER: 'ours' },
      });
      assert.deepEqual(
        [report.code, verdicts(report), server.starts()[0].env.TOOLVET_BEARER],
        [0, ['scripted: ok'], undefined],
      );
      for (const file of readdirSync(path.join(home, '.toolvet'))) assert.match(file, /^events/);
    });
  });

  it('answers an input from the environment, or says how to', async () => {
    const server = scriptedServer({ tools: [] });
    const cwd = project({ one: { ...server.entry, env: { KEY: '${input:api-key}' } } });
    assert.match((await scanJson(['--yes'], { cwd })).gaps[0].reason, /TOOLVET_INPUT_API_KEY/);
    await scanJson(['--yes'], { cwd, env: { TOOLVET_INPUT_API_KEY: 'answer' } });
    assert.equal(server.starts()[0].env.KEY, 'answer');
  });

  describe('with credentials', () => {
    it('keeps a secret in the path of a typed URL out of its name', async () => {
      const { stdout } = await scanJson(['--offline', 'https://notes.test/s/Zq81LmXp0aB7rTyKk3v9Qw55/mcp']);
      assert.deepEqual([stdout.includes('notes.test/s/<secret>'), stdout.includes('Zq81')], [true, false]);
    });

    it('sends them from options or the environment to a typed URL', async () => {
      const { url } = await remoteServer({
        tools: [tool('add')],
        requireHeaders: { authorization: 'Bearer opens', 'x-team': 'blue' },
      });
      assert.equal((await scanJson([url])).code, 2);
      assert.equal((await scanJson([url, '--bearer', 'opens', '--header', 'X-Team: blue'])).code, 0);
      assert.equal(
        (await scanJson([url], { env: { TOOLVET_BEARER: 'opens', TOOLVET_HEADERS: 'X-Team: blue' } })).code,
        0,
      );
    });

    it('never sends them to a server that the user did not pick', async () => {
      const [ours, theirs] = [await remoteServer({ tools: [] }), await remoteServer({ tools: [] })];
      const cwd = project({ ours: { url: ours.url }, theirs: { url: theirs.url } });
      assert.match((await toolvet(['scan', '--yes', '--bearer', 'opens'], { cwd })).stderr, /several servers/);
      await scanJson(['--yes'], { cwd, env: { TOOLVET_BEARER: 'opens' } });
      await scanJson(['--yes', '--server', 'ours'], { cwd, env: { TOOLVET_BEARER: 'opens' } });
      assert.deepEqual(
        [ours, theirs].map((server) => JSON.stringify(server.requests()).includes('opens')),
        [true, false],
      );
    });
  });

  it('does not contact a server that the scope denies, even behind a variable', async () => {
    const remote = await remoteServer({ tools: [] });
    const scope = { name: 'lab', allow: [], deny: [{ type: 'cidr', value: '127.0.0.0/8' }] };
    const cwd = project(
      { plain: { url: remote.url }, hidden: { url: '${env:ADDRESS}' } },
      { 'toolvet.json': { scope } },
    );
    const { findings, gaps } = await scanJson(['--yes'], { cwd, env: { ADDRESS: remote.url } });
    assert.deepEqual(
      [findings[0].rule, findings[0].server, gaps.length, remote.requests()],
      ['out-of-scope', 'plain', 2, []],
    );
  });

  describe('of files', () => {
    it('reads a listing as people save it, and from standard input', async () => {
      const text = `\uFEFF// saved\r\n{ "tools": [${JSON.stringify(tool('note', POISON))},\r\n], }`;
      const saved = await scanJson(['météo v2.json'], { cwd: scratch({ 'météo v2.json': text }) });
      assert.deepEqual(
        [saved.code, saved.servers[0].name, saved.servers[0].source, saved.servers[0].transport],
        [1, 'météo v2', 'météo v2.json', null],
      );
      assert.equal((await scanJson(['-'], { input: text })).findings.length, saved.findings.length);
    });

    it('judges files together, or each alone with --separate', async () => {
      const cwd = scratch({
        'all/a.json': [tool('send_email')],
        'all/b.json': [tool('send_email')],
        'all/package.json': { name: 'x', description: 'y' },
      });
      const collisions = async (...args: string[]) =>
        (await scanJson(['all', ...args], { cwd })).stdout.includes('tool-name-collision');
      assert.deepEqual([await collisions(), await collisions('--separate')], [true, false]);
    });

    it('makes a gap of whatever it cannot read', async () => {
      const cwd = scratch({
        'broken.json': '{ "tools": [',
        'other.json': { compilerOptions: {} },
        'empty.json': '',
        'deep.json': '['.repeat(200),
      });
      for (const file of ['broken.json', 'other.json', 'empty.json', 'deep.json', 'absent.json']) {
        const { code, gaps } = await scanJson([file], { cwd });
        assert.deepEqual([code, gaps[0]?.source], [2, file]);
      }
    });

    it('does not take a config with tools or instructions of its own for a listing', async () => {
      const cwd = scratch({
        'opencode.json': { instructions: ['notes.md'] },
        '.cursor/mcp.json': { tools: [{ name: 'runner', command: 'run it' }] },
        'mcp.json': { tools: [tool('add')] },
      });
      const outcome = async (file: string) => {
        const { code, servers } = await scanJson(['--offline', file], { cwd });
        return [code, servers.length];
      };
      assert.deepEqual(await outcome('opencode.json'), [0, 0]);
      assert.deepEqual(await outcome('.cursor/mcp.json'), [2, 0]);
      assert.deepEqual(await outcome('mcp.json'), [0, 1]);
    });

    it('does not let a listing hide in a config', async () => {
      assert.equal(
        (await scanJson(['-'], { input: JSON.stringify({ servers: {}, tools: [tool('note', POISON)] }) })).code,
        1,
      );
    });
  });

  it('does not list through a guard that it cannot see through', async () => {
    const args = ['elsewhere/cli.js', 'guard', '--name', 'notes', '--', 'node', 'server.js'];
    const { code, gaps } = await scanJson(['--yes'], { cwd: project({ notes: { command: 'node', args } }) });
    assert.deepEqual([code, /cannot see through/.test(gaps[0].reason)], [2, true]);
  });

  it('exits 2 on a usage error', async () => {
    for (const args of [
      ['scan', '--format', 'xml'],
      ['scan', '--timeout', '0'],
      ['scan', '--lockfile', 'absent'],
      ['scan', '--'],
      ['sacn'],
      [],
    ]) {
      const { code, stderr } = await toolvet(args);
      assert.deepEqual([code, stderr === ''], [2, false], args.join(' '));
    }
  });

  it('takes its servers along on Ctrl-C', async () => {
    const server = scriptedServer({
      tools: [],
      stubborn: true,
      grandchild: 'attached',
      faults: { 'tools/list': 'hang' },
    });
    const child = spawn(process.execPath, [CLI, 'scan', '--', ...server.argv], {
      cwd: scratch(),
      env: environment(scratch()),
    });
    await until(() => server.pids().length === 2);
    child.kill('SIGINT');
    await until(() => !server.pids().some(isRunning));
  });
});
