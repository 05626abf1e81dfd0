import assert from 'node:assert/strict';
import path from 'node:path';
import type { ServerEntry } from '../../../src/core/config/entry';
import { readConfig } from '../../../src/core/config/read';
import { GapError } from '../../../src/core/listing/gap';
import { findConfigs } from '../../../src/host/config/discover';
import { loadConfig } from '../../../src/host/config/load';
import { resolveTarget, type ResolveContext } from '../../../src/host/config/resolve';
import { workingFolderOf } from '../../../src/host/config/working-folder';
import { reasonFor } from '../../../src/host/listing/reason';
import { entryOf, LAUNCHER, onlyServer, read, SECRET } from '../../core/config/examples';
import { scratch } from '../../support/scratch';

const env = { PATH: '/bin', A: 'a', LOOP: '${env:A}', API_TOKEN: SECRET, TOOLVET_JIRA_TOKEN: 'ours' };
const machine = { platform: 'linux', home: '/home/me', env } as const;

async function started(entry: ServerEntry, context: ResolveContext = {}) {
  const target = await resolveTarget(entry, { machine, ...context });
  assert.equal(target.transport, 'stdio');
  return target;
}

const refusal = (message: RegExp) => (error: unknown) => error instanceof GapError && message.test(error.message);

describe('resolveTarget', () => {
  const args = ['${env:A}', '${A}', '$A', '{env:A}', '${NONE:-d}', '${NONE}', '${env:NONE}'];
  const syntaxes: [string, Record<number, string>][] = [
    ['.vscode/mcp.json', { 0: 'a', 6: '' }],
    ['.mcp.json', { 1: 'a', 4: 'd' }],
    ['.gemini/settings.json', { 1: 'a', 2: 'a', 4: 'd' }],
    ['opencode.json', { 3: 'a' }],
    ['claude_desktop_config.json', {}],
  ];
  for (const [name, changed] of syntaxes) {
    it(`substitutes only the variables of ${name}`, async () => {
      assert.deepEqual((await started(entryOf({ command: 'n', args }, name))).args, Object.assign([...args], changed));
    });
  }

  it('fills in the editor’s variables, once', async () => {
    const words = [
      '${workspaceFolder}${/}x',
      '${workspaceFolderBasename}',
      '${userHome}',
      '~/x',
      'a~',
      '${config:k}',
      '${env:LOOP}',
    ];
    const target = await started(entryOf({ command: '~/n', args: words, cwd: 'srv' }), {
      config: (key) => `~/$&${key}`,
    });
    assert.deepEqual(target.args, ['/project/x', 'project', '/home/me', '/home/me/x', 'a~', '~/$&k', '${env:A}']);
    assert.deepEqual([target.command, target.cwd], ['/home/me/n', '/project/srv']);
  });

  it('starts the servers of a workspace file at home, and knows its folders', async () => {
    const servers = {
      a: { command: 'n', args: ['${workspaceFolder}', '${workspaceFolder:api}', '${workspaceFolder:Docs}'] },
    };
    const folders = [{ path: 'web' }, { path: '../api' }, { name: 'Docs', path: '/d' }];
    const target = await started(onlyServer(read({ folders, settings: { mcp: { servers } } }, 'a.code-workspace')));
    assert.deepEqual([target.cwd, target.args], ['/home/me', ['/project/web', '/api', '/d']]);
  });

  it('layers the environment, envFile and env', async () => {
    const raw = {
      command: 'n',
      envFile: '${workspaceFolder}/.env',
      env: { PATH: '/more', A: null, C: 3, LOOP: null, API_TOKEN: null },
    };
    const folder = scratch({
      '.vscode/mcp.json': { servers: { a: raw } },
      '.env': '\uFEFFDB_PASSWORD="pass word"\r\n# note\r\nC=file\r\n',
    });
    const target = await started(onlyServer(loadConfig(findConfigs(folder)[0]!)));
    assert.deepEqual(
      [target.env, target.secrets],
      [{ PATH: '/bin:/more', DB_PASSWORD: 'pass word', C: '3' }, ['pass word']],
    );
  });

  const inherited: [string, string[]][] = [
    ['.github/mcp.json', ['PATH', 'A', 'LOOP', 'API_TOKEN']],
    ['.gemini/settings.json', ['GEMINI_CLI', 'PATH', 'A', 'LOOP']],
    ['claude_desktop_config.json', ['PATH']],
  ];
  for (const [name, variables] of inherited) {
    it(`passes on only what the client of ${name} does`, async () => {
      assert.deepEqual(Object.keys((await started(entryOf({ command: 'n' }, name))).env), variables);
    });
  }

  it('starts a user’s server where its client does', () => {
    const folderOf = (file: string, cwd?: string) => {
      const text = JSON.stringify({ mcpServers: { a: { command: 'n', cwd } } });
      const entry = onlyServer(loadConfig({ path: `/home/me/${file}`, level: 'user', folder: '/project' }, { text }));
      return workingFolderOf(entry, machine);
    };
    assert.deepEqual(
      ['.copilot/mcp-config.json', '.gemini/settings.json', 'User/mcp.json'].map((file) => folderOf(file)),
      ['/project', '/project', '/home/me'],
    );
    assert.deepEqual(
      [folderOf('User/mcp.json', '${env:A}'), folderOf('User/mcp.json', '${input:a}')],
      ['/home/me/a', undefined],
    );
  });

  it('contacts the URL of a Gemini entry that has a command too, by Streamable HTTP', async () => {
    const entry = entryOf({ command: 'n', url: 'https://a.test' }, '.gemini/settings.json');
    assert.equal((await resolveTarget(entry, { machine })).transport, 'http');
  });

  it('says which variables are not set, if the server then fails', async () => {
    const target = await started(entryOf({ command: 'n', args: ['${env:NONE}', '${env:A}'] }));
    assert.equal(
      reasonFor(target, 'It exited.'),
      'It exited. The entry uses the environment variable NONE, which is not set.',
    );
  });

  it('keeps Toolvet’s own variables from every server', async () => {
    const target = await started(entryOf({ command: 'n', args: ['${env:TOOLVET_JIRA_TOKEN}'] }));
    assert.doesNotMatch(JSON.stringify(target), /ours/);
    const codex = onlyServer(
      read('[mcp_servers.a]\nurl = "https://a.test"\nbearer_token_env_var = "TOOLVET_JIRA_TOKEN"', 'config.toml'),
    );
    await assert.rejects(resolveTarget(codex, { machine }), refusal(/needs the environment variable/));
  });

  it('follows Windows in paths and in the case of names', async () => {
    const raw = {
      command: 'n',
      args: ['~\\x', '${env:appdata}${/}', '${env:toolvet_x}'],
      cwd: '..\\b',
      env: { PATH: 'D:\\more' },
    };
    const location = { path: 'C:\\a\\.vscode\\mcp.json', level: 'project', folder: 'C:\\a' } as const;
    const windows = {
      platform: 'win32',
      home: 'C:\\me',
      env: { Path: 'C:\\bin', APPDATA: 'C:\\r', Toolvet_X: 'ours' },
    } as const;
    const target = await started(onlyServer(readConfig(JSON.stringify({ mcpServers: { a: raw } }), location, [])), {
      machine: windows,
    });
    assert.deepEqual([target.args, target.cwd], [['C:\\me\\x', 'C:\\r\\', ''], 'C:\\b']);
    assert.deepEqual(target.env, { PATH: 'C:\\bin;D:\\more', APPDATA: 'C:\\r' });
  });

  it('asks for each input once, through a guard too, and lists the secrets', async () => {
    const args = ['guard', '--name', 'a', '--url', 'https://a.test/${input:k}', '--header-env', 'K=TOOLVET_HEADER_K'];
    const entry = entryOf({ command: LAUNCHER, args, env: { TOOLVET_HEADER_K: '${input:k} ${env:API_TOKEN}' } });
    const asked: string[] = [];
    const target = await resolveTarget(entry, { machine, input: async ({ id }) => (asked.push(id), 'answer') });
    assert.deepEqual(target, {
      transport: 'http',
      url: 'https://a.test/answer',
      headers: { K: `answer ${SECRET}` },
      secrets: ['answer', SECRET],
    });
    assert.deepEqual(asked, ['k']);
  });

  it('reads Codex’s headers from the variables that it names', async () => {
    const text =
      '[mcp_servers.a]\nurl = "https://a.test"\nbearer_token_env_var = "API_TOKEN"\nhttp_headers = { B = "${A}" }\nenv_http_headers = { C = "A" }';
    const target = await resolveTarget(onlyServer(read(text, 'config.toml')), { machine });
    assert.deepEqual('headers' in target && target.headers, { B: '${A}', C: 'a', Authorization: `Bearer ${SECRET}` });
  });

  it('reads a file variable beside the config', async () => {
    const folder = scratch({
      'opencode.json': { mcp: { a: { command: ['n', '{file:key.txt}'] } } },
      'key.txt': `${SECRET}\n`,
    });
    const target = await started(
      onlyServer(loadConfig({ path: path.join(folder, 'opencode.json'), level: 'project' })),
    );
    assert.deepEqual([target.args, target.secrets], [[SECRET], [SECRET]]);
  });

  const refusals: [object, RegExp][] = [
    [{ command: 'n', args: ['${input:missing}'] }, /input "missing" has no value/],
    [{ command: 'n', args: ['${input:runs}'] }, /runs an editor command/],
    [{ command: 'n', args: ['${command:pick}'] }, /no value for \$\{command:pick\}/],
    [{ command: 'n', args: ['${config:k}'] }, /no value for \$\{config:k\}/],
    [{ url: '${env:NONE}/mcp' }, /variable NONE, which is not set/],
    [{ command: 'n', envFile: 'absent.env' }, /absent\.env: there is no such file/],
    [{ url: 'https://a.test', headersHelper: 'print-headers' }, /headersHelper/],
  ];
  for (const [raw, message] of refusals) {
    it(`says what is missing for ${JSON.stringify(raw)}`, async () => {
      const entry = onlyServer(read({ servers: { a: raw }, inputs: [{ id: 'runs', type: 'command', command: 'x' }] }));
      await assert.rejects(
        resolveTarget(entry, { machine, input: async ({ id }) => (id === 'runs' ? 'x' : undefined) }),
        refusal(message),
      );
    });
  }
});
