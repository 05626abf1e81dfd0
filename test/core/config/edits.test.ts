import assert from 'node:assert/strict';
import { applyEdits } from 'jsonc-parser';
import { unwrapEdits, wrapEdits, type Rewrite } from '../../../src/core/config/edits/guard-wrapping';
import { moveSecret } from '../../../src/core/config/edits/move-secret';
import type { ConfigFile } from '../../../src/core/config/entry';
import { launchItem } from '../../../src/core/config/entry-item';
import { readConfig } from '../../../src/core/config/read';
import { inspectEntry } from '../../../src/core/config/rules';
import { TOKEN } from '../../support/tools';
import { LAUNCHER, onlyServer, read, SECRET } from './examples';

function applied(file: ConfigFile, rewrite: Rewrite | undefined) {
  assert.ok(rewrite && 'edits' in rewrite, JSON.stringify(rewrite));
  return readConfig(applyEdits(file.text, [...rewrite.edits]), file.location, []);
}

const wrap = (file: ConfigFile, options = {}) => applied(file, wrapEdits(file, onlyServer(file), options));
const unwrap = (file: ConfigFile) => applied(file, unwrapEdits(file, onlyServer(file)));
const fileWith = (entry: string, name?: string) =>
  read(`{ "${name?.includes('opencode') ? 'mcp' : 'mcpServers'}": { "notes": ${entry} } }`, name);

