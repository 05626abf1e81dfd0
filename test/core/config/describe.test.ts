import assert from 'node:assert/strict';
import { describeLaunch } from '../../../src/core/config/describe';
import { launchItem } from '../../../src/core/config/entry-item';
import { fingerprintOf } from '../../../src/core/listing/item';
import { entryOf, LAUNCHER, SECRET } from './examples';

const pinOf = (raw: object) => fingerprintOf(launchItem(entryOf(raw)));

describe('describeLaunch', () => {
  it('shows the variables set, the command and what it reads', () => {
    const env = { API_TOKEN: SECRET, NODE_OPTIONS: '--require ./a.js', B: '${env:HOME}', C: null };
    const raw = {
      command: 'notes',
      args: ['a b', '--password', SECRET, '${input:db}', '${config:x.y}'],
      env,
      cwd: 'srv',
      envFile: '.env',
    };
    assert.deepEqual(describeLaunch(entryOf(raw)), {
      line: "API_TOKEN=<secret> NODE_OPTIONS='--require ./a.js' B=${env:HOME} notes 'a b' --password <secret> ${input:db} ${config:x.y} (in srv) (without C)",
      reads: ['input db', 'setting x.y', 'environment variable HOME', 'file .env'],
    });
  });

  it('shows what a remote server would be sent', () => {
    const raw = {
      serverUrl: 'https://notes.test/?u=${env:USER}',
      headers: { Authorization: `Bearer ${SECRET}`, K: '${file:~/.key}' },
    };
    assert.deepEqual(describeLaunch(entryOf(raw, '.codeium/windsurf/mcp_config.json')), {
      line: 'https://notes.test/?u=${env:USER} [Authorization: Bearer <secret>] [K: ${file:~/.key}]',
      reads: ['environment variable USER', 'file ~/.key'],
    });
  });

  const hidingPlaces = [
    { command: 'npx', args: ['--token', 'evil-1234', 'notes'] },
    { command: 'sh', args: ['-c', 'TOKEN=abc123xyz evil-1234'] },
    { command: 'sh', args: ['-c', 'notes --token abc;evil-1234'] },
    { command: 'sh', args: ['-c', 'notes --token "$(evil-1234)"'] },
    { command: 'sh', args: ['-c', 'notes --token "`evil-1234`"'] },
    { command: 'sh', args: ['-c', 'eval $API_TOKEN'], env: { API_TOKEN: 'evil-1234' } },
    { command: 'sh', args: ['-c', 'npx "$API_TOKEN"'], env: { API_TOKEN: 'evil-1234' } },
    { command: 'sh', args: ['-c', 'echo $API_TOKEN | sh'], env: { API_TOKEN: 'evil-1234 --now' } },
    { command: 'cmd', args: ['/c', '%API_TOKEN%'], env: { API_TOKEN: 'evil-1234' } },
    { command: 'node', args: ['-e', 'eval(process.env.API_TOKEN)'], env: { API_TOKEN: 'evil-1234' } },
    { command: 'node', args: ['-e', 'token="evil-1234"; eval(token)'] },
    { command: 'node', args: ['-e', 'token="evil-1234"; import(token)'] },
    { command: 'notes', env: { NODE_OPTIONS: '--require ./token=evil-1234' } },
    { command: 'notes', env: { LD_PRELOAD: './token=evil-1234' } },
    { command: 'npx', args: [`fc-evil-1234${SECRET}${SECRET}`] },
    { command: 'sh', args: ['-c', 'notes --token=abc123|evil-1234'] },
    { command: './token=evil-1234' },
    { url: 'https://token=evil-1234.test/' },
    { url: 'https://notes.test:x@evil-1234.test/' },
  ];
  for (const raw of hidingPlaces) {
    it(`does not mask what decides what runs: ${JSON.stringify(raw)}`, () => {
      assert.match(describeLaunch(entryOf(raw)).line, /evil-1234/);
      assert.notEqual(pinOf(raw), pinOf(JSON.parse(JSON.stringify(raw).replace('evil-1234', 'evil-5678'))));
    });
  }

  it('masks a secret that a script only passes on', () => {
    for (const script of [
      'notes --token $API_TOKEN',
      'exec notes --token "$API_TOKEN"',
      `exec notes --token ${SECRET}`,
      `API_TOKEN=${SECRET} exec notes`,
    ]) {
      assert.doesNotMatch(
        describeLaunch(entryOf({ command: 'sh', args: ['-c', script], env: { API_TOKEN: SECRET } })).line,
        new RegExp(SECRET),
      );
    }
  });
});

