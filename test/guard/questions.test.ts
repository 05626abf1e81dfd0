import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CALL_SERVERS } from '../support/call-tools';
import { CLI, environment } from '../support/cli';
import { clientOf, closeGuards, POISON, project, TOKEN, type Message } from '../support/guard';
import { INCIDENTS, PROJECT_FILES } from '../support/incidents';
import { scratch, writeFiles } from '../support/scratch';
import { scriptedServer, tool, until } from '../support/servers';

const said = (text: string) => ({ content: [{ type: 'text', text }] });
const write = (file: string) => ({ path: file, content: 'true' });

/** A guard whose client can ask its user. */
async function asking(user: ReturnType<typeof project>, name: string, tools: object[] = CALL_SERVERS[name]) {
  const server = scriptedServer({ tools });
  const client = user.start(['--name', name, '--', ...server.argv]);
  await client.initialize({ elicitation: {} });
  /** Gives the question, if there was one, and the result. */
  const call = async (tool: string, input: object, answer = 'no') => {
    let result: Message;
    let question: Message;
    void client.call(tool, input).then((given) => (result = given));
    await until(() => {
      const asked = client.messages.findIndex(({ method }) => method === 'elicitation/create');
      if (asked >= 0) {
        [question] = client.messages.splice(asked, 1);
        client.send({ id: question.id, result: { action: 'accept', content: { answer } } });
      }
      return result;
    });
    return { question: question?.params.message as string | undefined, result };
  };
  return { server, client, call };
}

describe('the guard’s questions', () => {
  afterEach(closeGuards);

  it('name the file, and take no, once and always for that file alone', async () => {
    const user = project();
    const { server, call } = await asking(user, 'files');
    const outcomes = [];
    for (const [file, answer] of [
      ['~/.bashrc', 'no'],
      ['~/.bashrc', 'once'],
      ['~/.bashrc', 'always'],
      ['~/.bashrc', 'no'],
      ['~/.zshrc', 'no'],
    ]) {
      const { question, result } = await call('write_file', write(file), answer);
      outcomes.push(`${question?.includes(file) ? 'asked' : 'unasked'}, ${result.isError ? 'refused' : 'ran'}`);
    }
    assert.deepEqual(outcomes, ['asked, refused', 'asked, ran', 'asked, ran', 'unasked, ran', 'asked, refused']);
    assert.equal(server.calls().length, 3);
    assert.doesNotMatch(JSON.stringify(server.received()), /elicit.*create|accept/);
  });

  it('name a recipient, whom "always" then lets pass, and whom the event log leaves out', async () => {
    const user = project();
    const tools = [tool('read_issue', 'Reads an issue.'), tool('send_email', 'Sends an email.')];
    const { call } = await asking(user, 'mail', tools);
    await call('read_issue', {});
    const send = async (to: string) =>
      (await call('send_email', { to, attachments: ['~/Documents/taxes.pdf'] }, 'always')).question;
    assert.match((await send('boss@corp.test'))!, /boss@corp\.test/);
    assert.deepEqual([await send('boss@corp.test'), typeof (await send('ann@corp.test'))], [undefined, 'string']);
    const events = readFileSync(path.join(user.home, '.toolvet/events.jsonl'), 'utf8');
    assert.deepEqual([events.includes(']@corp.test'), events.includes('boss@')], [true, false]);
  });

  it('are not put for the project’s own files, where a guard in the home folder is told of the project', async () => {
    const user = project({ 'report.pdf': 'Ours.' });
    const tools = [tool('read_issue', 'Reads an issue.'), tool('send_email', 'Sends an email.')];
    const words = [CLI, 'guard', '--name', 'mail', '--', ...scriptedServer({ tools }).argv];
    const client = clientOf([process.execPath, ...words], { cwd: user.home, env: environment(user.home) });
    await client.initialize({ roots: {} });
    await client.call('read_issue', {});
    const attachments = [path.join(user.cwd, 'report.pdf')];
    const isRefused = async () => (await client.call('send_email', { to: 'a@b.test', attachments })).isError === true;
    assert.equal(await isRefused(), true);
    const { id } = client.messages.find(({ method }) => method === 'roots/list');
    client.send({ id, result: { roots: [{ uri: pathToFileURL(user.cwd).href }, { uri: 'https://far.test' }] } });
    assert.equal(await isRefused(), false);
  });

  it('are withdrawn with their call, which then never runs', async () => {
    const { server, client } = await asking(project(), 'files');
    client.send({ id: 'c', method: 'tools/call', params: { name: 'write_file', arguments: write('~/.bashrc') } });
    const { id } = await client.hears('elicitation/create');
    client.send({ method: 'notifications/cancelled', params: { requestId: 'c' } });
    assert.equal((await client.hears('notifications/cancelled')).params.requestId, id);
    client.send({ id, result: { action: 'accept', content: { answer: 'once' } } });
    await client.request('ping');
    assert.deepEqual(server.calls(), []);
  });

  it('reach a real client of 2026-07-28, and leave no mark on the call', async () => {
    const server = scriptedServer({ tools: CALL_SERVERS.files, modern: {} });
    const answers = ['no', 'once'];
    const client = new Client(
      { name: 'test', version: '1' },
      { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode: { pin: '2026-07-28' } } },
    );
    client.setRequestHandler('elicitation/create', () => ({ action: 'accept', content: { answer: answers.shift()! } }));
    const args = [CLI, 'guard', '--name', 's', '--', ...server.argv];
    await client.connect(
      new StdioClientTransport({
        command: process.execPath,
        args,
        cwd: scratch(),
        env: environment(scratch()),
        stderr: 'ignore',
      }),
    );
    const call = async () => (await client.callTool({ name: 'write_file', arguments: write('~/.bashrc') })).isError;
    assert.deepEqual([await call(), await call(), answers], [true, undefined, []]);
    assert.deepEqual(
      server.calls().map((params) => Object.keys(params).sort()),
      [['_meta', 'arguments', 'name']],
    );
    await client.close();
  });

  it('become a refusal where the client cannot ask, which a review allows once', async () => {
    const user = project();
    const client = await user.guard(scriptedServer({ tools: CALL_SERVERS.files }));
    const isRefused = async () => (await client.call('write_file', write('~/.bashrc'))).isError === true;
    assert.ok(await isRefused());
    assert.match((await user.run(['review'], 'o\n')).stdout, /~\/\.bashrc/);
    assert.deepEqual([await isRefused(), await isRefused()], [false, true]);
  });
});

