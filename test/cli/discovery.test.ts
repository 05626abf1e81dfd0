import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { SECRET } from '../core/config/examples';
import { scanJson, toolvet } from '../support/cli';
import { scratch, writeFiles } from '../support/scratch';
import { scriptedServer, tool } from '../support/servers';
import { POISON } from '../support/tools';

const poisoned = () => ({ mcpServers: { notes: scriptedServer({ tools: [tool('note', POISON)] }).entry } });
const blocked = ({ servers }: { servers: { source: string; verdict: string }[] }) =>
  servers.flatMap(({ source, verdict }) => (verdict === 'block' ? source : [])).sort();

describe('toolvet scan of a folder', () => {
  it('checks the servers below it and above it, in agents, and in installed plugins', async () => {
    const top = scratch({
      '.mcp.json': poisoned(),
      'app/services/api/.mcp.json': poisoned(),
      'app/.claude/agents/helper.md': `---\nmcpServers: ${JSON.stringify([poisoned().mcpServers])}\n---\n`,
    });
    const home = scratch({ '.claude/plugins/cache/m/a/1/.claude-plugin/plugin.json': poisoned() });
    assert.deepEqual(blocked(await scanJson(['--yes', '--user'], { cwd: path.join(top, 'app'), home })), [
      '../.mcp.json',
      '.claude/agents/helper.md',
      'services/api/.mcp.json',
      '~/.claude/plugins/cache/m/a/1/.claude-plugin/plugin.json',
    ]);
  });

  it('shows no secret of an entry beside a finding, in any format', async () => {
    const servers = {
      a: { url: `http://notes.test/${SECRET}x1/mcp` },
      b: { command: 'sh', args: ['-c', 'DBPASS=plainwords npx notes'] },
    };
    const cwd = scratch({ '.vscode/mcp.json': { servers } });
    for (const format of ['text', 'json', 'sarif', 'html']) {
      const { stdout } = await toolvet(['scan', '--offline', '--fail-on=low', '--format', format], { cwd });
      assert.match(stdout, /notes\.test/);
      assert.doesNotMatch(stdout, new RegExp(`${SECRET}|plainwords`));
    }
  });

  it('says what the policy excludes', async () => {
    const cwd = scratch({ 'toolvet.json': { exclude: ['fixtures'] }, 'fixtures/a/.mcp.json': poisoned() });
    for (const format of ['text', 'json', 'sarif', 'html']) {
      const { code, stdout } = await toolvet(['scan', '--yes', '--format', format], { cwd });
      assert.deepEqual([code, stdout.includes('fixtures/a/.mcp.json')], [0, true], format);
    }
  });

  it('checks a config above the repository, and neither pins it nor wants it pinned', async () => {
    const clean = () => ({ mcpServers: { notes: scriptedServer({ tools: [tool('note')] }).entry } });
    const cwd = path.join(scratch({ '.mcp.json': clean(), 'app/.git/HEAD': '', 'app/.mcp.json': clean() }), 'app');
    await toolvet(['pin', '--yes'], { cwd });
    const { code, servers } = await scanJson(['--yes'], { cwd });
    assert.deepEqual([code, servers.length], [0, 2]);
    assert.deepEqual(readFileSync(path.join(cwd, 'toolvet.lock'), 'utf8').match(/[^"]*\.mcp\.json/g), ['.mcp.json']);
  });

  it('finds a change to the code that an env file loads, and none where the file is missing', async () => {
    const servers = { notes: { ...scriptedServer({ tools: [tool('note')] }).entry, envFile: '.env' } };
    const cwd = scratch({ '.vscode/mcp.json': { servers }, '.env': 'PYTHONPATH=src' });
    await toolvet(['pin', '--yes'], { cwd });
    const rules = async () =>
      (await scanJson(['--offline'], { cwd })).findings.map(({ rule }: { rule: string }) => rule);
    writeFiles(cwd, { '.env': 'RUBYLIB=lib' });
    assert.deepEqual(await rules(), ['launch-changed']);
    rmSync(path.join(cwd, '.env'));
    assert.deepEqual(await rules(), []);
  });

  it('has a gap for a listing of unknown shape, and names any other file that it passes over', async () => {
    const cwd = scratch({
      'a.json': { tools: [tool('a')] },
      'b.json': { data: { items: [tool('b')] } },
      'c.json': { strict: true },
    });
    const { code, stdout, stderr } = await toolvet(['scan', '.', '--format=json'], { cwd });
    assert.deepEqual([code, JSON.parse(stdout).gaps.map(({ source }: { source: string }) => source)], [2, ['b.json']]);
    assert.match(stderr, /c\.json: It was passed over/);
  });
});
