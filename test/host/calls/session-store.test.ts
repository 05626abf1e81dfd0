import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { appendFileSync, readdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import type { Lesson } from '../../../src/core/calls/session/memory';
import { SessionStore } from '../../../src/host/calls/session-store';
import { homePath } from '../../../src/host/home';
import { useScratchHome } from './home';

/** Remembers the hashes from `first` on, each enough by itself. */
function textOf(first: number, count = 1): Lesson {
  return {
    text: { source: 'file', places: [], marks: Array.from({ length: count }, (_, index) => 4 * (first + index) + 3) },
  };
}
const filesOf = () =>
  readdirSync(homePath('sessions'), { recursive: true, encoding: 'utf8' })
    .map((name) => homePath('sessions', name))
    .sort();

describe("a session's store", () => {
  useScratchHome();

  it('shows a lesson at once to others in the session, and to no other session or user', () => {
    const [writer, reader] = [new SessionStore('a'), new SessionStore('a')];
    assert.equal(reader.memory.readUntrusted, false);
    writer.learn({ untrusted: true });
    assert.deepEqual([reader.memory.readUntrusted, reader.memory.salt], [true, writer.memory.salt]);
    const other = new SessionStore('../b').memory;
    assert.ok(!other.readUntrusted && other.salt !== writer.memory.salt);
    if (process.platform !== 'win32') for (const file of filesOf()) assert.equal(statSync(file).mode & 0o077, 0);
  });

  it('loses nothing when processes begin and write it at once', async () => {
    const script = `
      const store = new (require(process.argv[1]).SessionStore)('a');
      for (let n = 0; n < 200; n++) {
        const mark = 4 * (1000 * process.argv[2] + n) + 3;
        store.learn({ text: { source: 'file', places: [], marks: Array(900).fill(mark) } });
      }
      console.log(store.memory.salt);`;
    const module = path.resolve(__dirname, '../../../src/host/calls/session-store.ts');
    const runs = await Promise.all(
      [1, 2, 3].map((n) => promisify(execFile)(process.execPath, ['-r', 'tsx/cjs', '-e', script, module, `${n}`])),
    );
    const { memory } = new SessionStore('a');
    assert.deepEqual([...new Set(runs.map(({ stdout }) => stdout.trim()))], [memory.salt]);
    assert.equal(filesOf().length, 3, 'the writers went on to a second log');
    for (let n = 0; n < 600; n++) assert.equal(memory.sourceOf([1000 * (1 + (n % 3)) + Math.floor(n / 3)]), 'file');
    assert.equal(memory.readUntrusted, false, 'no line was torn');
  });

  it('forgets the oldest text when it is full, and never what it has to ask about', () => {
    const [writer, idle] = [new SessionStore('a'), new SessionStore('a')];
    writer.learn({ injected: true, ...textOf(1) });
    assert.equal(idle.memory.sourceOf([1]), 'file');
    for (let n = 1; n <= 60; n++) writer.learn(textOf(n * 1e11, 8000));
    for (const { memory } of [writer, idle]) {
      assert.deepEqual([memory.sourceOf([1]), memory.sourceOf([60e11])], [undefined, 'file']);
      assert.ok(memory.readUntrusted && memory.isInjected);
    }
    assert.ok(filesOf().reduce((sum, file) => sum + statSync(file).size, 0) < 4.5 * 2 ** 20);
  });

  it('takes a torn line for untrusted content, and refuses a newer format', () => {
    new SessionStore('a').learn(textOf(1));
    appendFileSync(filesOf()[1], '{"untru');
    new SessionStore('a').learn(textOf(2));
    const { memory } = new SessionStore('a');
    assert.deepEqual([memory.readUntrusted, memory.sourceOf([2])], [true, 'file']);
    appendFileSync(filesOf()[1], '{"version":2}\n');
    assert.throws(() => new SessionStore('a').memory, /newer Toolvet/);
  });

  it('clears sessions that were idle for a week, and goes on if its own is gone', () => {
    const old = new SessionStore('old');
    old.learn({ untrusted: true });
    for (const file of filesOf()) utimesSync(file, 1, 1);
    new SessionStore('new').learn({ untrusted: true });
    assert.equal(filesOf().length, 2);
    rmSync(homePath('sessions'), { recursive: true });
    old.learn(textOf(1));
    assert.equal(new SessionStore('old').memory.sourceOf([1]), 'file');
  });
});
