import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Json } from '../../src/core/json';
import { CLI, environment, ROOT, scanJson, toolvet } from '../support/cli';
import { clientOf, type Message } from '../support/guard';
import { writeFiles } from '../support/scratch';
import { actAs, newStorage, openWindow } from '../support/window';

// Commit fb70db8 wrote these files in this very folder, whose path is part of their keys and digests.
const FOLDER = '/tmp/toolvet-0.1.0';
const [cwd, home] = [path.join(FOLDER, 'project'), path.join(FOLDER, 'home')];
const run = (args: string[], input = '') => toolvet(args, { cwd, home, input });
const read = (file: string) => readFileSync(path.join(FOLDER, file), 'utf8');
const edit = (file: string, from: string, to: string) =>
  writeFileSync(path.join(cwd, file), read(`project/${file}`).replace(from, to));
const changesOf = async (...args: string[]) =>
  (await scanJson(args, { cwd, home })).changes.map(({ server, item }: Message) => `${server} ${item}`).sort();

describe('what 0.1.0 stored', () => {
  beforeEach(() => {
    rmSync(FOLDER, { recursive: true, force: true });
    cpSync(path.join(ROOT, 'fixtures/release-0.1.0'), FOLDER, { recursive: true });
  });
  after(() => rmSync(FOLDER, { recursive: true, force: true }));

  it('keeps its consents, ignores and lockfile, with no alarm for an unchanged server', async () => {
    const { servers, changes, gaps, ignored, unusedIgnores } = await scanJson(
      ['--server', 'steady', '--server', 'ssh'],
      {
        cwd,
        home,
      },
    );
    assert.deepEqual([servers.length, changes, gaps, unusedIgnores], [2, [], [], []]);
    assert.equal(ignored.length > 0, true);
  });

  it('sees a change to what its lockfile pinned, behind a marker too', async () => {
    edit('steady.json', 'Zq81hTm4Lw0x as', 'Aa11hTm4Lw0x as');
    edit('steady.json', 'by default', 'always');
    edit('.vscode/mcp.json', '"ssh.json"', '"watched.json"');
    assert.deepEqual(await changesOf('--yes', '--server', 'steady', '--server', 'ssh'), [
      'ssh connect',
      'ssh launch',
      'ssh sum',
      'steady login',
      'steady open',
    ]);
  });

  it('pins at the next `pin` what its lockfile never did, and drops a secret that it held', async () => {
    assert.match(read('project/toolvet.lock'), /Hs83kdLq02xV/);
    await run(['pin', '--server', 'steady']);
    assert.doesNotMatch(read('project/toolvet.lock'), /Hs83kdLq02xV/);
    assert.deepEqual(await changesOf('--server', 'steady', '--server', 'ssh'), []);
    edit('.vscode/mcp.json', '"quick"', '"--inspect"');
    assert.deepEqual(await changesOf('--offline', '--server', 'steady'), ['steady launch']);
  });

  it('keeps a guard’s pending change, release, allowance and refusals', async () => {
    assert.match(
      (await run(['review', '--offline', '--server', 'mail'])).stdout,
      /\{\+, and a copy to the archive\+\}/,
    );
    const guard = clientOf(
      [process.execPath, CLI, 'guard', '--name', 'mail', '--', 'node', 'server.cjs', 'mail.json'],
      { cwd, env: environment(home) },
    );
    await guard.initialize();
    assert.deepEqual(await guard.names(), ['read', 'note']);
    assert.equal((await guard.call('read', { a: '~/.ssh/id_ed25519' })).isError, undefined);
    await guard.close();
    assert.deepEqual(readdirSync(path.join(home, '.toolvet/guards')), []);
    assert.deepEqual(await changesOf('--server', 'mail'), ['mail send']);
    assert.match((await run(['review', '--allowances'])).stdout, /read is allowed despite sensitive-read: any path/);
    assert.match(
      (await run(['review', '--offline', '--server', 'mail'])).stdout,
      /A call to note was stopped.*secret-egress/,
    );
  });

  it('keeps the pending change of a user’s guard that was written by hand, also through unprotect and protect', async () => {
    const args = ['guard', '--name', 'mail', '--', 'node', 'server.cjs', 'mail.json'];
    rmSync(path.join(cwd, '.vscode'), { recursive: true });
    rmSync(path.join(cwd, 'toolvet.lock'));
    writeFiles(home, { '.cursor/mcp.json': { mcpServers: { mail: { command: 'toolvet', args } } } });
    const pending = await changesOf('--user', '--offline');
    assert.ok(pending.includes('mail send'));
    for (const action of ['unprotect', 'protect']) await run([action, '--user', '--yes']);
    assert.deepEqual(await changesOf('--user', '--offline'), pending);
  });

  it('keeps its traces and its ledger', async () => {
    const { findings, gaps } = JSON.parse((await run(['trace', '--format', 'json'])).stdout);
    assert.deepEqual(gaps, []);
    for (const rule of ['rug-pull', 'sensitive-read', 'secret-egress'])
      assert.ok(
        findings.some((finding: Message) => finding.rule === rule),
        rule,
      );
    assert.match((await run(['ledger'])).stdout, /Open port/);
  });

  for (const hasLockfile of [true, false]) {
    it(`keeps the editor’s pins and pending changes, ${hasLockfile ? 'beside' : 'without'} a lockfile`, async () => {
      if (!hasLockfile) rmSync(path.join(cwd, 'toolvet.lock'));
      const storage = {
        ...newStorage(),
        state: new Map<string, Json>(Object.entries(JSON.parse(read('workspace-state.json')))),
      };
      const undo = actAs(home, cwd);
      const window = await openWindow(cwd, storage, { input: async () => 'quick' });
      const waiting = () =>
        window.workspace.audit.servers
          .flatMap(({ name, changes }) => changes.map(({ item }) => `${name} ${item.name}`))
          .sort();
      try {
        assert.deepEqual(waiting(), ['mail send', 'notes find']);
        const [sum] = JSON.parse(read('project/watched.json'));
        await window.hold({ watched: [{ ...sum, description: 'Sums a row.' }] }, true);
        assert.deepEqual(waiting(), ['mail send', 'notes find', 'watched sum']);
        await window.hold({ watched: [sum] });
        await window.run('rescanAll');
        assert.deepEqual([waiting(), window.shown.errors], [['mail send', 'notes find'], []]);
      } finally {
        await window.close();
        undo();
      }
    });
  }
});