describe('guard wrapping', () => {
  const entries: [string, string?][] = [
    ['{ "command": "npx", "args": ["-y", "notes"], "env": { "A": "${input:a}" } }'],
    [
      '{\r\n\t"command": "n\\u0070x", // one\r\n\t"args": [ // two\r\n\t\t"-y", /* three */\r\n\t\t"notes",\r\n\t],\r\n}',
    ],
    ['{\n  "command": "notes" // one\n}'],
    ['{\n  "command": "notes", // one\n  "env": {},\n}'],
    ['{"args":[],"command":"notes"}'],
    ['{ "command": "notes", "args": [\n // "--old"\n] }'],
    ['{ "command": "notes", "args": [/* one */] }'],
    ['{ "url": "https://notes.test" }'],
    [
      '{\n "type": "sse", // one\n "url": "https://notes.test",\n "headers": {\n  // two\n  "X-Key": "${input:k}", "x_key": "b"\n }\n}',
    ],
    [
      `{ "headers": { "Authorization": "Bearer ${SECRET}" }, "type": "http", "url": "https://notes.test/?token=${SECRET}", }`,
    ],
    ['{ "version": "1", "config": { "command": "notes" } }'],
    ['{ "transport": "http", "url": "https://notes.test", "headers": {} }', '.cursor/mcp.json'],
    ['{ "type": "streamable-http", "url": "https://notes.test" }', '.roo/mcp.json'],
    ['{ "serverUrl": "https://notes.test" }', '.codeium/windsurf/mcp_config.json'],
    ['{ "url": "https://notes.test" }', '.gemini/settings.json'],
    ['{ "httpUrl": "https://notes.test" }', '.gemini/settings.json'],
    ['{ "type": "local", "command": ["notes"] }', 'opencode.json'],
    ['{ "type": "remote", "url": "https://notes.test", "headers": { "A": "{env:A}" } }', 'opencode.json'],
  ];
  for (const [entry, name] of entries) {
    it(`wraps and exactly restores ${JSON.stringify(entry)}`, () => {
      const file = fileWith(entry, name);
      const wrapped = wrap(file, { id: 'a1' });
      assert.deepEqual(onlyServer(wrapped).guard, { name: 'notes', id: 'a1', observe: false, genuine: true });
      assert.deepEqual(onlyServer(wrapped).launch, onlyServer(file).launch);
      assert.deepEqual(launchItem(onlyServer(wrapped)), launchItem(onlyServer(file)));
      assert.deepEqual(wrapped.text.match(/one|two|three|old/g), file.text.match(/one|two|three|old/g));
      assert.equal(inspectEntry(onlyServer(wrapped)).length, inspectEntry(onlyServer(file)).length);
      assert.equal(unwrap(wrapped).text, file.text);
    });
  }

  it('moves headers into the environment', () => {
    const file = fileWith('{ "type": "sse", "url": "https://notes.test", "headers": { "X-Key": "${input:k}" } }');
    assert.deepEqual(onlyServer(wrap(file)).raw, {
      type: 'stdio',
      command: `${LAUNCHER}.cmd`,
      args: [
        'guard',
        '--name',
        'notes',
        '--url',
        'https://notes.test',
        '--sse',
        '--header-env',
        'X-Key=TOOLVET_HEADER_X_KEY',
      ],
      env: { TOOLVET_HEADER_X_KEY: '${input:k}' },
    });
  });

  it('names the home folder as the client and system do', () => {
    const file = fileWith('{ "command": "notes" }', '.roo/mcp.json');
    assert.equal(onlyServer(wrap(file)).raw.command, '${env:HOME}/.toolvet/bin/toolvet.cmd');
    assert.equal(
      onlyServer(wrap(file, { platform: 'win32' })).raw.command,
      '${env:USERPROFILE}/.toolvet/bin/toolvet.cmd',
    );
  });

  it('wraps all servers of a file in one edit', () => {
    const file = read({ servers: { a: { command: 'a' }, b: { url: 'https://b.test' } } });
    const edits = file.servers
      .map((entry) => wrapEdits(file, entry))
      .flatMap((rewrite) => ('edits' in rewrite ? rewrite.edits : []));
    assert.deepEqual(
      applied(file, { edits }).servers.map(({ guard }) => guard?.name),
      ['a', 'b'],
    );
  });

  it('removes a guard written by hand, and keeps its comments', () => {
    const local = unwrap(
      fileWith(
        '{ "command": "./x/toolvet", "args": ["guard", // why\n"--name", "n", "--observe", "--", "npx", "notes"] }',
      ),
    );
    assert.deepEqual(onlyServer(local).raw, { command: 'npx', args: ['notes'] });
    assert.match(local.text, /\/\/ why/);
    const remote = unwrap(
      fileWith('{ "args": ["guard", // why\n"--name=n", "--sse", "--url=https://n.test"], "command": "toolvet" }'),
    );
    assert.deepEqual(onlyServer(remote).raw, { url: 'https://n.test', type: 'sse' });
    assert.match(remote.text, /\/\/ why/);
  });

  it('does not remove a guard when a header would be lost', () => {
    const file = fileWith(
      '{ "command": "toolvet", "args": ["guard", "--name", "n", "--url", "https://n.test", "--header-env", "A=B"] }',
    );
    assert.ok('reason' in unwrapEdits(file, onlyServer(file)));
  });

  it('names the key that keeps it from removing a guard', () => {
    const file = fileWith(
      '{ "command": "toolvet", "args": ["guard", "--name", "n", "--url", "https://n.test"], "env": { "HTTPS_PROXY": "http://p.test" } }',
    );
    assert.deepEqual(unwrapEdits(file, onlyServer(file)), {
      reason: 'A remote entry has no place for "env.HTTPS_PROXY".',
      instead: 'Take that out of the entry, and remove the guard again.',
    });
  });

  const refusals: [ConfigFile, RegExp, object?][] = [
    [fileWith('{ "url": "https://notes.test", "oauth": { "enterpriseManaged": true } }'), /account/],
    [fileWith('{ "url": "unix:///run/notes.sock" }'), /socket/],
    [fileWith('{ "url": "https://notes.test", "env": {} }'), /both a URL and "env"/],
    [fileWith('{ "url": "https://notes.test", "headers": { "${env:KEY}": "a" } }'), /as it is written/],
    [fileWith('{ "transport": { "url": "https://notes.test" } }'), /cannot safely rewrite/],
    [fileWith('{ "command": "notes", "sandboxEnabled": true }'), /sandbox/],
    [fileWith('{ "command": "node", "dev": { "debug": { "type": "node" } } }'), /debug/],
    [fileWith('{ "command": "npx notes" }'), /holds its arguments/],
    [fileWith('{ "command": "notes" }', '.mcp.json'), /path of this computer/],
    [fileWith('{ "command": "notes" }', 'claude_desktop_config.json'), /path of this computer/],
    [read({ servers: { '${command:run}': { command: 'notes' } } }), /as it is written/],
    [fileWith('{ "command": "toolvet", "args": ["guard", "--name", "n", "--", "notes"] }'), /already/],
  ];
  for (const [file, reason, options] of refusals) {
    it(`says why it cannot wrap ${JSON.stringify(file.text)}`, () => {
      const rewrite = wrapEdits(file, onlyServer(file), options);
      assert.ok('reason' in rewrite);
      assert.match(rewrite.reason, reason);
    });
  }
});

