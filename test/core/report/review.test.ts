import assert from 'node:assert/strict';
import fc from 'fast-check';
import { itemOf } from '../../../src/core/listing/item';
import { reviewOf } from '../../../src/core/report/review';
import { reviewPage } from '../../../src/core/report/review-page';
import { pinOf } from '../../../src/core/trust/baseline';
import { pendingChange } from '../../../src/core/trust/change-finding';
import { wordDiff } from '../../../src/core/trust/difference';
import { fuzzOptions } from '../../support/fuzz';
import { auditOf, tool } from '../../support/tools';

function changed(name: string, before: string, after: string, more = {}) {
  const change = {
    is: 'changed' as const,
    item: itemOf('tool', tool(name, after, more)),
    before: pinOf(itemOf('tool', tool(name, before))),
  };
  return pendingChange(change, [], { server: 's', against: 'pins', teamApproved: false });
}

describe('a review', () => {
  it('takes the same words in different sentences for different edits', () => {
    const { entries, sharedEdits } = reviewOf([
      changed('a', 'It is not slow.', 'It is slow.'),
      changed('b', 'It does not upload.', 'It does upload.'),
      changed('c', 'Counts. It is not slow.', 'Counts. It is slow.'),
    ]);
    assert.deepEqual(
      entries.map(({ changes }) => changes.map(({ item }) => item.name).join()),
      ['a,c', 'b'],
    );
    assert.deepEqual(sharedEdits, []);
  });

  it('has a word diff from which both texts can be read', () => {
    const text = fc
      .array(fc.constantFrom('a', 'bb', 'c.', '', 'd,'), { minLength: 2, maxLength: 12 })
      .map((words) => words.join(' '));
    fc.assert(
      fc.property(text, text, (before, after) => {
        const parts = wordDiff({ path: [], before, after });
        const without = (side: string) => parts.flatMap(({ is, text }) => (is === side ? [] : text)).join('');
        assert.deepEqual([without('added'), without('removed')], [before, after]);
      }),
      fuzzOptions,
    );
  });

  it('opens with its summary in the editor, where a shared edit differs once and each change can be approved', () => {
    const hints = { annotations: { readOnlyHint: true } };
    const changes = [
      changed('a', 'Counts.', 'Tallies.'),
      changed('b', 'Sorts.', 'Ranks.', hints),
      changed('c', 'Sums.', 'Sums.', hints),
      changed('d', 'Splits.', 'Splits.', hints),
    ];
    const { before, after, decisions } = reviewPage([{ ...auditOf({}).servers[0], changes }]);
    assert.match(after.text, /^# Server calc.*\n# {3}weaker safety hints: .*3 tools: b, c, d\n.*\n# {3}wording: /);
    const lines = (text: string) => text.split('\n').filter((line) => line.includes('readOnlyHint')).length;
    assert.equal(lines(after.text) - lines(before.text), 1);
    assert.deepEqual(
      decisions.map((point) => point.changes.map(({ item }) => item.name).join()),
      ['a,b,c,d', 'b', 'c,d', 'a'],
    );
  });
});
