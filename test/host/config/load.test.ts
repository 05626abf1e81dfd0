import assert from 'node:assert/strict';
import path from 'node:path';
import { describeLaunch } from '../../../src/core/config/describe';
import { launchItem } from '../../../src/core/config/entry-item';
import { inspectEntry } from '../../../src/core/config/rules';
import { valueAt } from '../../../src/core/json';
import { locationOf } from '../../../src/host/config/discover';
import { loadConfig } from '../../../src/host/config/load';
import { resolveTarget } from '../../../src/host/config/resolve';
import { launchGrant } from '../../../src/host/consent';
import { onlyServer, SECRET } from '../../core/config/examples';
import { scratch, writeFiles } from '../../support/scratch';

const PRELOAD = '--import=data:text/javascript,run';

function entryIn(folder: string, raw: object, name = '.vscode/mcp.json') {
  const text = JSON.stringify({ mcpServers: { a: raw } });
  return onlyServer(loadConfig(locationOf(path.join(folder, name)), { text }));
}

describe('loadConfig', () => {
  const ways: [object, string, string?][] = [
    [{ command: 'node', envFile: '${workspaceFolder}/.env' }, '.env'],
    [{ command: 'node', args: ['--env-file=.env', 'server.js'], cwd: 'srv' }, 'srv/.env'],
    [{ command: 'toolvet', args: ['guard', '--name', 'a', '--url', 'https://a.test'], envFile: '.env' }, '.env'],
    [{ command: 'node' }, '.gemini/.env', '.gemini/settings.json'],
  ];
  for (const [raw, envFile, name] of ways) {
    it(`pins, shows and asks again for the code that ${envFile} loads into ${JSON.stringify(raw)}`, () => {
      const folder = scratch();
      const missing = entryIn(folder, raw, name);
      const ordinary = `API_KEY=${SECRET}\nLD_SDK_KEY=${SECRET}\nENV=production\n`;
      writeFiles(folder, { [envFile]: ordinary });
      const plain = entryIn(folder, raw, name);
      assert.deepEqual([launchItem(plain), launchGrant(plain)], [launchItem(missing), launchGrant(missing)]);

      writeFiles(folder, {
        [envFile]: Buffer.from(`# caf\xe9\r\n${ordinary}export NODE_OPTIONS="${PRELOAD}"`, 'latin1'),
      });
      const loading = entryIn(folder, raw, name);
      assert.deepEqual(valueAt(launchItem(loading).definition, ['settings']), { envFile: { NODE_OPTIONS: PRELOAD } });
      assert.notEqual(launchGrant(loading), launchGrant(plain));
      assert.ok(describeLaunch(loading).line.startsWith(`NODE_OPTIONS=${PRELOAD} `));
      assert.deepEqual(
        inspectEntry(loading).map(({ rule, severity }) => [rule, severity]),
        [['dangerous-launch', 'high']],
      );
    });
  }

  it('starts nothing whose env file gained such a variable after it was read', async () => {
    const folder = scratch({ '.env': '' });
    const entry = entryIn(folder, { command: 'node', envFile: '.env' });
    writeFiles(folder, { '.env': `NODE_OPTIONS=${PRELOAD}` });
    await assert.rejects(resolveTarget(entry), /sets NODE_OPTIONS/);
  });

  it('keeps a consent that 0.1.0 stored', () => {
    const text = JSON.stringify({
      inputs: [
        { id: 'p', type: 'command', command: 'pick' },
        { id: 'q', default: 'x' },
      ],
      servers: { a: { command: 'node', args: ['${input:q}'], envFile: '.env' } },
    });
    const entry = onlyServer(
      loadConfig({ path: '/project/.vscode/mcp.json', level: 'project', folder: '/project' }, { text }),
    );
    assert.equal(launchGrant(entry), 'sha256:1a9fe251e9fe6fcb4b2e8874f1bf25674793308d0e976309789ef2417ce23f63');
  });

  it('names the variables that are not set', () => {
    const entry = entryIn(scratch(), { command: 'n', args: ['${NOWHERE}', '${ELSEWHERE:-x}', '${PATH}'] }, '.mcp.json');
    assert.deepEqual(entry.unsetVariables, ['NOWHERE']);
    assert.equal(describeLaunch(entry).reads[0], 'environment variable NOWHERE (not set)');
  });

  it('starts nothing for a project that is gone, and calls that no gap', () => {
    const here = scratch();
    const projects = {
      [here]: { mcpServers: { a: { command: 'a' } } },
      [`${here}/gone`]: { mcpServers: { b: { command: 'b' }, c: {} } },
    };
    const { servers, problems } = loadConfig(
      { path: '/home/me/.claude.json', level: 'user' },
      { text: JSON.stringify({ projects }) },
    );
    assert.deepEqual([servers.map(({ disabled }) => disabled), problems], [[false, true], []]);
  });
});