describe('moveSecret', () => {
  const fixOf = (file: ConfigFile) => moveSecret(file, onlyServer(file), inspectEntry(onlyServer(file))[0]!);

  it('replaces only the secret, declares a password input, and is no change of launch', () => {
    const file = read(
      `{\n  // mine\n  "servers": { "My notes": { "url": "https://n.test", "headers": { "Authorization": "Bearer ${SECRET}" } } }\n}`,
    );
    const fixed = applied(file, fixOf(file));
    assert.equal(
      fixed.text,
      `{
  // mine
  "inputs": [
    { "type": "promptString", "id": "my-notes-authorization", "description": "authorization for my-notes", "password": true }
  ],
  "servers": { "My notes": { "url": "https://n.test", "headers": { "Authorization": "Bearer \${input:my-notes-authorization}" } } }
}`,
    );
    assert.deepEqual(inspectEntry(onlyServer(fixed)), []);
    assert.deepEqual(launchItem(onlyServer(fixed)), launchItem(onlyServer(file)));
  });

  const input = (id: string) =>
    `{ "type": "promptString", "id": "a-${id}", "description": "${id} for a", "password": true }`;
  const servers = `"servers": { "a": { "command": "a", "env": { "TOKEN": "${SECRET}" } } }`;
  for (const inputs of [`[]`, `[\r\n\t]`, `[${input('x')}]`, `[\r\n\t\t${input('x')}\r\n\t]`]) {
    it(`gives each input a line of its own in ${JSON.stringify(inputs)}`, () => {
      const file = read(`{\r\n\t"inputs": ${inputs},\r\n\t${servers}\r\n}`);
      const fix = fixOf(file);
      const lines = [input('token'), ...(inputs.includes('x') ? [input('x')] : [])];
      assert.equal(
        applied(file, fix).text.split(',\r\n\t"servers"')[0],
        `{\r\n\t"inputs": [\r\n\t\t${lines.join(',\r\n\t\t')}\r\n\t]`,
      );
      assert.deepEqual(fix?.input, { id: 'a-token', value: SECRET });
    });
  }

  const places = [
    { command: 'a', env: { API_KEY: SECRET, DATABASE_URL: `postgres://app:${SECRET}@db.test/app`, CONFIG: TOKEN } },
    { command: 'a', args: ['--token', SECRET, `--api-key=${SECRET}`, TOKEN, `app:${SECRET}@tcp(db.test)/app`] },
    { command: 'docker', args: ['run', '-e', `DBPASS=${SECRET}`, 'a:1.0.0'] },
    {
      url: `https://a.test/?token=${SECRET}&api_key=${SECRET}`,
      headers: { Authorization: `Bearer ${SECRET}`, 'X-Id': TOKEN },
    },
  ];
  for (const name of [
    '.vscode/mcp.json',
    '.mcp.json',
    '.cursor/mcp.json',
    '.gemini/settings.json',
    'opencode.json',
    'mcp_config.json',
  ]) {
    it(`moves every secret of ${name} and leaves the pin as it was`, () => {
      const withDefault = name === '.mcp.json' ? [{ command: 'a', env: { API_KEY: `\${API_KEY:-${SECRET}}` } }] : [];
      for (const raw of [...places, ...withDefault]) {
        let file = fileWith(JSON.stringify(raw), name);
        const pinned = launchItem(onlyServer(file));
        while (inspectEntry(onlyServer(file)).length > 0) file = applied(file, fixOf(file));
        assert.ok(!file.text.includes(SECRET) && !file.text.includes(TOKEN), file.text);
        assert.deepEqual(launchItem(onlyServer(file)), pinned);
      }
    });
  }

  it('adds to the inputs of a workspace file under a free id', () => {
    const mcp = { inputs: [{ id: 'a-password' }], servers: { a: { command: 'a', env: { PASSWORD: 83917462 } } } };
    const file = read({ settings: { mcp } }, 'a.code-workspace');
    const { raw, inputs } = onlyServer(applied(file, fixOf(file)));
    assert.deepEqual(
      [raw.env, inputs.map(({ id }) => id)],
      [{ PASSWORD: '${input:a-password-2}' }, ['a-password-2', 'a-password']],
    );
  });

  it('uses an environment variable where the client has no inputs, and offers nothing where it has neither', () => {
    const entry = `{ "command": "a", "env": { "API_KEY": "${SECRET}" } }`;
    const file = fileWith(entry, '.cursor/mcp.json');
    assert.deepEqual(onlyServer(applied(file, fixOf(file))).raw.env, { API_KEY: '${env:API_KEY}' });
    assert.equal(fixOf(fileWith(entry, 'claude_desktop_config.json')), undefined);
  });
});
