import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { judgeCall } from '../../../src/core/calls/judge';
import { lookUpFor } from '../../../src/host/calls/look-up';
import { workplaceOf } from '../../../src/host/calls/workplace';
import { scratch, writeFiles } from '../../support/scratch';
import { useScratchHome } from './home';

describe("a call's surroundings", () => {
  const home = useScratchHome();

  it('agrees with git on what is ignored, and knows the remotes from a subfolder', () => {
    const files = ['a.log', 'keep.log', 'private/a.txt', 'src/a.js', 'src/local.json', 'src/b.log', 'mine.txt'];
    const cwd = scratch({
      ...Object.fromEntries(files.map((file) => [file, ''])),
      '.gitignore': '*.log\r\n!keep.log\r\n/private/\r\n',
      'src/.gitignore': 'local.json\n!b.log\n',
    });
    execFileSync('git', ['init', '-q'], { cwd });
    execFileSync('git', ['remote', 'add', 'origin', 'https://forge.test/Ann/App.git'], { cwd });
    writeFiles(cwd, { '.git/info/exclude': 'mine.txt' });
    const workplace = workplaceOf([path.join(cwd, 'src')]);
    assert.deepEqual([workplace.projects, workplace.repositories], [[cwd], ['ann/app']]);
    assert.deepEqual(
      files.filter((file) => workplace.isIgnored(path.join(cwd, file))),
      spawnSync('git', ['check-ignore', ...files], { cwd, encoding: 'utf8' })
        .stdout.trim()
        .split('\n'),
    );
  });

  it('takes neither the home folder nor a repository of dotfiles for a project', () => {
    writeFiles(home(), { '.git/config': '', 'app/a.js': '' });
    assert.deepEqual(workplaceOf([home(), path.dirname(home()), path.join(home(), 'app')]).projects, [
      path.join(home(), 'app'),
    ]);
  });

  it('follows a link to a file that is not there yet', () => {
    const cwd = scratch();
    writeFiles(home(), { '.config/autostart/old.desktop': '' });
    symlinkSync(path.join(home(), '.config/autostart'), path.join(cwd, 'docs'));
    symlinkSync(path.join(home(), '.zshrc'), path.join(cwd, 'notes.txt'));
    symlinkSync('loop', path.join(cwd, 'loop'));
    const rulesOn = (file: string) =>
      judgeCall('s', 'write_file', { path: file, content: 'x' }, { lookUp: lookUpFor({ cwd, args: [] }) }).map(
        ({ rule }) => rule,
      );
    assert.deepEqual(['docs/new/a.txt', 'notes.txt', 'loop', 'plain.txt'].map(rulesOn), [
      ['sensitive-write'],
      ['sensitive-write'],
      [],
      [],
    ]);
  });

  it('tells a key file from a log that holds a key', () => {
    const key = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });
    const cwd = scratch({ account: { type: 'service_account', private_key: key }, log: `12:00 loaded\n${key}` });
    assert.deepEqual(
      ['account', 'log'].map((file) => lookUpFor({ cwd, args: [] })(file)[0].isPrivateKey),
      [true, false],
    );
  });
});
