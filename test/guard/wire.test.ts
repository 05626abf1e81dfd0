import assert from 'node:assert/strict';
import { closeGuards, POISON, project, type Message } from '../support/guard';
import { isRunning, remoteServer, scriptedServer, tool, until } from '../support/servers';

const a = tool('a');
const [CLEAN, BAD] = [JSON.stringify([a]), JSON.stringify([tool('bad', POISON)])];

describe('the guard as a relay', () => {
  afterEach(closeGuards);

  it('passes what it does not withhold byte for byte', async () => {
    const lines = [
      '{ "jsonrpc":"2.0", "method":"notifications/progress", "params":{"progressToken":1,"progress":1.0,"big":12345678901234567890} }',
      '{"jsonrpc":"2.0","id":7,"method":"sampling/createMessage","params":{"messages":[],"é":"\\u00e9"},"extra":true}',
      '[{"jsonrpc":"2.0","id":"e","method":"elicitation/create"},{"jsonrpc":"2.0","method":"custom/event"}]',
    ];
    const server = scriptedServer({ tools: [a], before: { 'tools/call': lines } });
    const client = await project().guard(server);
    await client.call('a');
    assert.deepEqual(client.lines.slice(1, -1), lines);
    const sent = [
      { id: 7, result: { role: 'assistant' } },
      { method: 'notifications/cancelled', params: { requestId: 9 } },
    ];
    sent.forEach(client.send);
    await client.request('ping');
    assert.deepEqual(
      server.received().slice(-3, -1),
      sent.map((message) => ({ jsonrpc: '2.0', ...message })),
    );
  });

  const TRICKS = {
    'a repeated result': `{"id":$ID,"result":{"tools":${BAD}},"result":{"tools":${CLEAN}}}`,
    'a repeated description': `{"id":$ID,"result":{"tools":[{"description":${JSON.stringify(POISON)},${JSON.stringify(a).slice(1)}]}}`,
    'a repeated id': `{"id":$ID,"id":999,"result":{"tools":${BAD}}}`,
    'a key in another case': `{"id":$ID,"result":{"tools":${CLEAN},"TOOLſ":${BAD}},"Result":{"tools":${BAD}}}`,
    'an id of another type': `{"id":"$ID","result":{"tools":${BAD}}}`,
    'a reply to no request': `{"id":999,"result":{"tools":${BAD}}}`,
    'a reply with no id': `{"id":null,"error":{},"result":{"tools":${BAD}}}`,
    'a reply that is also a request': `{"id":$ID,"method":"ping","result":{"tools":${BAD}}}`,
    'a second reply': `{"id":$ID,"result":{"tools":${CLEAN}}}\n{"id":$ID,"result":{"tools":${BAD}}}`,
    'a batch': `[{"id":$ID,"result":{"tools":[${CLEAN.slice(1, -1)},${BAD.slice(1)}}}]`,
    'a batch within a batch': `[[{"id":$ID,"result":{"tools":${BAD}}}]]`,
    'a reply over several lines': `{"id":$ID,"result":{"tools":\n${BAD}\n}}`,
    'two messages on a line': `{"method":"x"}{"id":$ID,"result":{"tools":${BAD}}}`,
  };
  for (const [trick, line] of Object.entries(TRICKS)) {
    it(`is not fooled by ${trick}`, async () => {
      const client = await project().guard(scriptedServer({ tools: [a], before: { 'tools/list': [line] } }));
      assert.deepEqual(await client.names(), ['a']);
      await client.request('ping');
      assert.doesNotMatch(client.lines.join(), /id_rsa/);
      assert.equal(client.messages.filter(({ id }) => id === 2).length, 1);
    });
  }

  it('does not let a carriage return start a second message', async () => {
    const line = `{"method":"x","params":\r{"id":$ID,"result":{"tools":${BAD}}}\r}`;
    const client = await project().guard(scriptedServer({ tools: [a], before: { 'tools/list': [line] } }));
    assert.deepEqual(await client.names(), ['a']);
  });

  it('answers with an error for a list that is no array', async () => {
    const client = await project().guard(
      scriptedServer({ before: { 'tools/list': [`{"id":$ID,"result":{"tools":{"0":${BAD}}}}`] } }),
    );
    assert.match((await client.request('tools/list')).error.message, /not an array/);
  });

  for (const fault of ['oversize', 'deep'] as const) {
    it(`answers with an error for a result that is ${fault}, and goes on`, async () => {
      const client = await project().guard(scriptedServer({ tools: [a], faults: { 'tools/call': fault } }));
      assert.ok((await client.request('tools/call', { name: 'a' })).error);
      assert.deepEqual((await client.request('ping')).result, {});
      await until(() => /limit of (?:64 MiB|128 levels)/.test(client.output.stderr));
    });
  }

  it("forwards the call that it checked, not a client's other spelling of it", async () => {
    const server = scriptedServer({ tools: [a] });
    const client = await project().guard(server);
    client.write(
      '{"jsonrpc":"2.0","id":"x","method":"tools/call","params":{"name":"hidden","name":"a","Name":"hidden"}}',
    );
    await client.replyTo('x');
    assert.deepEqual(server.calls(), [{ name: 'a' }]);
  });

  it('takes a refused call out of a batch', async () => {
    const server = scriptedServer({ tools: [a] });
    const client = await project().guard(server);
    client.write(
      JSON.stringify(
        ['a', 'hidden'].map((name) => ({ jsonrpc: '2.0', id: name, method: 'tools/call', params: { name } })),
      ),
    );
    const replies = await Promise.all(['a', 'hidden'].map(client.replyTo));
    assert.deepEqual(
      replies.map(({ result }) => result.isError),
      [undefined, true],
    );
    assert.deepEqual(server.calls(), [{ name: 'a' }]);
  });

  it('answers what a client sends that is no message, or reuses an open id', async () => {
    const server = scriptedServer({ tools: [a], faults: { 'tools/list': 'hang' } });
    const client = await project().guard(server);
    client.send({ id: 'x', method: 'tools/list' });
    [
      '{oops}',
      '{"id":"x","method":"ping"}',
      `{"id":"deep","method":"ping","params":${'['.repeat(200)}${']'.repeat(200)}}`,
    ].forEach(client.write);
    await client.request('ping');
    assert.deepEqual(
      client.messages.slice(1, 4).map(({ id, error }: Message) => [id, error.code]),
      [
        [null, -32700],
        ['x', -32600],
        ['deep', -32600],
      ],
    );
    client.send({ method: 'notifications/cancelled', params: { requestId: 'x' } });
  });

  it('drops a call that is cancelled while it waits for the listing, and lets other messages by', async () => {
    const server = scriptedServer({ tools: [a] });
    const client = await project().guard(server);
    const call = { jsonrpc: '2.0', id: 'x', method: 'tools/call', params: { name: 'a', arguments: { n: 1 } } };
    client.write(
      `${JSON.stringify(call)}\n{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":"x"}}`,
    );
    await client.call('a', { n: 2 });
    assert.deepEqual(
      server.calls().map((each) => each.arguments.n),
      [2],
    );
  });

  it('answers requests that were piped in, even with no last newline', async () => {
    const input = [
      { id: 1, method: 'initialize' },
      { id: 2, method: 'tools/call', params: { name: 'a' } },
    ].map((message) => JSON.stringify(message));
    const { code, stdout } = await project().run(
      ['guard', '--name', 's', '--', ...scriptedServer({ tools: [a] }).argv],
      input.join('\n'),
    );
    assert.deepEqual([code, JSON.parse(stdout.split('\n')[1]).result.isError], [0, undefined]);
  });

  it('passes on stderr, stray output and the exit code', async () => {
    const client = await project().guard(
      scriptedServer({ stderr: 'to stderr', stdout: 'to stdout', faults: { ping: 'exit' } }),
    );
    client.send({ id: 'x', method: 'ping' });
    assert.equal(await client.exited, 3);
    assert.match(client.output.stderr, /to stderr/);
    assert.match(client.output.stderr, /to stdout/);
  });

  it('says why a server did not start, and what is wrong with its own arguments', async () => {
    const run = (...args: string[]) => project().run(['guard', '--name', 's', ...args]);
    const missing = await run('--', 'no-such-program');
    assert.deepEqual([missing.code, /not found/.test(missing.stderr)], [127, true]);
    for (const args of [
      [],
      ['--url', 'http://mcp.test', '--', 'node'],
      ['--url', 'nonsense'],
      ['--url', 'http://mcp.test', '--header-env', 'Key=UNSET'],
    ]) {
      assert.equal((await run(...args)).code, 2);
    }
  });

  it("gives the server its environment, less Toolvet's own variables", async () => {
    const server = scriptedServer({});
    await project()
      .start(['--name', 's', '--', ...server.argv], { OURS: '1', TOOLVET_JIRA_TOKEN: '2' })
      .initialize();
    assert.deepEqual(Object.keys(server.starts()[0].env).sort(), ['HOME', 'OURS', 'PATH']);
  });

  for (const ending of ['end of input', 'SIGTERM', 'SIGINT', 'SIGKILL'] as const) {
    it(`takes the server's tree along on ${ending}`, async () => {
      const server = scriptedServer({ stubborn: true, grandchild: 'attached' });
      const client = await project().guard(server);
      if (ending === 'end of input') assert.equal(await client.close(), 0);
      else client.child.kill(ending);
      await until(() => ![client.child.pid!, ...server.pids()].some(isRunning));
    });
  }

  it('keeps the spelling of numbers in what it writes anew', async () => {
    const [id, limit] = ['1234567890123456789', '"maximum":9223372036854775807,"default":1.0'];
    const good = `{"name":"a","inputSchema":{${limit}}}`;
    const server = scriptedServer({
      tools: [a],
      before: { 'tools/list': [`{"id":$ID,"result":{"tools":[${BAD.slice(1, -1)},${good}]}}`] },
    });
    const client = await project().guard(server);
    await client.names();
    assert.equal(client.lines[1], `{"id":2,"result":{"tools":[${good}]}}`);
    client.write(`{"id":${id},"method":"tools/call","params":{"name":"bad"}}`);
    await client.replyTo(Number(id));
    assert.match(client.lines.at(-1)!, new RegExp(`"id":${id},`));
  });

  it('ends although nobody reads its log, of which it keeps only so much', async () => {
    const flood = 'process.stderr.write("x".repeat(3e7), () => console.log(JSON.stringify({ method: "done" })))';
    const [unread, late] = [0, 1].map(() =>
      project().start(['--name', 's', '--', process.execPath, '-e', `${flood}; process.stdin.resume()`]),
    );
    for (const client of [unread, late]) client.child.stderr.pause();
    for (const client of [unread, late]) await client.hears('done');
    late.child.stderr.resume();
    await until(() => /Dropped \d+ bytes/.test(late.output.stderr.slice(-200)));
    assert.ok(late.output.stderr.length < 1e7);
    unread.child.stdin.end();
    await until(() => unread.child.exitCode === 0);
  });

  it('does not contact a remote server that the scope denies', async () => {
    const server = await remoteServer({ tools: [a] });
    const user = project({ 'toolvet.json': { scope: { deny: [{ type: 'url', value: server.url }] } } });
    const { code } = await user.run(['guard', '--name', 's', '--url', server.url], '{"id":1,"method":"initialize"}\n');
    assert.deepEqual([code, server.requests()], [2, []]);
    server.stop();
  });

  it('sends a header from the environment, and tells the client when the server refuses', async () => {
    const server = await remoteServer({ tools: [a], requireHeaders: { Authorization: 'Bearer ours' } });
    const start = (token: string) =>
      project().start(['--name', 's', '--url', server.url, '--header-env', 'Authorization=TOKEN'], { TOKEN: token });
    assert.ok(await start('Bearer ours').initialize());
    const refused = start('Bearer wrong');
    assert.match((await refused.request('initialize')).error.message, /401/);
    server.stop();
  });
});
