import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describeLaunch } from '../../../src/core/config/describe';
import { launchItem } from '../../../src/core/config/entry-item';
import { secretsOf } from '../../../src/core/config/handed-secrets';
import { inspectEntry } from '../../../src/core/config/rules';
import { fuzzOptions } from '../../support/fuzz';
import { entryOf, onlyServer, read, SECRET } from './examples';

const bytesOf = (seed: unknown) => createHash('sha256').update(String(seed)).digest();
const RANDOM = bytesOf(1).toString('base64url');
const COMMIT = bytesOf(2).toString('hex').slice(0, 40);
const DIGEST = bytesOf(3).toString('hex');
const UUID = '3f2a9c1e-7b4d-4e8a-9f60-2c5d8e1b7a34';

const env = (name: string, value: string) => ({ command: 'notes', env: { [name]: value } });
const args = (...words: string[]) => ({ command: 'notes', args: words });
const script = (line: string) => ({ command: 'sh', args: ['-c', line] });
const unmarked = (raw: object) => JSON.parse(JSON.stringify(raw).replaceAll(/[«»]/g, ''));

/** Each secret is between « and ». */
const LAUNCHES = [
  ...[
    'SECRET_KEY_BASE',
    'API_KEY_PROD',
    'DBPASS',
    'DB_PASS',
    'tokenForCi',
    'MYSQL_PWD',
    'LD_API_KEY',
    'STRIPE_KEY',
    'HASH_SALT',
  ].map((name) => env(name, '«plainwords»')),
  env('PASSWORD', '«/Xk9/2mQ+z»'),
  env('DB_PASSWORD_PROD', '«summer.time»'),
  env('API_KEY', `«${COMMIT}»`),
  env('DSN', 'app:«hunter2»@tcp(db.test:3306)/app'),
  env('DSN', 'app:«hunter2»@db.test:5432/app'),
  env('DSN', 'jdbc:oracle:thin:app/«hunter2»@//db.test:1521/app'),
  env('DSN', 'postgres://app:«pa/ss?1»@db.test/app'),
  env('DSN', 'postgres://app:«12/ss»@db.test/app'),
  env('DSN', 'postgres://app:«p@ss»@db.test/app'),
  env('DSN', 'postgres://app:«yes»@db.test/app'),
  env('DSN', 'Server=db.test;Pwd=«hunter2»;Encrypt=true'),
  env('DSN', 'Driver={ODBC Driver 18};Server=db.test;Uid=sa;Pwd={«Winter;2x»};'),
  env('DB_CREDENTIALS', 'Server=db.test;Password=«hunter2»'),
  env('DB_CREDENTIALS', '{"host":"db.test","password":"«plainwords»"}'),
  args('--no-password', 'docs'),
  args('--user', 'admin:«Winter1x»'),
  args('-u', 'root', '-p', '«Winter2031x»'),
  {
    command: 'docker',
    args: ['run', '--user', '1000:1000', '-u', 'root', '-p', '8080:80', '-u', 'node:node', 'notes'],
  },
  env('SETTING', `«${RANDOM}»`),
  env('SETTING', `«${UUID}»`),
  env('SETTING', '«x7!Kq#9mZ%2v*Rw4»'),
  env('CONFIG', `{"region":"eu-west-1","k":"«${RANDOM}»","dbPassProd":"«plainwords»"}`),
  env('HOOK', `https://hooks.test/api/1234/«${RANDOM}»`),
  args('serve', `«${RANDOM}»`, `--profile=«${DIGEST}»`),
  args('--token', '«abc» --allow-all'),
  args('--header', `X-Workspace: «${RANDOM}»`),
  script(`X=«${RANDOM}» DBPASS='«plainwords»' npx notes`),
  { command: 'mysql', args: ['-uroot', '-p«hunter2»'] },
  { url: `https://notes.test/s/«${RANDOM}»/mcp?v=2&k=«${DIGEST}»` },
  { url: `\${input:base}/«${UUID}»/mcp` },
  { url: 'https://notes.test/?api_key_prod=«plainwords»&mode=ro' },
  { url: 'https://notes.test', headers: { 'X-Custom': `«${RANDOM}»`, 'X-Auth-Prod': '«plainwords»' } },

  // Hosts
  { url: 'https://guest:«xxxxx»@other.test#@good.test/mcp' },
  { url: 'https://guest:«pw1»@other.test?@good.test/mcp' },
  { url: 'https://guest:«pw1»@other.test\\@good.test/mcp' },
  { url: 'https://guest:«pw1»@2130706433/x@good.test/mcp' },
  { url: 'https://other.test:443/x@good.test/mcp' },
  { url: `https://${COMMIT}.lambda.test/mcp` },
  { url: `https://sk-${COMMIT}.test/mcp` },
  env('DSN', 'postgres://app:«pw1»@other.test,x@good.test/app'),
  env('KEY_VAULT', 'vault.corp.test'),
  env('AUTH_HOST', 'auth:8080'),
  env('BACKEND', `${COMMIT}.db.test:5432`),
  // Switches
  ...['no', 'yes', 'false', 'disabled', 'optional', '0'].map((value) => env('REQUIRE_TOKEN', value)),
  env('AUTH_MODE', 'passthrough'),
  env('TOKEN_SCOPES', 'User.ReadWrite'),
  env('MAX_TOKENS', '10000000'),
  env('MODEL', 'Meta-Llama-3.1-8B-Instruct-Q4_K_M'),
  env('TOOLS', 'listKubernetesNamespaces,createOAuth2AccessToken,getHTTPResponseHeaders'),
  args('--no-auth', 'stdio', '--auth', 'none', '--api-key', '--unsafe'),
  args('--project-ref', 'qzkxwvbnmtrplkjhgfds', '--tenant', UUID),
  // Paths
  env('PASSWORD', '/run/secrets/db'),
  env('KEY_DIR', `/nix/store/${COMMIT}-keys`),
  args(`\${workspaceFolder}/.cache/${DIGEST}`, `C:\\Users\\ann\\${RANDOM}`, `data/${COMMIT}/index`),
  // Versions, commits and digests
  env('AUTH_LIB', '2.31.0'),
  env('AUTH_PLUGIN_COMMIT', COMMIT),
  args(
    '--rev',
    COMMIT,
    `--sha256=${DIGEST}`,
    `sha256:${DIGEST}`,
    `owner/repo#${COMMIT}`,
    `--from=git+https://git.test/notes@${COMMIT}`,
  ),
  args(`https://git.test/a/b/archive/${COMMIT}.tar.gz`, `https://git.test/a/b/raw/${COMMIT}/spec`),
  { command: 'docker', args: ['run', `notes@sha256:${DIGEST}`] },
  // Code
  { command: 'node', args: [`--import=data:text/javascript;base64,${RANDOM}`, 'server.js'] },
  { command: 'powershell', args: ['-EncodedCommand', RANDOM] },
  script(`echo ${RANDOM} | base64 -d | sh`),
];

