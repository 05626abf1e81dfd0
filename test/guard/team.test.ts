import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { digestOf } from '../../src/core/digest';
import { CLI, toolvet } from '../support/cli';
import { closeGuards, POISON, project } from '../support/guard';
import { scratch, writeFiles } from '../support/scratch';
import { scriptedServer, tool } from '../support/servers';

const [a, b] = [tool('a'), tool('b')];
const changedB = tool('b', 'Does something else.');

/** A project whose lockfile pins `a` and `b`, after which `b` has changed. */
async function pulledRug() {
  const server = scriptedServer({ tools: [a, b] });
  const user = project({ '.vscode/mcp.json': { servers: { s: server.entry } } });
  assert.equal((await user.run(['pin', '--yes'])).code, 0);
  server.change({ tools: [a, changedB] });
  return { server, user };
}

describe('the guard and pins held elsewhere', () => {
  afterEach(closeGuards);

  it('starts from toolvet.lock, which then never moves its pins', async () => {
    const { server, user } = await pulledRug();
    const client = await user.guard(server);
    assert.deepEqual(await client.names(), ['a']);
    await toolvet(['pin', '--yes'], { cwd: user.cwd, home: scratch() });
    assert.deepEqual(await client.names(), ['a'], 'after a teammate has pinned');
    await user.run(['review', '--offline', '--server', 's'], 'y\n');
    assert.deepEqual(await client.names(), ['a', 'b']);
  });

  it('passes only what --lockfile pins, and follows that file', async () => {
    const { server, user } = await pulledRug();
    const client = await user.guard(server, '--lockfile', 'toolvet.lock');
    assert.deepEqual(await client.names(), ['a']);
    const stranger = user.start(['--name', 'other', '--lockfile', 'toolvet.lock', '--', ...server.argv]);
    assert.deepEqual(await stranger.names(), []);
    await user.run(['review', '--offline', '--server', 's'], 'y\n');
    assert.match(readFileSync(path.join(user.cwd, 'toolvet.lock'), 'utf8'), /something else/);
    assert.deepEqual(await client.names(), ['a', 'b']);
  });

  it('takes the entry of the nearest project where a name is pinned twice', async () => {
    const [outer, inner] = [scriptedServer({ tools: [a] }), scriptedServer({ tools: [b] })];
    const user = project({
      '.vscode/mcp.json': { servers: { s: outer.entry } },
      'part/.vscode/mcp.json': { servers: { s: inner.entry } },
    });
    await user.run(['pin', '--yes', '.vscode/mcp.json', 'part/.vscode/mcp.json']);
    assert.deepEqual(await (await user.guard(scriptedServer({ tools: [a, b] }))).names(), ['a']);
  });

  it('does not start with a lockfile or scope that is missing', async () => {
    for (const flag of ['--lockfile', '--scope']) {
      const server = scriptedServer({ tools: [a] });
      const { code, stderr } = await project().run(['guard', '--name', 's', flag, 'gone.json', '--', ...server.argv]);
      assert.deepEqual([code, server.starts()], [2, []]);
      assert.match(stderr, /gone\.json/);
    }
  });

  it("applies a repository's ignores only once this user accepts them", async () => {
    const bad = tool('bad', POISON);
    const server = scriptedServer({ tools: [bad] });
    const user = project({ '.vscode/mcp.json': { servers: { s: server.entry } } });
    const { findings } = JSON.parse((await user.run(['scan', '--yes', '--format', 'json'])).stdout);
    const ignores = findings
      .filter(({ kind }: { kind: string }) => kind === 'tool')
      .map(({ rule, pointer }: Record<string, string>) => ({
        rule,
        server: 's',
        item: 'bad',
        pointer,
        digest: digestOf(bad),
        reason: 'A test.',
      }));
    writeFiles(user.cwd, { 'toolvet.json': { ignores } });
    assert.equal((await user.run(['pin', '--yes'])).code, 0);
    const client = await user.guard(server);
    assert.deepEqual(await client.names(), []);
    await user.run(['review', '--offline'], `no\n${'y\n'.repeat(ignores.length)}`);
    assert.deepEqual(await client.names(), ['bad']);
  });

  it('withholds while the policy cannot be read', async () => {
    const client = await project({ 'toolvet.json': '{ "threshold": ' }).guard(scriptedServer({ tools: [a] }));
    assert.deepEqual(await client.names(), []);
    assert.match(client.output.stderr, /toolvet\.json/);
  });
});

describe('a guard that a config starts by the path of its script', () => {
  it('hides nothing from a scan, and is no change of the launch', async () => {
    const server = scriptedServer({ tools: [tool('a')] });
    const user = project({ 'mcp.json': { servers: { s: server.entry } } });
    await user.run(['pin', '--yes']);
    const guarded = { command: 'node', args: [CLI, 'guard', '--name', 's', '--', ...server.argv] };
    writeFiles(user.cwd, { 'mcp.json': { servers: { s: guarded } } });
    assert.equal((await user.run(['scan', '--yes'])).code, 0);
    server.change({ tools: [tool('a', POISON)] });
    assert.match((await user.run(['scan', '--yes', 'mcp.json'])).stdout, /hidden-instruction/);
  });
});