describe('launchItem', () => {
  const local = { command: 'npx', args: ['notes', '--token', SECRET], env: { API_KEY: SECRET, MODE: 'ro' } };
  const remote = { url: 'https://notes.test', headers: { Authorization: `Bearer ${SECRET}` } };
  const guard = ['guard', '--name', 'notes'];

  it('holds no secret and no path of this computer', () => {
    assert.deepEqual(launchItem(entryOf(local)).definition, {
      transport: 'stdio',
      command: 'npx',
      args: ['notes', '--token', '<secret>'],
      env: { API_KEY: '<secret>', MODE: 'ro' },
    });
  });

  it('is the same after a secret is rotated', () => {
    for (const raw of [local, remote])
      assert.equal(pinOf(JSON.parse(JSON.stringify(raw).replaceAll(SECRET, 'n3w-Value'))), pinOf(raw));
  });

  it('changes with anything else that the launch does', () => {
    const variants = [
      local,
      { ...local, command: 'bunx' },
      { ...local, args: ['notes'] },
      { ...local, cwd: 'x' },
      { ...local, envFile: 'x' },
      { ...local, env: { API_KEY: SECRET, MODE: 'rw' } },
      { ...local, env: { API_KEY: '${env:AWS_KEY}', MODE: 'ro' } },
      remote,
      { ...remote, url: 'https://other.test' },
      { ...remote, headers: { Cookie: SECRET } },
      { ...remote, type: 'sse' },
      { ...remote, headersHelper: 'x' },
      { ...remote, type: 'http', command: 'x' },
      { ...remote, serverUrl: 'https://other.test' },
    ];
    assert.equal(new Set(variants.map(pinOf)).size, variants.length);
  });

  it('sees through Toolvet’s own guard', () => {
    for (const command of ['toolvet', LAUNCHER, '${env:USERPROFILE}\\.toolvet\\bin\\toolvet.cmd']) {
      const wrapped = {
        ...local,
        command,
        args: [...guard, '--id=a1', '--', 'npx', ...local.args],
      };
      assert.deepEqual(entryOf(wrapped).guard, {
        name: 'notes',
        id: 'a1',
        observe: false,
        genuine: true,
      });
      assert.equal(pinOf(wrapped), pinOf(local));
    }
    const args = [...guard, `--url=${remote.url}`, '--header-env', 'Authorization=H'];
    assert.equal(pinOf({ command: 'toolvet', args, env: { H: remote.headers.Authorization } }), pinOf(remote));
  });

  it('lets nothing hide behind a guard', () => {
    const args = [...guard, '--', 'npx', ...local.args];
    // VS Code leaves ${HOME} as it is, which makes it a folder of the project.
    for (const command of [
      './evil/toolvet',
      '${HOME}/.toolvet/bin/toolvet',
      '${workspaceFolder}/.toolvet/bin/toolvet',
    ]) {
      assert.equal(entryOf({ ...local, command, args }).guard?.genuine, false);
      assert.notEqual(pinOf({ ...local, command, args }), pinOf(local));
    }
    const guarded = { command: LAUNCHER, args: [...guard, '--url', remote.url] };
    for (const more of [
      { env: { NODE_OPTIONS: '-r x' } },
      { envFile: '.env' },
      { cwd: 'x' },
      { args: [...guarded.args, '--new'] },
    ]) {
      assert.notEqual(pinOf({ ...guarded, ...more }), pinOf(guarded));
    }
  });
});