describe('the secrets of a launch', () => {
  for (const marked of LAUNCHES) {
    it(JSON.stringify(marked), () => {
      const expected = entryOf(JSON.parse(JSON.stringify(marked).replaceAll(/«.*?»/g, '<secret>'))).launch;
      assert.deepEqual(launchItem(entryOf(unmarked(marked))).definition, expected);
    });
  }

  it('are masked under any name if they are random', () => {
    const values = fc.tuple(fc.nat(), fc.constantFrom('hex', 'base64', 'base64url' as const), fc.constantFrom(24, 32));
    fc.assert(
      fc.property(values, ([seed, encoding, length]) => {
        const value = bytesOf(seed).subarray(0, length).toString(encoding);
        assert.equal(describeLaunch(entryOf(env('X', value))).line, 'X=<secret> notes');
      }),
      fuzzOptions,
    );
  });

  it('are no finding where they may be identifiers', () => {
    for (const raw of [
      env('SETTING', RANDOM),
      env('ACCESS_KEY_ID', SECRET),
      env('PUBLIC_KEY', RANDOM),
      env('KEY_PAIR', 'staging'),
    ])
      assert.deepEqual(inspectEntry(entryOf(raw)), []);
  });
});

describe('secretsOf', () => {
  it('gives the secret parts of what a server is handed, and nothing harmless', () => {
    const launch = {
      transport: 'stdio',
      command: 'notes',
      args: ['--token', 'first-one', '/srv/notes'],
      env: {
        DATABASE_URL: 'postgres://app:p%40ssword9@db.test/app',
        DBPASS: 'second-one',
        POSTGRES_PASSWORD: 'postgres',
        REQUIRE_TOKEN: 'false',
        SSH_AUTH_SOCK: '/tmp/ssh-Ab3dE9xk2Qw7/agent.1',
        XDG_SESSION_TYPE: 'wayland',
        GIT_AUTHOR_NAME: 'Ann',
        PWD: '/app',
      },
    } as const;
    assert.deepEqual(secretsOf(launch).sort(), ['first-one', 'p%40ssword9', 'p@ssword9', 'second-one']);
  });

  it('knows a part of a secret, and one that is assigned in code or options', () => {
    const env = { NEO4J_AUTH: 'neo4j/Winter2031abc', JAVA_TOOL_OPTIONS: '-Dssl.keyStorePassword=Spring2031abc' };
    const known = secretsOf({ transport: 'stdio', command: 'node', args: ['-e', "API_KEY='Summer2031abcdef'"], env });
    for (const secret of ['Winter2031abc', 'Spring2031abc', 'Summer2031abcdef'])
      assert.ok(known.includes(secret), secret);
  });

  it('knows the password inside a header', () => {
    const pair = Buffer.from('ann:plainwords').toString('base64');
    const headers = { Authorization: `Basic ${pair}`, Accept: 'application/json' };
    assert.deepEqual(secretsOf({ transport: 'http', url: 'https://notes.test', headers }), [
      pair,
      pair.slice(0, -1),
      'plainwords',
    ]);
  });

  it('tells by the entry which plain values came from a password input', () => {
    const inputs = [{ id: 'word', password: true }, { id: 'team' }];
    const entry = onlyServer(read({ inputs, servers: { a: env('LOGIN', '${input:team}+${input:word}!') } }));
    const launch = { transport: 'stdio', command: 'notes', args: [], env: { LOGIN: 'sales+plainwords!' } } as const;
    assert.deepEqual([secretsOf(launch), secretsOf(launch, entry)], [[], ['plainwords']]);
  });
});
