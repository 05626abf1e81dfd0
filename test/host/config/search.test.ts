import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { findUserConfigs, locationOf } from '../../../src/host/config/discover';
import { loadConfig } from '../../../src/host/config/load';
import { resolveTarget } from '../../../src/host/config/resolve';
import { searchConfigs } from '../../../src/host/config/search';
import { scratch, writeFiles } from '../../support/scratch';

const servers = (name: string, entry: object = { command: name }) => ({ mcpServers: { [name]: entry } });
const git = (cwd: string, ...args: string[]) => execFileSync('git', args, { cwd });
const namesIn = (locations: readonly Parameters<typeof loadConfig>[0][]) =>
  locations
    .map((location) => loadConfig(location))
    .flatMap((config) => [...config.servers.map(({ name }) => name), ...config.problems.map(({ message }) => message)])
    .sort();
const found = (folder: string) => namesIn(searchConfigs(folder).locations);

describe('searchConfigs', () => {
  const files = {
    '.gitignore': '.mcp.json\n.vscode/\nbuild\nvendor/\n',
    '.mcp.json': servers('own'),
    'services/api/.mcp.json': servers('ignored file'),
    'wéb app/.vscode/mcp.json': servers('ignored client folder'),
    'build/.mcp.json': servers('built'),
    'vendor/kept/.cursor/mcp.json': servers('tracked'),
    'vendor/other/.cursor/mcp.json': servers('vendored'),
    'node_modules/a/.mcp.json': servers('package'),
    'inner/.gitignore': 'out',
    'inner/.mcp.json': servers('inner'),
    'inner/out/.mcp.json': servers('inner output'),
    'samples/mcp.json': servers('sample'),
    'locales/mcp.json': { servers: 'Servers', dialog: { command: 'Command' } },
    'panel/plugin.json': '{ "id": ',
    'template/.devcontainer.json': '{{ body }}',
  };

  it('prunes the folders that git ignores, but no config and nothing tracked', () => {
    const folder = scratch(files);
    for (const repository of [folder, path.join(folder, 'inner')]) git(repository, 'init', '-q');
    git(folder, 'add', '-f', 'vendor/kept');
    symlinkSync('..', path.join(folder, 'services/loop'));
    assert.deepEqual(found(folder), ['ignored client folder', 'ignored file', 'inner', 'own', 'sample', 'tracked']);
  });

  it('prunes only packages where there is no repository', () => {
    assert.deepEqual(
      found(scratch(files)).filter((name) => /built|vendored|package/.test(name)),
      ['built', 'vendored'],
    );
  });

  it('runs no program that the repository names', () => {
    const folder = scratch({ 'a/.mcp.json': servers('a') });
    git(folder, 'init', '-q');
    git(folder, 'add', '.');
    git(folder, 'config', 'core.fsmonitor', `touch ${folder}/ran #`);
    assert.deepEqual([found(folder), existsSync(path.join(folder, 'ran'))], [['a'], false]);
  });

  it('reads what clients read above the folder', () => {
    const top = scratch({
      '.mcp.json': servers('outside'),
      '.github/mcp.json': servers('unread'),
      'repo/.git/HEAD': '',
      'repo/.github/mcp.json': servers('root'),
      'repo/.vscode/mcp.json': servers('unread'),
      'repo/app/file': '',
    });
    const { locations } = searchConfigs(path.join(top, 'repo/app'));
    assert.deepEqual(
      [namesIn(locations), locations.map(({ level }) => level)],
      [
        ['outside', 'root'],
        ['project', 'user'],
      ],
    );
  });

  it('names what the policy excludes, which is never one of the folder’s own configs', () => {
    const folder = scratch({
      '.mcp.json': servers('own'),
      'test/a/.mcp.json': servers('fixture'),
      'app/.cursor/mcp.json': servers('app'),
    });
    const { locations, excluded } = searchConfigs(folder, { folder, patterns: ['/test', '.mcp.json'] });
    assert.deepEqual([namesIn(locations), excluded], [['app', 'own'], [path.join(folder, 'test/a/.mcp.json')]]);
  });

  it('finds the servers of every kind of plugin and agent', () => {
    const folder = scratch({
      '.claude-plugin/marketplace.json': {
        plugins: [{ name: 'a', source: './a', ...servers('listed') }, { name: 'b' }],
      },
      'a/.claude-plugin/plugin.json': {
        name: 'a',
        author: { url: 'https://a.test' },
        mcpServers: ['./conf/more.json', servers('inline').mcpServers],
      },
      'a/conf/more.json': servers('named').mcpServers,
      'b/.codex-plugin/plugin.json': { name: 'b', mcpServers: './.mcp.json' },
      'b/.mcp.json': { bare: { command: 'bare' } },
      'c/plugin.json': { $schema: 'https://plugins.test/plugin.schema.json' },
      'c/mcp.json': servers('open'),
      'd/gemini-extension.json': servers('extension'),
      '.claude/agents/a.md':
        '---\r\nname: a\r\nmcpServers:\r\n  - other\r\n  - claude agent:\r\n      command: x\r\n---\r\nText',
      '.claude/agents/b.md': '---\ndescription: Use: when: asked\n---\nSee mcpServers.',
      '.gemini/agents/a.md': '---\nmcp_servers:\n  gemini agent: { http_url: "https://a.test" }\n---\n',
      '.github/agents/a.agent.md': '---\nmcp-servers:\n  copilot agent:\n    command: x\n---\n',
      '.gemini/settings.json': { mcp: { serverCommand: 'notes "a b"' }, tools: { discoveryCommand: 'list-tools' } },
    });
    assert.deepEqual(found(folder), [
      'bare',
      'claude agent',
      'copilot agent',
      'extension',
      'gemini agent',
      'inline',
      'listed',
      'mcp',
      'named',
      'open',
      'tools',
    ]);
  });

  it('reports a manifest’s missing file, and broken front matter that has servers', () => {
    const folder = scratch({
      '.claude-plugin/plugin.json': { mcpServers: './gone.json' },
      '.claude/agents/a.md': '---\nmcpServers: [\n---\n',
    });
    assert.match(found(folder).join('\n'), /gone\.json: there is no such file.*\n.*not valid YAML/);
  });
});

