import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { isTracked } from '../../src/host/git';
import { scratch } from '../support/scratch';

describe('isTracked', () => {
  it('is true only of a file in a repository’s index', async () => {
    const folder = scratch({ 'a b/é.json': '{}', 'a b/*.json': '{}' });
    const tracked = () => Promise.all(['é.json', '*.json'].map((name) => isTracked(path.join(folder, 'a b', name))));
    assert.deepEqual(await tracked(), [false, false]);
    execFileSync('git', ['init', '-q'], { cwd: folder });
    execFileSync('git', ['add', 'a b/é.json'], { cwd: folder });
    assert.deepEqual(await tracked(), [true, false]);
  });
});
