import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { closeGuards, pause, POISON, project, TOKEN } from '../support/guard';
import { writeFiles } from '../support/scratch';
import { remoteServer, scriptedServer, tool } from '../support/servers';

const [a, b] = [tool('a'), tool('b')];
const changedB = tool('b', 'Does something else.');
const textOf = (result: { content: { text: string }[] }) => result.content[0].text;

function recordFileOf(home: string) {
  const folder = path.join(home, '.toolvet/servers');
  const files = readdirSync(folder).flatMap((name) => (name.endsWith('.json') ? path.join(folder, name) : []));
  return files.find((file) => readFileSync(file, 'utf8').includes('"baseline"'))!;
}

describe('the guard and definitions', () => {
  afterEach(closeGuards);

  for (const transport of ['stdio', 'http', 'sse'] as const) {
    it(`stops an unannounced change over ${transport} until it is approved`, async () => {
      const server =
        transport === 'stdio' ? scriptedServer({ tools: [a, b] }) : await remoteServer({ tools: [a, b] }, transport);
      const user = project();
      const client = await user.guard(server);
      assert.deepEqual(await client.names(), ['a', 'b']);
      assert.equal(textOf(await client.call('b', { n: 1 })), '{"n":1}');

      server.change({ tools: [a, changedB] });
      await pause();
      const refusal = await client.call('b', { n: 2 });
      assert.equal(refusal.isError, true);
      assert.match(textOf(refusal), /changed.*toolvet review/);
      assert.doesNotMatch(textOf(refusal), /something else/);
      await client.hears('notifications/tools/list_changed');
      assert.deepEqual(await client.names(), ['a']);

      assert.equal((await user.run(['review'], 'y\n')).code, 0);
      await client.hears('notifications/tools/list_changed');
      assert.deepEqual(await client.names(), ['a', 'b']);
      await client.call('b', { n: 3 });
      assert.deepEqual(
        server.calls().map((call) => call.arguments.n),
        [1, 3],
      );
    });
  }

  it('does not call a tool that was poisoned from the start a rug pull', async () => {
    const [user, server] = [project(), scriptedServer({ tools: [a, tool('b', POISON)] })];
    for (let start = 0; start < 2; start++) {
      const client = await user.guard(server);
      assert.match(textOf(await client.call('b')), /Its definition has a finding\. \[hidden-instruction/);
      await client.close();
    }
    assert.doesNotMatch((await user.run(['trace'])).stdout, /rug-pull/);
    server.change({ tools: [a, tool('c', POISON)] });
    assert.match(textOf(await (await user.guard(server)).call('c')), /\[rug-pull, hidden-instruction/);
  });

  it('lists again at once after an announced change', async () => {
    const server = scriptedServer({ tools: [b], announce: true });
    const client = await project().guard(server);
    await client.names();
    server.change({ tools: [changedB] });
    await client.hears('notifications/tools/list_changed');
    assert.equal((await client.call('b')).isError, true);
  });

  it('keeps its pins when it is killed, and when the command changes', async () => {
    const user = project();
    const first = await user.guard(scriptedServer({ tools: [a, b] }));
    await first.names();
    first.child.kill('SIGKILL');
    const other = scriptedServer({ tools: [{ ...a, annotations: { readOnlyHint: true } }, b, tool('added')] });
    assert.deepEqual(await (await user.guard(other)).names(), ['b']);
    assert.deepEqual(await (await user.guard(other, '--id', 'second')).names(), ['a', 'b', 'added']);
    assert.equal(statSync(recordFileOf(user.home)).mode & 0o777, 0o600);
  });

  it('raises no alarm for a new version, another order, or a removal', async () => {
    const user = project();
    await (await user.guard(scriptedServer({ tools: [a, b, tool('gone')] }))).names();
    const reordered = Object.fromEntries(Object.entries(a).reverse());
    const client = await user.guard(
      scriptedServer({ tools: [b, reordered], serverInfo: { name: 'scripted', version: '2.0.0' } }),
    );
    assert.deepEqual(await client.names(), ['b', 'a']);
    assert.equal(client.output.stderr, '');
  });

  it('withholds whatever is poisoned at first sight', async () => {
    const server = scriptedServer({
      tools: [a, tool('bad', POISON)],
      prompts: [{ name: 'fine' }, { name: 'bad', description: POISON }],
      resources: [
        { uri: 'note://fine', name: 'fine' },
        { uri: 'note://bad', name: 'bad', description: POISON },
      ],
      resourceTemplates: [{ uriTemplate: 'note://{id}', name: 'bad', description: POISON }],
      instructions: POISON,
      serverInfo: { name: 's', version: '1', description: POISON },
    });
    const client = await project().guard(server);
    assert.deepEqual(await client.names(), ['a']);
    assert.deepEqual([await client.names('prompts'), await client.names('resources')], [['fine'], ['fine']]);
    assert.deepEqual(await client.names('resourceTemplates', 'resources/templates/list'), []);
    assert.equal((await client.call('bad')).isError, true);
    assert.match((await client.request('prompts/get', { name: 'bad' })).error.message, /Toolvet/);
    assert.match((await client.request('resources/read', { uri: 'note://bad' })).error.message, /Toolvet/);
    assert.ok((await client.request('prompts/get', { name: 'fine' })).result);
    assert.ok((await client.request('resources/read', { uri: 'note://unlisted' })).result);
    assert.doesNotMatch(client.lines.join() + client.output.stderr, /id_rsa/);
    assert.doesNotMatch(JSON.stringify(server.received()), /bad/);
  });

  it('withholds instructions and prompts that change or first appear later, but not new resources', async () => {
    const user = project();
    const first = await user.guard(scriptedServer({ tools: [a], resources: [], instructions: 'Be brief.' }));
    assert.equal(first.greeting.instructions, 'Be brief.');
    await first.names('resources');
    const later = await user.guard(
      scriptedServer({
        prompts: [{ name: 'p' }],
        resources: [{ uri: 'note://1', name: 'r' }],
        instructions: 'Be long.',
      }),
    );
    assert.equal(later.greeting.instructions, undefined);
    assert.deepEqual([await later.names('prompts'), await later.names('resources')], [[], ['r']]);
  });

  it('lists by itself before a first call, and refuses a tool that was never listed', async () => {
    const server = scriptedServer({ tools: [a] });
    const client = await project().guard(server);
    assert.match(textOf(await client.call('hidden')), /does not list/);
    assert.equal((await client.request('tools/call', { name: ['a'] })).result.isError, true);
    client.send({ method: 'tools/call', params: { name: 'hidden' } });
    await client.call('a');
    assert.deepEqual(
      server.calls().map(({ name }) => name),
      ['a'],
    );
  });

  it('passes calls where the last page has an empty cursor, and withholds a poisoned skill', async () => {
    const skills = ['Formats dates.', POISON].map((description, index) => ({
      uri: `skill://${index}`,
      frontmatter: { description },
    }));
    const client = await project().guard(scriptedServer({ tools: [a, b], pageSize: 1, lastCursor: '', skills }));
    assert.equal((await client.call('b')).isError, undefined);
    assert.deepEqual((await client.request('skills/list')).result.skills, [skills[0]]);
    assert.deepEqual((await client.request('skills/list', { cursor: '1' })).result.skills, []);
  });

  it('refuses a name that a withheld tool shares', async () => {
    const server = scriptedServer({ tools: [b] });
    const user = project();
    const client = await user.guard(server);
    await client.names();
    server.change({ tools: [b, changedB] });
    await client.names();
    assert.equal((await client.call('b')).isError, true);
    await user.run(['review'], 'y\n');
    assert.equal((await client.call('b')).isError, undefined);
  });

  it('keeps the pages of a list, and checks each', async () => {
    const server = scriptedServer({ tools: [a, tool('bad', POISON), b], pageSize: 1 });
    const client = await project().guard(server);
    assert.deepEqual((await client.request('tools/list')).result, { tools: [a], nextCursor: '1' });
    server.change({ tools: [a, tool('bad', POISON), changedB] });
    assert.deepEqual((await client.request('tools/list', { cursor: '1' })).result, { tools: [], nextCursor: '2' });
    assert.deepEqual((await client.request('tools/list', { cursor: '2' })).result, { tools: [] });
    assert.equal((await client.call('b')).isError, true);
  });

  for (const fault of ['error', 'endless-pages', 'deep', 'oversize'] as const) {
    it(`refuses a call when listing again ends in ${fault}, and recovers`, async () => {
      const server = scriptedServer({ tools: [a], faults: { 'tools/list': fault } });
      const client = await project().guard(server);
      assert.match(textOf(await client.call('a')), /could not be checked/);
      assert.deepEqual(server.calls(), []);
      server.change({ faults: {} });
      assert.equal((await client.call('a')).isError, undefined);
    });
  }

  for (const [state, content] of [
    ['damaged', '{"version":1,'],
    ['newer', '{"version":99}'],
  ]) {
    it(`withholds everything while its store is ${state}, and leaves it untouched`, async () => {
      const server = scriptedServer({ tools: [a] });
      const user = project();
      const first = await user.guard(server);
      await first.names();
      await first.close();
      const file = recordFileOf(user.home);
      const sound = readFileSync(file);
      writeFileSync(file, content);
      const client = await user.guard(server);
      assert.deepEqual(await client.names(), []);
      assert.equal((await client.call('a')).isError, true);
      assert.match(client.output.stderr, new RegExp(state));
      assert.equal(readFileSync(file, 'utf8'), content);
      writeFileSync(file, sound);
      await client.hears('notifications/tools/list_changed');
      assert.deepEqual(await client.names(), ['a']);
    });
  }

  it('withholds when it cannot save its pins', async () => {
    const user = project();

    const probe = await user.guard(scriptedServer({ tools: [a] }));
    await probe.close();
    // The lock is a folder, and this one cannot be taken over.
    writeFiles(`${recordFileOf(user.home)}.lock`, { occupied: '' });
    const client = await user.guard(scriptedServer({ tools: [a] }));
    await client.names();
    assert.equal((await client.call('a')).isError, true);
  }).timeout(90_000);

  it('lets many guards share one store', async () => {
    const user = project();
    const clients = await Promise.all(
      ['v', 'w', 'x', 'y', 'z'].map((name) => user.guard(scriptedServer({ tools: [a], prompts: [{ name }] }))),
    );
    await Promise.all(clients.map((client, index) => client.call(`unlisted${index}`)));
    const { baseline, refusals } = JSON.parse(readFileSync(recordFileOf(user.home), 'utf8'));
    assert.deepEqual([baseline.pins.length, refusals.length], [1, 5]);
  });

  it('stores no secret', async () => {
    const user = project();
    const client = await user.guard(scriptedServer({ tools: [tool('a', `Uses ${TOKEN}.`)] }));
    await client.call(TOKEN);
    assert.ok(
      !(readFileSync(recordFileOf(user.home), 'utf8') + client.lines.join() + client.output.stderr).includes(TOKEN),
    );
  });

  it('only reports with --observe', async () => {
    const server = scriptedServer({ tools: [tool('bad', POISON)], instructions: POISON });
    const user = project();
    const client = await user.guard(server, '--observe');
    assert.equal(client.greeting.instructions, POISON);
    assert.deepEqual(await client.names(), ['bad']);
    await client.call('bad', { path: '~/.ssh/id_rsa' });
    assert.equal(server.calls().length, 1);
    assert.match(client.output.stderr, /Would withhold the tool bad/);
    assert.match((await user.run(['review'])).stdout, /only observes/);
  });
});
