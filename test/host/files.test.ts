import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { LIMITS } from '../../src/core/limits';
import { PRIVATE, readStore, readText, updateStore } from '../../src/host/files';
import { ROOT } from '../support/cli';
import { scratch } from '../support/scratch';

/** A process that appends `rounds` numbers to the JSON list in `file`, and prints each once it is stored. */
function writer(file: string, first: number, rounds: number, padding = 0) {
  const script = `
    const { updateStore } = require('./src/host/files.ts');
    (async () => { for (let n = ${first}; n < ${first + rounds}; n++) {
      await updateStore(${JSON.stringify(file)}, 0o600, (text) => JSON.stringify([...JSON.parse(text ?? '[]'), n]) + ' '.repeat(${padding}));
      console.log(n);
    } })();`;
  return spawn(process.execPath, ['--require', 'tsx/cjs', '-e', script], {
    cwd: ROOT,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

describe('reading a file', () => {
  it('drops a BOM, and names the cause where it cannot read', () => {
    const folder = scratch({ bom: '\uFEFF{}', wide: Buffer.from('\uFEFF{}', 'utf16le'), huge: '' });
    truncateSync(path.join(folder, 'huge'), LIMITS.documentBytes + 1);
    assert.equal(readText(path.join(folder, 'bom')), '{}');
    assert.throws(() => readText(path.join(folder, 'wide')), /not UTF-8/);
    assert.throws(() => readText(path.join(folder, 'huge')), /limit of 32 MiB/);
    assert.throws(() => readText(folder), /not a regular file/);
  });

  it('takes only a missing store for a first use', () => {
    const folder = scratch();
    assert.equal(readStore(path.join(folder, 'none')), undefined);
    assert.throws(() => readStore(folder), /Cannot read/);
  });
});

describe('updating a store', () => {
  it('creates it for the user alone, and leaves nothing else behind', async () => {
    const file = path.join(scratch(), 'home', 'store');
    await updateStore(file, PRIVATE, () => 'text');
    assert.deepEqual([statSync(file).mode & 0o777, readdirSync(path.dirname(file))], [0o600, ['store']]);
  });

  it('does not write through a link', async () => {
    const folder = scratch({ victim: 'mine' });
    symlinkSync('victim', path.join(folder, 'store'));
    await updateStore(path.join(folder, 'store'), PRIVATE, () => 'theirs');
    assert.equal(readFileSync(path.join(folder, 'victim'), 'utf8'), 'mine');
  });

  it('loses no update among several writers', async () => {
    const file = path.join(scratch(), 'store');
    await Promise.all([0, 20, 40].map((first) => once(writer(file, first, 20), 'close')));
    assert.deepEqual(
      JSON.parse(readText(file)).sort((a: number, b: number) => a - b),
      [...Array(60).keys()],
    );
  });

  it('loses nothing when a writer is killed, and lets the next one in', async () => {
    const file = path.join(scratch(), 'store');
    const child = writer(file, 0, 100_000, 4_000_000);
    const [stored] = await once(child.stdout, 'data');
    while (!readdirSync(path.dirname(file)).some((name) => name.endsWith('.tmp')));
    child.kill('SIGKILL');
    await once(child, 'close');
    assert.ok(JSON.parse(readText(file)).includes(parseInt(stored)));
    await updateStore(file, PRIVATE, () => '[]');
    assert.equal(readText(file), '[]');
  });
});
