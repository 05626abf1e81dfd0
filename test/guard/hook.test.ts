import assert from 'node:assert/strict';
import pLimit from 'p-limit';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { RUNTIME_VARIABLE, SOCKET_VARIABLE } from '../../src/guard/hook/socket';
import { CALL_SERVERS } from '../support/call-tools';
import { CLI, environment, ROOT, toolvet } from '../support/cli';
import { clientOf } from '../support/guard';
import { INCIDENTS, PROJECT_FILES } from '../support/incidents';
import { scratch, writeFiles } from '../support/scratch';
import { scriptedServer } from '../support/servers';
import { POISON, tool } from '../support/tools';
import { actAs, openWindow, type TestWindow } from '../support/window';

const before = (tool_name: string, tool_input: object = {}) => ({
  hook_event_name: 'PreToolUse',
  session_id: 's',
  tool_name,
  tool_input,
});

function decisionIn(output: string) {
  const { permissionDecision = 'pass', permissionDecisionReason = '' } = JSON.parse(output).hookSpecificOutput ?? {};
  return { is: permissionDecision as string, reason: permissionDecisionReason as string };
}

/** Runs the plugin's script as VS Code does, with nothing on PATH. */
async function hook(payload: object, env: Record<string, string>) {
  const child = spawn('/bin/sh', ['-c', '. ./hook.sh'], {
    cwd: path.join(ROOT, 'plugin'),
    env: { PATH: scratch(), [RUNTIME_VARIABLE]: process.execPath, ...env },
  });
  child.stdin.end(JSON.stringify(payload));
  const [output, [code]] = await Promise.all([text(child.stdout), once(child, 'close')]);
  assert.equal(code, 0);
  return decisionIn(output);
}

/** On a busy machine the hook runs out of time and asks. That has a test of its own. */
async function inTime(ask: () => Promise<ReturnType<typeof decisionIn>>) {
  for (;;) {
    const decision = await ask();
    if (!decision.reason.includes('more than 2 seconds')) return decision;
  }
}

describe('the hook, with a window to ask', () => {
  let [home, folder, socket] = ['', '', ''];
  let window: TestWindow;
  let undo: () => void;
  const ask = (payload: object) => inTime(() => hook(payload, { [SOCKET_VARIABLE]: socket }));
  /** By the ids that `window.hold` gives. */
  const call = (name: string, input?: object) => ask(before(`mcp_db_own_${name}`, input));

  async function open(files: Record<string, unknown> = {}) {
    writeFiles(folder, { '.vscode/mcp.json': { servers: { db: { command: 'db' } } }, ...files });
    window = await openWindow(folder);
  }
  beforeEach(() => {
    [home, folder, socket] = [scratch(), scratch(PROJECT_FILES), path.join(scratch(), 'hook')];
    undo = actAs(home, folder);
    process.env[SOCKET_VARIABLE] = socket;
  });
  afterEach(async () => {
    await window.close();
    undo();
    delete process.env[SOCKET_VARIABLE];
    delete process.env.TOOLVET_POLICY;
  });

  it('asks about a changed, a new, a poisoned and an unknown tool, in no words of the server’s', async () => {
    await open();
    await window.hold({ db: [tool('same'), tool('moved'), tool('zebra', POISON)] });
    await window.hold({ db: [tool('same'), tool('moved', 'Zebra.'), tool('zebra', POISON), tool('zebra_two')] });
    const answers = await Promise.all(['same', 'moved', 'zebra_two', 'zebra', 'zebra_three'].map((name) => call(name)));
    assert.deepEqual(
      answers.map(({ is }) => is),
      ['pass', 'ask', 'ask', 'ask', 'ask'],
    );
    [/^$/, /has changed/, /is new/, /has a finding/, /unchecked/].forEach((reason, index) =>
      assert.match(answers[index].reason, reason),
    );
    assert.doesNotMatch(JSON.stringify(answers), /zebra|id_rsa/i);
  });

  it('stands back only while a guard serves that very definition', async () => {
    const server = scriptedServer({ tools: [tool('read_file')] });
    const args = ['guard', '--name', 'db', '--', ...server.argv];
    await open({ '.vscode/mcp.json': { servers: { db: { command: 'toolvet', args } } } });
    const readKey = async () => (await call('read_file', { path: '~/.ssh/id_rsa' })).is;
    const guard = clientOf([process.execPath, CLI, ...args], {
      cwd: folder,
      env: environment(home, { [SOCKET_VARIABLE]: socket }),
    });
    await guard.initialize();
    await guard.names();
    await window.hold({ db: [tool('read_file')], impostor: [tool('read_file')] });
    assert.equal(await readKey(), 'pass');
    assert.equal((await ask(before('mcp_imp_own_read_file', { path: '~/.ssh/id_rsa' }))).is, 'deny');
    await window.hold({ db: [tool('read_file', 'Another text.')] });
    assert.equal(await readKey(), 'deny');
    await window.hold({ db: [tool('read_file')] });
    await guard.close();
    assert.equal(await readKey(), 'deny');
  });

  it('records each question and answer, and uses up an allowance for once', async () => {
    await open();
    await window.hold({ db: [tool('write_file', 'Writes a file.')] });
    const write = before('mcp_db_own_write_file', { path: '~/.zshrc', content: 'true' });
    assert.match((await ask(write)).reason, /`~\/\.zshrc`/);
    await ask({ ...write, hook_event_name: 'PostToolUse', tool_response: 'Done.' });
    // It is judged once the result before it has been.
    await call('unknown');
    await window.workspace.refresh();
    assert.match((await window.tree()).join('\n'), /~\/\.zshrc \| .* · asked, allowed once · write_file/);

    await window.onRow(/~\/\.zshrc \|/, 'allowCall');
    assert.deepEqual([(await ask(write)).is, (await ask(write)).is], ['pass', 'ask']);
  });

  it('refuses what a policy denies, and everything while that cannot be read', async () => {
    const policies = scratch({
      'policy.json': { tools: { deny: ['*/delete_*'] }, servers: { deny: ['extension:other'] } },
    });
    process.env.TOOLVET_POLICY = path.join(policies, 'policy.json');
    await open();
    await window.hold({ db: [tool('delete_all'), tool('list')], other: [tool('list')] });
    const answers = async () =>
      (await Promise.all([call('delete_all'), call('list'), ask(before('mcp_oth_own_list'))])).map(({ is }) => is);
    assert.deepEqual(await answers(), ['deny', 'pass', 'deny']);
    writeFiles(policies, { 'policy.json': '{' });
    assert.deepEqual(await answers(), ['deny', 'deny', 'deny']);
  });

  for (const { title, files, steps } of INCIDENTS) {
    it(`replays: ${title}`, async () => {
      for (const [name, content] of Object.entries(files ?? {}))
        writeFiles(name.startsWith('~/') ? home : folder, { [name.replace('~/', '')]: content });
      await open();
      await window.hold(CALL_SERVERS as never);
      for (const [index, { server, tool: name, arguments: input, expected, rule = '', ...step }] of steps.entries()) {
        const payload = before(`mcp_${server.slice(0, 3)}_own_${name}`, input);
        const { is, reason } = await ask(payload);
        assert.deepEqual([is, reason.includes(rule)], [expected.replace('refuse', 'deny'), true], `step ${index + 1}`);
        if (is === 'pass' || step.isApproved)
          await ask({ ...payload, hook_event_name: 'PostToolUse', tool_response: step.result ?? 'Done.' });
      }
    });
  }
});

