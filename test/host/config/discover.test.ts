import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { findConfigs, findUserConfigs, locationOf } from '../../../src/host/config/discover';
import { loadConfig } from '../../../src/host/config/load';
import type { Machine } from '../../../src/host/config/machine';
import { userConfigPaths } from '../../../src/host/config/user-paths';
import { scratch } from '../../support/scratch';

describe('config discovery', () => {
  it('finds the known files of a folder, and no others', () => {
    const known = [
      '.vscode/mcp.json',
      '.mcp.json',
      'café app.code-workspace',
      '.devcontainer/py/devcontainer.json',
      '.codex/config.toml',
    ];
    const folder = scratch(
      Object.fromEntries([...known, 'package.json', 'sub/mcp.json', '.cursor'].map((name) => [name, '{}'])),
    );
    assert.deepEqual(
      findConfigs(folder),
      known.map((name) => ({ path: path.join(folder, name), level: 'project', folder })),
    );
  });

  it('finds a user’s files, profiles included', () => {
    const names = [
      '.config/Code/User/mcp.json',
      '.config/Code/User/profiles/-1a/mcp.json',
      '.claude.json',
      'codex/config.toml',
    ];
    const home = scratch(Object.fromEntries(names.map((name) => [name, ''])));
    const found = findUserConfigs({ platform: 'linux', home, env: { CODEX_HOME: path.join(home, 'codex') } });
    assert.deepEqual(
      found.filter((file) => file.path.startsWith(home)),
      names.map((name) => ({ path: path.join(home, name), level: 'user' })),
    );
  });

  it('knows the places on Windows and macOS', () => {
    const pathsOn = (machine: Machine) => userConfigPaths(machine).map((known) => known.path);
    const windows = pathsOn({ platform: 'win32', home: 'C:\\Users\\me', env: { APPDATA: 'D:\\Roaming' } });
    for (const file of [
      'D:\\Roaming\\Code\\User\\mcp.json',
      'D:\\Roaming\\Zed\\settings.json',
      'C:\\Users\\me\\.cursor\\mcp.json',
    ]) {
      assert.ok(windows.includes(file), file);
    }
    const mac = pathsOn({ platform: 'darwin', home: '/Users/me', env: {} });
    assert.ok(mac.includes('/Users/me/Library/Application Support/Claude/claude_desktop_config.json'));
  });

  it('works out the project of a named file', () => {
    for (const name of ['.vscode/mcp.json', '.kiro/settings/mcp.json', 'mcp.json', 'other.json']) {
      assert.equal(locationOf(`/project/${name}`).folder, '/project');
    }
    assert.equal(locationOf('/project/sub/mcp.json', '/project').folder, '/project');
  });

  it('reports a file that cannot be read instead of passing over it', () => {
    const folder = scratch({ '.mcp.json': Buffer.from('\uFEFF{}', 'utf16le'), 'mcp.json/inside': '' });
    symlinkSync('absent', path.join(folder, 'opencode.json'));
    const problems = findConfigs(folder).flatMap((location) => loadConfig(location).problems);
    assert.deepEqual(
      problems.map(({ message }) => /not UTF-8|not a regular file|no such file/.exec(message)?.[0]),
      ['not UTF-8', 'not a regular file', 'no such file'],
    );
  });
});
