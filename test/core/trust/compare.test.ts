import assert from 'node:assert/strict';
import { ERAS, itemOf, type Listing } from '../../../src/core/listing/item';
import { maskOf, NO_MASK } from '../../../src/core/listing/mask';
import { readableSides } from '../../../src/core/report/review-page';
import { wordDiffText } from '../../../src/core/report/text-change';
import { approvedBaseline } from '../../../src/core/trust/approve';
import { NO_BASELINE, type Baseline } from '../../../src/core/trust/baseline';
import { compare } from '../../../src/core/trust/compare';
import { changedFields, wordDiff } from '../../../src/core/trust/difference';
import { observe } from '../../../src/core/trust/observe';
import { pending } from '../../../src/core/trust/pending';
import { emptyRecord, type TrustRecord } from '../../../src/core/trust/record';
import { readRecordText, recordText } from '../../../src/core/trust/record-text';
import { observationOf } from '../../../src/core/trust/sighting';
import { listingOf, TOKEN, tool } from '../../support/tools';

const context = { mask: NO_MASK };
const observed = (listing: Listing, record = emptyRecord('id', { name: 'calc', folder: '' })) =>
  readRecordText(
    recordText(observe(record, observationOf(listing, 'scan', '2027-01-02', context), context)),
    'test',
  ) as TrustRecord;
const seen = (...tools: object[]) => observed(listingOf(...tools)).baseline;
const changes = (pins: Baseline, ...tools: object[]) => compare(pins, listingOf(...tools), context);
const told = (pins: Baseline, ...tools: object[]) =>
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

  it('see no change in the order of a set, and one in the order of anything else', () => {
    const schema = (required: string[], order: number[]) =>
      tool('a', 'Adds.', {
        inputSchema: { required, properties: { default: { enum: required, default: { enum: order } } } },
      });
    assert.deepEqual(told(seen(schema(['x', 'y'], [1, 2])), schema(['y', 'x'], [1, 2])), []);
    assert.deepEqual(told(seen(schema(['x', 'y'], [1, 2])), schema(['x', 'y'], [2, 1])), ['changed a']);
  });

  it('take the first listing in another era as seen, and a later change there as one', () => {
    const inBoth = (modern: string): Listing => ({
      ...listingOf(),
      eras: ERAS,
      items: [
        { ...itemOf('tool', tool('a')), era: 'legacy' },
        { ...itemOf('tool', tool('a', modern)), era: 'modern' },
      ],
    });
    const record = observed(inBoth('Sums.'), observed({ ...listingOf(tool('a')), eras: ['legacy'] }));
    assert.deepEqual(pending(record, context), []);
    const [change, ...others] = pending(observed(inBoth('Other.'), record), context);
    assert.deepEqual([change.is, change.before?.era, others], ['changed', 'modern', []]);
    const refusedIt = observed({ ...listingOf(tool('a')), eras: ERAS });
    assert.equal(pending(observed(inBoth('Sums.'), refusedIt), context).length, 1);
  });

  it('see a second tool under a pinned name', () => {
    assert.deepEqual(told(seen(tool('a')), tool('a'), tool('a', 'Other.')), ['added a']);
  });

  it('never take a gap for a removal, nor a partial list for the first sight', () => {
    const partial = {
      ...listingOf(tool('a')),
      complete: [],
      gaps: [{ kind: 'server' as const, reason: 'It crashed.' }],
    };
    assert.deepEqual(compare(seen(tool('a'), tool('b')), partial, context), []);
    assert.deepEqual(observed(partial).baseline, NO_BASELINE);
    assert.deepEqual(
      observed({ ...partial, items: [] }, observed(listingOf(tool('b')))).listed!.items.map(({ name }) => name),
      ['b'],
    );
  });

  it('do not move when a server is seen again', () => {
    const record = observed(listingOf(tool('a')));
    assert.deepEqual(observed(listingOf(tool('a', 'New.'), tool('b')), record).baseline, record.baseline);
  });

  it('move to exactly the definition that was shown', () => {
    const pins = seen(tool('a'), tool('b'));
    const approved = approvedBaseline(pins, changes(pins, tool('a', 'Second.')), NO_MASK) as Baseline;
    assert.deepEqual(told(approved, tool('a', 'Second.')), []);
    assert.deepEqual(told(approved, tool('a', 'Third.')), ['changed a']);
    assert.deepEqual(told(approved, tool('a')), ['changed a']);
    assert.equal(approvedBaseline(approved, changes(pins, tool('a', 'Third.'), tool('b')), NO_MASK), 'stale');
  });

  it('hold no secret, yet show that one changed', () => {
    const pins = seen(tool('a', `Key ${TOKEN}`));
    assert.ok(!JSON.stringify(pins).includes(TOKEN));
    assert.deepEqual(told(pins, tool('a', `Key ${TOKEN}`)), []);
    const { before, after } = readableSides(changes(pins, tool('a', `Key ${TOKEN.replace('q7', 'z9')}`))[0]);
    assert.notEqual(before, after);
    assert.doesNotMatch(before + after, /Rv2LmX/);
  });

  it('refuse a store that is damaged', () => {
    assert.throws(() => readRecordText('{"version":2,"id":1}', 'The store'), /The store is damaged/);
  });

  it('let one word of a declared phrase vary, and nothing else', () => {
    const pins = seen(tool('a', 'Runs on host alpha, in /srv/app.'));
    const mask = maskOf(['on host {},'], new Map());
    const count = (text: string) => compare(pins, listingOf(tool('a', text)), { mask }).length;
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
