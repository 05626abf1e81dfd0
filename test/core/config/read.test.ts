import assert from 'node:assert/strict';
import { looksLikeConfig } from '../../../src/core/config/read';
import { LIMITS } from '../../../src/core/limits';
import { entryOf, onlyServer, read, textAt } from './examples';

const notes = { command: 'notes', args: ['--ro'] };
const local = { transport: 'stdio', ...notes, env: {} };
const url = 'https://notes.test/mcp';

describe('readConfig', () => {
  const shapes: [string, string, unknown][] = [
    ['.vscode/mcp.json', 'vscode', { servers: { notes } }],
    ['.vscode/mcp.json', 'vscode', { mcpServers: { notes } }],
    ['.vscode/mcp.json', 'vscode', { servers: { notes: { version: '1', config: notes } } }],
    ['mcp.json', 'vscode', { servers: { notes } }],
    ['mcp.json', 'unknown', { mcpServers: { notes } }],
    ['.mcp.json', 'claude-code', { notes }],
    ['app.code-workspace', 'vscode', { folders: [], settings: { mcp: { servers: { notes } } } }],
    ['Code/User/settings.json', 'vscode', { 'editor.tabSize': 2, 'mcp.servers': { notes } }],
    ['.devcontainer/devcontainer.json', 'vscode', { customizations: { vscode: { mcp: { servers: { notes } } } } }],
    ['.claude.json', 'claude-code', { projects: { '/a': { mcpServers: { notes } }, '/b': { mcpServers: {} } } }],
    ['.kiro/settings/mcp.json', 'kiro', { mcpServers: {}, powers: { mcpServers: { notes } } }],
    ['.zed/settings.json', 'zed', { context_servers: { notes: { command: { path: 'notes', args: ['--ro'] } } } }],
    [
      'opencode.json',
      'opencode',
      { mcp: { notes: { type: 'local', command: ['notes', '--ro'] }, off: { enabled: false } } },
    ],
    [
      'opencode.json',
      'opencode',
      { mcp: { timeout: { startup: 5 }, servers: { notes: { command: ['notes', '--ro'] } } } },
    ],
    ['.gemini/settings.json', 'gemini', { mcp: { allowed: ['notes'] }, mcpServers: { notes } }],
    ['.codex/config.toml', 'codex', 'model = "m"\n[mcp_servers.notes]\ncommand = "notes"\nargs = ["--ro"]\n'],
  ];
  for (const [name, client, content] of shapes) {
    it(`reads ${name}: ${JSON.stringify(content).slice(0, 40)}`, () => {
      assert.equal(onlyServer(read(content, name)).client, client);
      for (const file of [read(content, name), read(content, 'copy.txt')]) {
        const server = onlyServer(file);
        assert.deepEqual([server.name, server.launch], ['notes', local]);
        assert.match(textAt(file, server.nameSpan), /^"?notes"?$/);
        assert.ok(looksLikeConfig(file.root));
      }
    });
  }

  const transports: [object, string, string?][] = [
    [{ url }, 'http'],
    [{ url, type: 'sse' }, 'sse'],
    [{ url, type: 'streamableHttp' }, 'http'],
    [{ url, transport: 'sse' }, 'sse'],
    [{ transport: { type: 'sse', url } }, 'sse'],
    [{ serverUrl: url }, 'http'],
    [{ url }, 'sse', '.gemini/settings.json'],
    [{ httpUrl: url }, 'http', '.gemini/settings.json'],
    [{ url, type: 'http', command: 'notes' }, 'http'],
  ];
  for (const [raw, transport, name] of transports) {
    it(`takes ${JSON.stringify(raw)} as ${transport}`, () => {
      assert.deepEqual(entryOf(raw, name).launch, { transport, url, headers: {} });
    });
  }

  it('takes the command of an entry that has a URL too, where VS Code does', () => {
    assert.equal(entryOf({ ...notes, url, type: 'sse' }).launch.transport, 'stdio');
    assert.equal(entryOf({ ...notes, url, type: 'sse' }, '.cursor/mcp.json').launch.transport, 'sse');
  });

  it('knows a Gemini file by its other settings', () => {
    assert.equal(
      onlyServer(read({ context: {}, mcpServers: { notes: { url } } }, 'copy.json')).launch.transport,
      'sse',
    );
  });

  it('reads a file with a BOM, CRLF, comments and trailing commas like a clean one', () => {
    const file = read(
      '\uFEFF// é\r\n{ "servers": { /* "old": {}, */\r\n "notes": { "command": "notes", "args": ["--ro",], },\r\n},}',
    );
    assert.deepEqual(onlyServer(file).launch, local);
    assert.equal(textAt(file, onlyServer(file).nameSpan), '"notes"');
  });

  it('turns numbers into text and keeps null as unset', () => {
    assert.deepEqual(entryOf({ command: 'n', args: [8], env: { A: 1, B: null } }).launch, {
      transport: 'stdio',
      command: 'n',
      args: ['8'],
      env: { A: '1', B: null },
    });
  });

  it('lets the last of two equal keys win, and points at the first', () => {
    const file = read('{ "servers": { "a": { "command": "one" }, "a": { "command": "two" } }, "x": 1, "x": 2 }');
    assert.deepEqual(
      file.servers.map(({ raw, nameSpan }) => [raw.command, nameSpan.start]),
      [['two', 42]],
    );
    assert.deepEqual(
      file.problems.map(({ span, harmless }) => [span.start, harmless]),
      [[15, true]],
    );
  });

  it('treats __proto__ as any other key', () => {
    const server = onlyServer(
      read('{ "servers": { "__proto__": { "command": "n", "env": { "__proto__": "x" } } } } //'),
    );
    assert.equal(server.name, '__proto__');
    assert.deepEqual(server.launch.transport === 'stdio' && Object.entries(server.launch.env), [['__proto__', 'x']]);
    assert.equal(read('{ "servers": { "a": { "__proto__": { "command": "n" } } } }').servers.length, 0);
  });

  it('gives equal keys of different maps different names and ids', () => {
    const map = { mcpServers: { notes } };
    const { servers } = read({ ...map, projects: { '/a': map, '/b': map } }, '.claude.json');
    assert.deepEqual(
      servers.map(({ name, file }) => [name, file.folder]),
      [
        ['notes', '/project'],
        ['notes (/a)', '/a'],
        ['notes (/b)', '/b'],
      ],
    );
    assert.equal(new Set(servers.map(({ id }) => id)).size, 3);
  });

  it('finds an entry that stands beside the map, or is named like one', () => {
    assert.equal(onlyServer(read({ mcpServers: {}, notes }, '.mcp.json')).name, 'notes');
    assert.equal(onlyServer(read({ servers: notes }, '.mcp.json')).name, 'servers');
    assert.equal(onlyServer(read({ context: notes }, 'copy.json')).name, 'context');
  });

  it('does not let a stray launch key hide a map’s servers', () => {
    for (const stray of [{ url: 'x' }, { command: 'x' }, { command: ['x'] }, { transport: { url } }]) {
      assert.ok(read({ servers: { ...stray, notes } }).servers.some(({ name }) => name === 'notes'));
    }
  });

  it('reads switches and approvals', () => {
    const offIn = (name: string) =>
      [{ disabled: true }, { enabled: false }].map((key) => entryOf({ ...notes, ...key }, name).disabled);
    assert.deepEqual(offIn('opencode.json'), [true, true]);
    assert.deepEqual(offIn('.roo/mcp.json'), [true, false]);
    for (const name of ['.vscode/mcp.json', '.mcp.json', '.cursor/mcp.json', '.gemini/settings.json'])
      assert.deepEqual(offIn(name), [false, false], name);
    assert.deepEqual(entryOf({ ...notes, autoApprove: ['a'], alwaysAllow: ['b'] }).autoApproved, ['a', 'b']);
    assert.equal(entryOf({ ...notes, trust: true }).autoApproved, 'all');
    const tools = {
      'mcp:notes:a': { default: 'allow' },
      'mcp:notes:b': { default: 'deny' },
      'mcp:other:c': { default: 'allow' },
    };
    assert.deepEqual(
      onlyServer(read({ context_servers: { notes }, agent: { tool_permissions: { tools } } }, '.zed/settings.json'))
        .autoApproved,
      ['a'],
    );
  });

  const empty: [string, string][] = [
    ['.vscode/mcp.json', '{ "servers": {}, "inputs": [] }'],
    ['.vscode/mcp.json', '{}'],
    ['.vscode/mcp.json', '\uFEFF// nothing yet\n'],
    ['.zed/settings.json', '{ "tab_size": 4, "terminal": { "command": "fish" } }'],
    ['.devcontainer.json', '{ "image": "x" }'],
    ['.codex/config.toml', 'model = "m"'],
  ];
  for (const [name, text] of empty) {
    it(`finds ${name} empty: ${JSON.stringify(text)}`, () => {
      const { servers, problems } = read(text, name);
      assert.deepEqual([servers, problems], [[], []]);
    });
  }

  it('says so when a file holds nothing at all', () => {
    assert.deepEqual(
      read('\n').problems.map(({ message, harmless }) => [message, harmless]),
      [['The file is empty.', true]],
    );
  });

  const broken: [string, RegExp, string, string?][] = [
    ['{ "servers": {\n"a": { "command": "x" }\n"b": {} } }', /^Line 3: a comma is missing/, '"b"'],
    ['{ "servers": { "a": { "command": "C:\\Users" } } }', /backslash/, '"C:\\Users"'],
    ['{ “servers”: {} }', /straight double quotes/, '“servers”'],
    ['{ "servers": {', /closing \}/, ''],
    ['/* { "servers": {} }', /never closed/, '/* { "servers": {} }'],
    ['```json\n{}\n```', /Markdown fence/, '```json'],
    ['{\u00A0"servers": {} }', /no-break space/, '\u00A0'],
    ['{ "servers": { "a": { "command": "x", "args": 1, "disabled": true } } }', /a list/, '1'],
    ['/ oops', /not JSON/, '/'],
    ['[]', /no MCP config/, '[]'],
    ['{ "server": { "a": { "command": "x" } } }', /no MCP config/, '"server"'],
    ['{ "servers": [] }', /must be an object/, '"servers"'],
    ['{ "servers": { "a": "npx x" } }', /must be an object/, '"a"'],
    ['{ "servers": { "a": { "comand": "x" } } }', /no command and no URL/, '"a"'],
    ['{ "servers": { "a": { "command": "x", "args": "-y z" } } }', /a list as "args"/, '"-y z"'],
    ['{ "servers": { "a": { "command": "x", "env": { "A": [1] } } } }', /text as "env.A"/, '[1]'],
    ['{ "servers": { "a": { "command": "x", "config": { "url": "y" } } } }', /second launch/, '{ "url": "y" }'],
    ['{ "context_servers": { "a": { "settings": {} } } }', /extension/, '"a"', '.zed/settings.json'],
    ['[mcp_servers.a]\ncommand = npx', /^Line 2: this is not valid TOML/, 'n', '.codex/config.toml'],
  ];
  for (const [text, message, cause, name] of broken) {
    it(`names the cause in ${JSON.stringify(text)}`, () => {
      const file = read(text, name);
      assert.deepEqual(
        file.problems.map(({ span, harmless }) => [textAt(file, span), harmless]),
        [[cause, undefined]],
      );
      assert.match(file.problems[0]!.message, message);
    });
  }

  it('keeps the other servers when one entry is not understood', () => {
    const { servers, problems } = read({ servers: { bad: {}, notes } });
    assert.deepEqual([servers.map(({ name }) => name), problems.map(({ server }) => server)], [['notes'], ['bad']]);
  });

  it('reads up to each limit and refuses past it', () => {
    const nested = (levels: number) => `{"servers":{},"x":${'['.repeat(levels - 1)}${']'.repeat(levels - 1)}}`;
    const sized = (bytes: number) => '{"servers":{}}'.padEnd(bytes);
    const dotted = (levels: number) => `${'a.'.repeat(levels - 1)}a = 1`;
    const servers = (count: number) => ({
      servers: Object.fromEntries(Array.from({ length: count }, (_, index) => [index, notes])),
    });
    const words = (count: number) => ({ servers: { a: { command: 'sh', args: ['-c', ';'.repeat(count - 5)] } } });
    const cases: [(size: number) => unknown, number, string?][] = [
      [nested, LIMITS.nesting],
      [sized, LIMITS.documentBytes],
      [dotted, LIMITS.nesting, 'config.toml'],
      [servers, 10_000],
      [words, 250_000],
    ];
    for (const [make, limit, name] of cases) {
      assert.deepEqual(read(make(limit), name).problems, []);
      assert.match(read(make(limit + 1), name).problems[0]!.message, /the limit of/);
    }
  });

  it('does not take a saved listing for a config', () => {
    const tool = { name: 'open', inputSchema: { properties: { url: { type: 'string' } } }, _meta: { url } };
    for (const root of [
      { tools: [tool] },
      { result: { tools: [] } },
      [tool],
      tool,
      { tools: [], server: notes },
      { name: 'x' },
    ]) {
      assert.equal(looksLikeConfig(root), false);
    }
  });
});