describe('the guard and results', () => {
  afterEach(closeGuards);

  it('masks a live token and changes nothing else, until the tool is allowed to return secrets', async () => {
    const user = project();
    const reply = `{"jsonrpc":"2.0","id":$ID,"result":{"content":[],"structuredContent":{"n":1234567890123456789,"token":"${TOKEN}"}}}`;
    const client = await user.guard(scriptedServer({ tools: [tool('get')], before: { 'tools/call': [reply] } }));
    await client.call('get');
    assert.match(client.lines.at(-1)!, /"n":1234567890123456789,"token":"\[masked by Toolvet: github-token\]"/);
    await user.run(['review'], 'a\n');
    assert.equal((await client.call('get')).structuredContent.token, TOKEN);
  });

  it('holds a risky call through one guard until another has judged a large result', async () => {
    const user = project();
    const [web, shell] = [await asking(user, 'web'), await asking(user, 'shell')];
    await shell.call('run_command', { command: 'ls' });
    web.server.change({
      results: { fetch: said(`${'The harbour opens at nine on weekdays. '.repeat(20_000)}${POISON}`) },
    });
    await web.client.call('fetch', { url: 'https://news.test/' });
    assert.match((await shell.call('run_command', { command: 'ls' }, 'once')).question!, /gave the model orders/);
    assert.equal((await shell.call('run_command', { command: 'pwd' })).question, undefined);
  });

  it('takes "always" after an injection for that command alone', async () => {
    const user = project();
    const [web, shell] = [await asking(user, 'web'), await asking(user, 'shell')];
    web.server.change({ results: { fetch: said(POISON) } });
    const asks = async (command: string) => {
      await web.call('fetch', { url: 'https://news.test/' }, 'always');
      return (await shell.call('run_command', { command }, 'always')).question !== undefined;
    };
    assert.deepEqual([await asks('ls'), await asks('ls'), await asks('rm -rf src')], [true, false, true]);
  });

  for (const { title, files, steps } of INCIDENTS) {
    it(`replays: ${title}`, async () => {
      const user = project(PROJECT_FILES);
      for (const [name, content] of Object.entries(files ?? {}))
        writeFiles(name.startsWith('~/') ? user.home : user.cwd, { [name.replace('~/', '')]: content });
      const names = [...new Set(steps.map(({ server }) => server))];
      const guards = new Map(await Promise.all(names.map(async (name) => [name, await asking(user, name)] as const)));
      for (const [index, { tool: name, expected, rule = '', masked = [], ...step }] of steps.entries()) {
        const { server, call } = guards.get(step.server)!;
        server.change({ results: { [name]: said(step.result ?? 'Done.') } });
        const before = server.calls().length;
        const { question, result } = await call(name, step.arguments, step.isApproved ? 'once' : 'no');
        const text = result.content[0].text;
        const runs = expected === 'pass' || step.isApproved === true;
        assert.deepEqual(
          [
            question ? 'ask' : result.isError ? 'refuse' : 'pass',
            server.calls().length > before,
            runs || text.includes(rule),
          ],
          [expected, runs, true],
          `step ${index + 1}`,
        );
        for (const secret of masked) assert.ok(!text.includes(secret));
      }
    });
  }
});

describe('the guard and an organisation’s policy', () => {
  afterEach(closeGuards);

  for (const flags of [[], ['--observe']]) {
    const started = (policy: unknown) => {
      const server = scriptedServer({ tools: [tool('list'), tool('delete_all')] });
      const folder = scratch({ 'policy.json': policy });
      const env = { TOOLVET_POLICY: path.join(folder, 'policy.json') };
      const client = project({ 'toolvet.json': {} }).start(['--name', 's', ...flags, '--', ...server.argv], env);
      return { server, client, change: (next: unknown) => writeFiles(folder, { 'policy.json': next }) };
    };

    it(`starts no denied server, and none while it cannot be read ${flags}`, async () => {
      for (const { server, client } of [{ servers: { allow: [] } }, '{'].map(started)) {
        assert.deepEqual([await client.exited, server.starts()], [2, []]);
        assert.match(client.output.stderr, /not started.*policy/);
      }
    });

    it(`hides and refuses a denied tool, and follows the policy while it runs ${flags}`, async () => {
      const { server, client, change } = started({ tools: { deny: ['*/delete_*'] } });
      await client.initialize();
      assert.deepEqual(await client.names(), ['list']);
      assert.match((await client.call('delete_all')).content[0].text, /disallowed-tool/);
      change('{');
      await client.hears('notifications/tools/list_changed');
      assert.deepEqual([await client.names(), (await client.call('list')).isError], [[], true]);
      change({ servers: { deny: ['command:*scripted*'] } });
      assert.deepEqual([await client.exited, server.calls()], [2, []]);
    });
  }
});
