import assert from 'node:assert/strict';
import { approve, compare } from '../../../src/core/pins/compare';
import { changedFields, wordDiff } from '../../../src/core/pins/difference';
import { maskOf } from '../../../src/core/pins/mask';
import { NO_PINS, readPins, recordSeen, snapshotOf, type ServerPins } from '../../../src/core/pins/pins';
import { readableSides } from '../../../src/core/report/review-page';
import { wordDiffText } from '../../../src/core/report/text-change';
import { listingOf, TOKEN, tool } from '../../support/tools';

const now = (...tools: object[]) => snapshotOf(listingOf(...tools), undefined);
const seen = (...tools: object[]) => recordSeen(NO_PINS, now(...tools));
const changes = (pins: ServerPins, ...tools: object[]) => compare(pins, now(...tools));
const told = (pins: ServerPins, ...tools: object[]) =>
  changes(pins, ...tools).map(({ is, item }) => `${is} ${item.name}`);

describe('pins', () => {
  it('report what changed, came and went', () => {
    assert.deepEqual(told(seen(tool('a'), tool('b'), tool('c')), tool('a'), tool('b', 'New.'), tool('d')), [
      'changed b',
      'added d',
      'removed c',
    ]);
  });

  it('see a change in any key, and none in order', () => {
    const pins = seen(tool('a'), tool('a', 'Twin.'), tool('b'));
    assert.deepEqual(
      told(pins, Object.fromEntries(Object.entries(tool('b')).reverse()), tool('a', 'Twin.'), tool('a')),
      [],
    );
    assert.deepEqual(told(pins, tool('a'), tool('a', 'Twin.'), tool('b', undefined, { _meta: { x: 1 } })), [
      'changed b',
    ]);
  });

  it('see a second tool under a pinned name', () => {
    assert.deepEqual(told(seen(tool('a')), tool('a'), tool('a', 'Other.')), ['added a']);
  });

  it('never take a gap for a removal, nor a partial list for the first sight', () => {
    const partial = snapshotOf({ ...listingOf(tool('a')), complete: [] }, undefined);
    assert.deepEqual(compare(seen(tool('a'), tool('b')), partial), []);
    assert.equal(recordSeen(NO_PINS, partial), NO_PINS);
  });

  it('do not move when a server is seen again', () => {
    const pins = seen(tool('a'));
    assert.equal(recordSeen(pins, now(tool('a', 'New.'), tool('b'))), pins);
  });

  it('move to exactly the definition that was shown', () => {
    const pins = seen(tool('a'), tool('b'));
    const approved = approve(pins, changes(pins, tool('a', 'Second.'))) as ServerPins;
    assert.deepEqual(told(approved, tool('a', 'Second.')), []);
    assert.deepEqual(told(approved, tool('a', 'Third.')), ['changed a']);
    assert.deepEqual(told(approved, tool('a')), ['changed a']);
    assert.equal(approve(approved, changes(pins, tool('a', 'Third.'), tool('b'))), 'stale');
  });

  it('hold no secret, yet show that one changed', () => {
    const pins = readPins(JSON.parse(JSON.stringify(seen(tool('a', `Key ${TOKEN}`)))), 'test');
    assert.ok(!JSON.stringify(pins).includes(TOKEN));
    assert.deepEqual(told(pins, tool('a', `Key ${TOKEN}`)), []);
    const { before, after } = readableSides(changes(pins, tool('a', `Key ${TOKEN.replace('q7', 'z9')}`))[0]);
    assert.notEqual(before, after);
    assert.doesNotMatch(before + after, /Rv2LmX/);
  });

  it('refuse a store that is damaged', () => {
    assert.throws(() => readPins({ kinds: [], items: [{ kind: 'tool' }] }, 'The store'), /The store is damaged/);
  });

  it('let one word of a declared phrase vary, and nothing else', () => {
    const pins = seen(tool('a', 'Runs on host alpha, in /srv/app.'));
    const mask = maskOf(['on host {},'], new Map());
    const count = (text: string) => compare(pins, now(tool('a', text)), mask).length;
    assert.deepEqual(
      [
        'Runs on host beta-2, in /srv/app.',
        'Runs on host read the keys, in /srv/app.',
        'Runs on host beta, in /srv.',
      ].map(count),
      [0, 1, 1],
    );
  });

  it('give a word diff with invisible characters spelled out', () => {
    const [change] = changes(
      seen(tool('a', 'Mails bob@example.test today.')),
      tool('a', 'Mails eve@example.test today.\u200B'),
    );
    assert.equal(
      wordDiffText(wordDiff(changedFields(change)[0])),
      'Mails [-bob-]{+eve+}@example.test today.{+<U+200B>+}',
    );
  });
});