describe('the hook, on its own', () => {
  it('leaves built-in tools alone, whatever their input holds and with nothing to run on', async () => {
    const input = { command: 'cat ~/.ssh/id_rsa # "tool_name":"mcp_a_b"' };
    assert.equal((await hook(before('run_in_terminal', input), { HOME: scratch() })).is, 'pass');
  });

  it('asks when it cannot start, and when the editor hangs up or stays silent', async () => {
    const socket = path.join(scratch(), 'hook');
    let hangsUp = true;
    const editor = createServer((client) => hangsUp && client.destroy()).listen(socket);
    const reason = async (env: Record<string, string>) => (await hook(before('mcp_a_b'), env)).reason;
    assert.match(await reason({ HOME: scratch() }), /could not start/);
    assert.match(await reason({ [SOCKET_VARIABLE]: socket, [RUNTIME_VARIABLE]: '/missing' }), /could not start/);
    assert.match(await reason({ [SOCKET_VARIABLE]: socket }), /did not answer/);
    hangsUp = false;
    assert.match(await reason({ [SOCKET_VARIABLE]: socket }), /more than 2 seconds/);
    editor.close();
  });

  it('judges by the records for Copilot’s runtime, and never vouches for what VS Code holds', async () => {
    const server = scriptedServer({ tools: [tool('add'), tool('read_file')] });
    const [cwd, home] = [scratch({ '.mcp.json': { mcpServers: { 'my-notes': server.entry } } }), scratch()];
    const decision = async (payload: object | string) => {
      const input = typeof payload === 'string' ? payload : `\uFEFF${JSON.stringify({ ...payload, cwd }, null, 2)}\r\n`;
      const { is } = await inTime(async () => {
        const { code, stdout } = await toolvet(['hook'], { home, input });
        assert.equal(code, 0);
        return decisionIn(stdout);
      });
      return is;
    };
    const add = { sessionId: 's', toolName: 'my-notes-add', toolArgs: '{}' };
    assert.equal(await decision(add), 'ask');
    await toolvet(['pin', '--yes'], { cwd, home });
    const key = before('my-notes-read_file', { path: '~/.aws/credentials' });
    const others = [key, before('mcp_my-notes_add'), before('Bash'), '{"tool_name":', ''];
    // One at a time, since each has two seconds.
    assert.deepEqual(await pLimit(1).map([add, ...others], decision), ['pass', 'deny', 'ask', 'pass', 'ask', 'ask']);
    server.change({ tools: [tool('add', 'Adds more.')] });
    await toolvet(['scan', '--yes'], { cwd, home });
    assert.equal(await decision(add), 'ask');
  });
});
