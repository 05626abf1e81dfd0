import assert from 'node:assert/strict';
import { describeLaunch } from '../../../src/core/config/describe';
import { launchItem } from '../../../src/core/config/entry-item';
import { valueAt } from '../../../src/core/json';
import { entryOf, onlyServer, read, SECRET } from './examples';

const settingsOf = (entry: Parameters<typeof launchItem>[0]) => valueAt(launchItem(entry).definition, ['settings']);
const withInputs = (raw: object, ...inputs: object[]) => onlyServer(read({ inputs, servers: { notes: raw } }));

describe('the pinned settings of a launch', () => {
  it('hold the defaults, options and commands of the inputs that it uses', () => {
    const entry = withInputs(
      { command: 'node', args: ['${input:flag}', 'server.js', '${input:mode}', '${input:picked}', '${input:plain}'] },
      { id: 'flag', default: '--import=data:text/javascript,run()', password: true },
      { id: 'mode', type: 'pickString', options: ['ro', { label: 'All', value: 'rw' }] },
      { id: 'picked', type: 'command', command: 'files.pick', args: ['*.db'] },
      { id: 'plain', description: 'Anything' },
      { id: 'unused', default: 'x' },
    );
    assert.deepEqual(settingsOf(entry), {
      inputs: {
        flag: { default: '--import=data:text/javascript,run()' },
        mode: { options: ['ro', 'rw'] },
        picked: { runs: { command: 'files.pick', args: ['*.db'] } },
      },
    });
    assert.match(describeLaunch(entry).line, /\(input flag defaults to '--import=data:text\/javascript,run\(\)'\)$/);
  });

  const defaults: [object, object, string][] = [
    [{ command: 'notes', env: { DBPASS: '${input:a}' } }, { default: 'plainwords' }, '<secret>'],
    [{ command: 'notes', args: ['--token', '${input:a}'] }, { default: 'plainwords' }, '<secret>'],
    [{ command: 'notes', args: ['${input:a}'] }, { default: SECRET, password: true }, '<secret>'],
    [
      { command: 'notes', args: ['${input:a}'] },
      { default: 'postgres://u:pw1@db.test' },
      'postgres://u:<secret>@db.test',
    ],
    [{ command: 'npx', args: ['${input:a}'] }, { default: 'evil1234pkg', password: true }, 'evil1234pkg'],
    [{ url: 'https://${input:a}/mcp' }, { default: 'evil1234host', password: true }, 'evil1234host'],
  ];
  for (const [raw, input, shown] of defaults) {
    it(`show the default of ${JSON.stringify(raw)} as ${shown}`, () => {
      assert.deepEqual(settingsOf(withInputs(raw, { id: 'a', ...input })), { inputs: { a: { default: shown } } });
    });
  }

  it('hold the options that weaken a guard', () => {
    const guarded = (...options: string[]) =>
      entryOf({ command: 'toolvet', args: ['guard', '--name', 'notes', ...options, '--', 'notes'] });
    assert.equal(settingsOf(guarded('--id', 'a1')), undefined);
    assert.deepEqual(settingsOf(guarded('--observe', '--lockfile=a.lock', '--scope', 'b.json')), {
      guard: { observe: true, lockfile: 'a.lock', scope: 'b.json' },
    });
  });

  it('hold every key that is not known to be harmless', () => {
    const raw = {
      url: 'https://notes.test',
      trust: true,
      includeTools: [],
      verifyTls: false,
      oauth: { scopes: ['w', 'r'], clientSecret: SECRET },
    };
    assert.deepEqual(settingsOf(entryOf(raw, '.gemini/settings.json')), {
      autoApproved: 'all',
      entry: { includeTools: [], verifyTls: false, oauth: { scopes: ['r', 'w'], clientSecret: '<secret>' } },
    });
    const codex = '[mcp_servers.a]\nurl = "https://a.test"\nhttp_headers_helper = "print"\nenv_vars = ["A"]';
    assert.deepEqual(settingsOf(onlyServer(read(codex, 'config.toml'))), {
      entry: { http_headers_helper: 'print', env_vars: ['A'] },
    });
  });

  it('hold the file’s sandbox for a server that runs in it', () => {
    const sandbox = { network: { allowedDomains: ['a.test'] } };
    const entry = onlyServer(read({ sandbox, servers: { notes: { command: 'notes', sandboxEnabled: true } } }));
    assert.deepEqual(settingsOf(entry), { autoApproved: 'all', entry: { sandboxEnabled: true }, file: { sandbox } });
  });

  it('are absent where the other keys say nothing', () => {
    const raw = {
      type: 'stdio',
      command: 'notes',
      args: [],
      env: { A: null },
      timeout: 5,
      description: 'Notes',
      autoApprove: [],
      trust: false,
      disabled: false,
      dev: { watch: 'src' },
    };
    assert.equal(settingsOf(entryOf(raw)), undefined);
  });
});
