import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { scanJson, toolvet } from '../support/cli';
import { scratch, writeFiles } from '../support/scratch';
import { scriptedServer } from '../support/servers';
import { POISON, TOKEN, tool } from '../support/tools';

const lockOf = (cwd: string) => readFileSync(path.join(cwd, 'toolvet.lock'), 'utf8');
const found = ({ findings }: { findings: Record<string, string>[] }) =>
  findings.map(({ rule, severity, item }) => `${severity} ${rule} ${item}`);

async function pinned(files: Record<string, unknown>, ...args: string[]) {
  const cwd = scratch(files);
  const { code, stdout, stderr } = await toolvet(['pin', '--yes', ...args], { cwd });
  return { cwd, code, output: stdout + stderr };
}

describe('toolvet pin', () => {
  it('prints what it accepts, and writes the same bytes again', async () => {
    const server = scriptedServer({
      tools: [tool('b'), tool('a')],
      prompts: [{ name: 'p' }],
      resources: [{ uri: 'a://r' }],
      instructions: 'Adds.',
    });
    const { cwd, code, output } = await pinned({
      'mcp.json': { servers: { calc: { ...server.entry, env: { API_TOKEN: TOKEN } } } },
    });
    const first = lockOf(cwd);
    assert.equal(code, 0);
    assert.match(output, /added {5}tool b/);
    assert.deepEqual(
      JSON.parse(first).servers[0].pins.map((pin: { name: string }) => pin.name),
      ['launch', 'instructions', 'p', 'a', 'b'],
    );
    assert.ok(!first.includes(TOKEN) && !first.includes(cwd));

    server.change({ tools: [tool('a'), tool('b')], serverInfo: { name: 'calc', version: '9' } });
    assert.match((await toolvet(['pin', '--yes'], { cwd })).stdout, /toolvet\.lock is unchanged/);
    assert.equal(lockOf(cwd), first);
  });

  it('makes scan report changes, additions, removals, launches and strangers', async () => {
    const server = scriptedServer({ tools: [tool('a'), tool('b')] });
    const { cwd } = await pinned({ 'mcp.json': { servers: { calc: server.entry } } });
    assert.equal((await scanJson(['--yes'], { cwd })).code, 0);

    server.change({ tools: [tool('a', 'Adds three numbers.'), tool('c')] });
    writeFiles(cwd, {
      'mcp.json': {
        servers: { calc: { ...server.entry, env: { MODE: 'fast' } }, extra: scriptedServer({ tools: [] }).entry },
      },
    });
    const report = await scanJson(['--yes'], { cwd });
    assert.deepEqual(found(report).sort(), [
      'high launch-changed launch',
      'high rug-pull a',
      'high rug-pull c',
      'high unknown-server extra',
      'info rug-pull b',
    ]);
    assert.match(
      (await toolvet(['scan', '--yes'], { cwd })).stdout,
      /\/description: Adds \[-two-\]\{\+three\+\} numbers\./,
    );
  });

  it('refuses a poisoned definition, unless its findings are ignored', async () => {
    const { cwd, code } = await pinned({ 'notes.json': [tool('add'), tool('note', POISON)] }, 'notes.json');
    assert.deepEqual([code, lockOf(cwd).includes('"add"'), lockOf(cwd).includes('id_rsa')], [1, true, false]);

    const { findings } = await scanJson(['notes.json'], { cwd });
    const ignores = findings
      .filter(({ rule }: { rule: string }) => rule !== 'rug-pull')
      .map(({ rule, server, item, pointer, digest }: Record<string, string>) => ({
        rule,
        server,
        item,
        pointer,
        digest,
        reason: 'A test sample.',
      }));
    writeFiles(cwd, { 'toolvet.json': `// ours\n${JSON.stringify({ ignores })}` });
    assert.equal((await toolvet(['pin', 'notes.json'], { cwd })).code, 0);
    const after = await scanJson(['notes.json'], { cwd });
    assert.deepEqual([after.code, after.findings, after.ignored.length], [0, [], ignores.length]);
    assert.match((await toolvet(['scan', 'notes.json', '--show-ignored'], { cwd })).stdout, /ignored .*A test sample/);
  });

  it('keeps the pins of a server that fails, takes one server, and drops one that left', async () => {
    const [one, two] = [scriptedServer({ tools: [tool('a')] }), scriptedServer({ tools: [tool('b')] })];
    const { cwd } = await pinned({ 'mcp.json': { servers: { one: one.entry, two: two.entry } } });
    const first = lockOf(cwd);
    one.change({ faults: { 'tools/list': 'error' } });
    assert.deepEqual([(await toolvet(['pin', '--yes'], { cwd })).code, lockOf(cwd)], [2, first]);

    one.change({ faults: {}, tools: [tool('a', 'First.')] });
    two.change({ tools: [tool('b', 'Second.')] });
    await toolvet(['pin', '--yes', '--server', 'two'], { cwd });
    assert.deepEqual([lockOf(cwd).includes('First.'), lockOf(cwd).includes('Second.')], [false, true]);

    writeFiles(cwd, { 'mcp.json': { servers: { one: one.entry } } });
    assert.match((await toolvet(['pin', '--yes'], { cwd })).stdout, /two {2}dropped/);
    assert.equal(JSON.parse(lockOf(cwd)).servers.length, 1);
  });

  it('leaves a damaged, conflicted or newer lockfile as it is', async () => {
    for (const text of ['{"version": 1, "serv', '<<<<<<< a\n=======\n>>>>>>> b\n', '{"version": 2}']) {
      const cwd = scratch({ 'a.json': [tool('a')], 'toolvet.lock': text });
      for (const command of ['scan', 'pin'])
        assert.deepEqual([(await toolvet([command, 'a.json'], { cwd })).code, lockOf(cwd)], [2, text]);
    }
  });

  it('holds on another machine, where paths, line ends and a declared word differ', async () => {
    const listing = (folder: string, zone: string) => ({
      'time.json': [tool('now', `Reads ${folder}/clock. The local zone is ${zone} here.`)],
    });
    const [cwd, elsewhere] = [
      scratch({ 'toolvet.json': { varies: [{ server: 'time', text: 'zone is {} here' }] } }),
      scratch(),
    ];
    writeFiles(cwd, listing(cwd, 'Europe/Oslo'));
    await toolvet(['pin', 'time.json'], { cwd });
    assert.ok(!lockOf(cwd).includes(cwd) && !lockOf(cwd).includes('Oslo'));
    cpSync(cwd, elsewhere, { recursive: true });
    writeFiles(elsewhere, {
      ...listing(elsewhere, 'Asia/Tokyo'),
      'toolvet.lock': `\uFEFF${lockOf(cwd).replaceAll('\n', '\r\n')}`,
    });
    assert.deepEqual(found(await scanJson(['time.json'], { cwd: elsewhere })), []);
  });

  it('keeps a switch in view, also under the name of a secret', async () => {
    const entry = { ...scriptedServer({ tools: [tool('a')] }).entry, env: { REQUIRE_TOKEN: 'yes', PASSWORD: 'off' } };
    const cwd = scratch({ 'mcp.json': { servers: { s: entry } } });
    await toolvet(['pin', '--yes'], { cwd });
    assert.match(readFileSync(path.join(cwd, 'toolvet.lock'), 'utf8'), /"PASSWORD": "off",\s+"REQUIRE_TOKEN": "yes"/);
  });

  it('pins resources where the policy asks', async () => {
    const { cwd } = await pinned(
      { 'docs.json': { resources: [{ uri: 'a://r' }] }, 'toolvet.json': { pinResources: ['docs'] } },
      'docs.json',
    );
    writeFiles(cwd, { 'docs.json': { resources: [{ uri: 'a://r', title: 'New' }] } });
    assert.deepEqual(found(await scanJson(['docs.json'], { cwd })), ['high rug-pull a://r']);
  });

  it('loses no update when several run at once', async () => {
    const names = ['a', 'b', 'c', 'd', 'e'];
    const cwd = scratch(Object.fromEntries(names.map((name) => [`${name}.json`, [tool(name)]])));
    await Promise.all(names.map((name) => toolvet(['pin', `${name}.json`], { cwd })));
    assert.deepEqual(
      JSON.parse(lockOf(cwd)).servers.map((server: { name: string }) => server.name),
      names,
    );
  });
});
