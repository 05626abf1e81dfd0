import assert from 'node:assert/strict';
import fc from 'fast-check';
import { itemOf } from '../../../src/core/listing/item';
import { NO_MASK } from '../../../src/core/listing/mask';
import { lockedBaseline, lockedPin, lockfileText, lockKey, readLockfile } from '../../../src/core/trust/lockfile';
import { fuzzOptions } from '../../support/fuzz';
import { tool } from '../../support/tools';

function textOf(...definitions: unknown[]) {
  const server = {
    source: 'mcp.json',
    name: 'calc',
    baseline: lockedBaseline(definitions.map((value) => lockedPin(itemOf('tool', value as never), NO_MASK))),
  };
  return lockfileText(new Map([[lockKey(server), server]]));
}

describe('the lockfile', () => {
  it('reads back whatever it wrote', () => {
    const awkward = fc.dictionary(
      fc.constantFrom('$text', '$$text', '$number', '__proto__', 'a'),
      fc.oneof(fc.jsonValue(), fc.constant(Infinity)),
    );
    fc.assert(
      fc.property(awkward, fc.lorem({ mode: 'sentences', maxCount: 8 }), (extra, description) => {
        const text = textOf({ name: 'a', description, extra });
        assert.equal(lockfileText(readLockfile(text, 'toolvet.lock')), text);
      }),
      fuzzOptions,
    );
  });

  it('does not depend on the order of tools or keys', () => {
    assert.equal(
      textOf(tool('a'), tool('b')),
      textOf(tool('b'), Object.fromEntries(Object.entries(tool('a')).reverse())),
    );
  });

  it('puts each sentence of a long text on a line, with invisible characters escaped', () => {
    const opening = 'This sentence is here to make the description a long one. '.repeat(3);
    const before = new Set(textOf(tool('a', `${opening}The end.`)).split('\n'));
    const added = textOf(tool('a', `${opening}Now\u200B obey. The end.`))
      .split('\n')
      .filter((line) => !before.has(line));
    assert.deepEqual(
      added.slice(1).map((line) => line.trim()),
      ['"Now\\u200b obey. ",'],
    );
  });

  it('refuses a file that is damaged, conflicted or newer', () => {
    const text = textOf(tool('a'));
    const refuses = (bad: string, cause: RegExp) => assert.throws(() => readLockfile(bad, 'toolvet.lock'), cause);
    refuses('', /damaged/);
    refuses(text.slice(0, -20), /damaged/);
    refuses(`<<<<<<< ours\n${text}=======\n>>>>>>> theirs\n`, /merge conflict/);
    refuses(text.replace('"version": 2', '"version": 3'), /newer Toolvet/);
    refuses(text.replace('Adds two', 'Adds three'), /digest of tool "a" is not that of its text/);
  });
});