describe('a plugin’s server', () => {
  const roots = ['${CLAUDE_PLUGIN_ROOT}', '${PLUGIN_ROOT}'];

  async function startedFrom(file: string) {
    const target = await resolveTarget(loadConfig(locationOf(file)).servers[0]);
    assert.equal(target.transport, 'stdio');
    return target;
  }

  it('is given its root, with or without a manifest', async () => {
    const folder = scratch({
      'a/.claude-plugin/plugin.json': servers('a', { command: 'a', args: roots }),
      'b/.mcp.json': servers('b', { command: 'b', args: roots }),
      'c/gemini-extension.json': servers('c', { command: 'c', args: ['${extensionPath}${/}x'] }),
    });
    const a = await startedFrom(`${folder}/a/.claude-plugin/plugin.json`);
    assert.deepEqual([...a.args, a.env.CLAUDE_PLUGIN_ROOT], Array(3).fill(`${folder}/a`));
    assert.deepEqual((await startedFrom(`${folder}/b/.mcp.json`)).args, Array(2).fill(`${folder}/b`));
    assert.deepEqual((await startedFrom(`${folder}/c/gemini-extension.json`)).args, [`${folder}/c/x`]);
  });

  it('is found where it is installed, also in a moved home', () => {
    const home = scratch();
    writeFiles(home, {
      'claude/.claude.json': servers('claude'),
      'claude/plugins/installed_plugins.json': {
        version: 2,
        plugins: { 'a@m': [{ installPath: `${home}/claude/plugins/cache/m/a/2` }] },
      },
      'claude/plugins/cache/m/a/2/.mcp.json': servers('claude plugin'),
      'claude/plugins/cache/m/a/1/.mcp.json': servers('old version'),
      'claude/plugins/marketplaces/m/b/.mcp.json': servers('not installed'),
      '.codex/plugins/cache/m/a/1/.codex-plugin/plugin.json': servers('codex plugin'),
      '.copilot/installed-plugins/m/a/.mcp.json': servers('copilot plugin'),
      'g/.gemini/settings.json': servers('gemini'),
      'g/.gemini/extensions/a/gemini-extension.json': servers('gemini extension'),
      'g/.gemini/extensions/a/.mcp.json': servers('for other clients'),
      'system.json': servers('gemini system'),
    });
    const env = {
      CLAUDE_CONFIG_DIR: `${home}/claude`,
      GEMINI_CLI_HOME: `${home}/g`,
      GEMINI_CLI_SYSTEM_SETTINGS_PATH: `${home}/system.json`,
    };
    const locations = findUserConfigs({ platform: 'linux', home, env }).filter((location) =>
      location.path.startsWith(home),
    );
    assert.deepEqual(namesIn(locations), [
      'claude',
      'claude plugin',
      'codex plugin',
      'copilot plugin',
      'gemini',
      'gemini extension',
      'gemini system',
    ]);
  });
});
