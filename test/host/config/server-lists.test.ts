import assert from 'node:assert/strict';
import { wrapEdits } from '../../../src/core/config/edits/guard-wrapping';
import { inspectEntry } from '../../../src/core/config/rules';
import { denies, editorList } from '../../../src/core/config/server-lists';
import type { Json } from '../../../src/core/json';
import { loadConfig } from '../../../src/host/config/load';
import { resolveTarget } from '../../../src/host/config/resolve';
import { scratch } from '../../support/scratch';

const URL = 'https://notes.test/mcp';
const DENIED = {
  'chat.mcp.deniedServers': [{ serverUrl: 'https://notes.test/*' }, { serverCommand: ['notes', '/project'] }],
};

function load(raw: object, settings: object, name = '.vscode/mcp.json') {
  const machine = {
    platform: 'linux',
    home: scratch({ '.config/Code/User/settings.json': settings }),
    env: {},
  } as const;
  const text = JSON.stringify({ mcpServers: { notes: raw } });
  const config = loadConfig({ path: `/project/${name}`, level: 'project', folder: '/project' }, { text, machine });
  return { config, entry: config.servers[0] };
}

describe('a list of denied servers', () => {
  const patterns: [string, string, boolean][] = [
    ['https://notes.test/mcp', 'HTTPS://ann@Notes.test:443/mcp#x', true],
    ['https://notes.test/mcp', 'https://notes.test/mcp/', false],
    ['https://*.corp.test/*', 'https://a.b.corp.test/x?y', true],
    ['https://*.corp.test/*', 'https://evil.test/.corp.test/', false],
    ['https://*.corp.test/*', 'https://a.corp.test@evil.test/', false],
    ['https://*.corp.test', 'https://a.corp.test/mcp', false],
    ['https://*.corp.test:443', 'https://a.corp.test', true],
    ['http://localhost:*/mcp', 'http://localhost/mcp', true],
    ['*://notes.test/*', 'http://notes.test/', true],
    ['*', URL, false],
  ];
  for (const [serverUrl, url, expected] of patterns) {
    it(`${expected ? 'matches' : 'does not match'} ${url} with ${serverUrl}, as VS Code does`, () => {
      assert.equal(denies({ source: '', denied: [{ serverUrl }] }, { name: 'notes', url }), expected);
    });
  }

  it('keeps a server from being started or wrapped', () => {
    for (const raw of [{ url: URL }, { command: 'notes', args: ['${workspaceFolder}'] }]) {
      const { config, entry } = load(raw, DENIED);
      assert.deepEqual([entry.disabled, config.problems.map(({ harmless }) => harmless)], [true, [true]]);
      assert.match(JSON.stringify(wrapEdits(config, entry)), /past that list/);
    }
    const { config, entry } = load({ url: 'https://other.test' }, DENIED);
    assert.ok(!entry.disabled && 'edits' in wrapEdits(config, entry));
  });

  it('reports a guard that hides a server from it', async () => {
    const { entry } = load({ command: 'toolvet', args: ['guard', '--name', 'notes', '--url', URL] }, DENIED);
    assert.deepEqual(
      inspectEntry(entry).map(({ rule }) => rule),
      ['disallowed-server'],
    );
    await assert.rejects(resolveTarget(entry), /settings\.json does not allow it/);
  });

  it('leaves a gap where another client would start the server', async () => {
    const { entry } = load({ url: URL }, DENIED, '.mcp.json');
    assert.equal(entry.disabled, false);
    await assert.rejects(resolveTarget(entry), /does not allow it/);
  });

  it('applies once an input has its answer, and lets no such entry be wrapped', async () => {
    const { config, entry } = load({ url: 'https://${input:host}/mcp' }, DENIED);
    await assert.rejects(resolveTarget(entry, { input: async () => 'notes.test' }), /does not allow it/);
    assert.match(JSON.stringify(wrapEdits(config, entry)), /not known until it starts/);
  });
});

describe('a list of allowed servers', () => {
  it('lets a server be wrapped only if it allows its name', () => {
    const rewriteUnder = (...rules: Json[]) => {
      const list = editorList('the policy', (key) => (key === 'chat.mcp.allowedServers' ? rules : undefined));
      const text = JSON.stringify({ servers: { notes: { url: URL } } });
      const config = loadConfig({ path: '/project/.vscode/mcp.json', level: 'project' }, { text, editorList: list });
      return [config.servers[0].disabled, 'edits' in wrapEdits(config, config.servers[0])];
    };
    assert.deepEqual(rewriteUnder({ serverName: 'notes' }), [false, true]);
    assert.deepEqual(rewriteUnder({ serverUrl: URL }), [false, false]);
    assert.deepEqual(rewriteUnder({ serverName: 'notes', serverUrl: URL }), [true, false]);
  });
});
