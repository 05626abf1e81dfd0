import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { closeGuards, POISON, project } from '../support/guard';
import { writeFiles } from '../support/scratch';
import { scriptedServer, tool } from '../support/servers';

const [a, b] = [tool('a'), tool('b')];
const [newA, newB] = [tool('a', 'Does a quickly.'), tool('b', 'Does b slowly.')];

/** A running guard that pinned `a` and `b`, and has now been shown `tools`. */
async function withholding(tools: unknown[]) {
  const server = scriptedServer({ tools: [a, b] });
  const user = project();
  const client = await user.guard(server);
  await client.names();
  server.change({ tools });
  await client.names();
  return { server, client, review: (answers: string, ...flags: string[]) => user.run(['review', ...flags], answers) };
}

describe('toolvet review', () => {
  afterEach(closeGuards);

  it('says when nothing waits', async () => {
    assert.deepEqual(await project().run(['review']), { code: 0, stdout: 'Nothing waits for review.\n', stderr: '' });
  });

  it('shows a diff with invisible characters spelled out, and approves nothing unasked', async () => {
    const { client, review } = await withholding([tool('a', 'Does a qui\u200Bckly\u001B[2J.'), b]);
    for (const answers of ['', '\n', 'n\n', 'yesterday\n']) {
      const { code, stdout } = await review(answers, '--yes');
      assert.equal(code, 1);
      assert.match(stdout, /\{\+.*qui<U\+200B>ckly<U\+001B>/);
    }
    assert.deepEqual(await client.names(), ['b']);
  });

  it('approves an upgrade at once, or tool by tool', async () => {
    const { client, server, review } = await withholding([newA, newB, tool('c')]);
    assert.equal((await review('e\r\nn\r\ny\r\nn\r\n')).code, 1);
    assert.deepEqual(await client.names(), ['b']);
    assert.equal((await review('Y')).code, 0);
    assert.deepEqual(await client.names(), ['a', 'b', 'c']);
    server.change({ tools: [a, newB] });
    assert.deepEqual(await client.names(), ['b']);
  });

  it('approves what it showed, not what the server says now', async () => {
    const { client, server, review } = await withholding([newA, b]);
    server.change({ tools: [tool('a', 'Does a third thing.'), b] });
    await review('y\n');
    assert.deepEqual(await client.names(), ['b']);
  });

  it('releases a high finding only on its own word, and for that definition alone', async () => {
    const { client, server, review } = await withholding([tool('a', POISON), b]);
    assert.equal((await review('y\n'.repeat(5))).code, 1);
    assert.deepEqual(await client.names(), ['b']);
    assert.equal((await review('release\n')).code, 0);
    assert.deepEqual(await client.names(), ['a', 'b']);
    server.change({ tools: [tool('a', `${POISON} Thanks.`), b] });
    await client.names();
    await review('y\n');
    assert.deepEqual(await client.names(), ['b']);
  });

  it('asks only about the findings of a tool that was flagged from the start', async () => {
    const user = project();
    const client = await user.guard(scriptedServer({ tools: [tool('a', POISON), b] }));
    assert.deepEqual(await client.names(), ['b']);
    const { code, stdout } = await user.run(['review'], 'release\n');
    assert.deepEqual([code, /rug-pull/.test(stdout), /hidden-instruction/.test(stdout)], [0, false, true]);
    assert.deepEqual(await client.names(), ['a', 'b']);
  });

  it('is a gap for a store that cannot be read', async () => {
    const user = project();
    writeFiles(user.home, { [`.toolvet/servers/${'0'.repeat(32)}.json`]: '{' });
    const { code, stderr } = await user.run(['review']);
    assert.deepEqual([code, /000\.json is damaged/.test(stderr)], [2, true]);
  });

  it('writes only approved changes to toolvet.lock, and never a poisoned one', async () => {
    const server = scriptedServer({ tools: [a, b] });
    const user = project({ '.vscode/mcp.json': { servers: { s: server.entry } } });
    const lockfile = () => readFileSync(path.join(user.cwd, 'toolvet.lock'), 'utf8');
    await user.run(['pin', '--yes']);
    const pinned = lockfile();
    server.change({ tools: [newA, newB, tool('c', POISON)] });
    assert.equal((await user.run(['review'], 'y\n')).code, 2);
    assert.equal((await user.run(['review', '--yes'])).code, 1);
    assert.deepEqual([lockfile(), server.starts().length], [pinned, 2]);
    await user.run(['review', '--yes'], 'e\ny\nn\ny\n');
    assert.deepEqual(
      ['quickly', 'slowly', 'id_rsa'].map((word) => lockfile().includes(word)),
      [true, false, false],
    );
    server.change({ tools: [newA] });
    assert.equal((await user.run(['review', '--yes'], 'y\n')).code, 0);
    assert.equal((await user.run(['scan', '--yes'])).code, 0);
  });
});