describe('locate', () => {
  it('allows for JSON escapes', () => {
    const file = read('{ "servers": { "a\\u0041": { "command": "\\"\\u00e9\\\\ 😀 here" } } }');
    assert.equal(textAt(file, file.locate(['servers', 'aA', 'command'], { span: { start: 7, end: 11 } })), 'here');
    assert.equal(textAt(file, file.locate(['servers', 'aA'], { inKey: true, span: { start: 1, end: 2 } })), '\\u0041');
    assert.equal(textAt(file, file.locate(['servers', 'aA', 'absent'])), '"a\\u0041"');
  });

  it('finds values in TOML', () => {
    const text = `note = """\n[mcp_servers."a.b"]\\""" """""\nat = 2027-01-02 10:00:00 # x\n[[list]]\nb = '''it's'''\n
      [mcp_servers."a.b"]\r\ncommand = 'C:\\x'\r\nargs = [ # why\n "a\\"b", 'c', ]\nenv = { K = "v" }\n[mcp_servers . c]\nurl = "u"`;
    const file = read(text, 'config.toml');
    const at = (path: (string | number)[], part = {}) =>
      textAt(file, file.locate(['mcp_servers', 'a.b', ...path], part));
    assert.deepEqual(
      file.servers.map(({ nameSpan }) => textAt(file, nameSpan)),
      ['"a.b"', 'c'],
    );
    assert.deepEqual([at(['args', 1]), at(['env', 'K']), at(['env', 'K'], { inKey: true })], ["'c'", '"v"', 'K']);
    assert.deepEqual(
      [at(['command'], { span: { start: 3, end: 4 } }), at(['args', 0], { span: { start: 2, end: 3 } })],
      ['x', 'b'],
    );
  });
});
