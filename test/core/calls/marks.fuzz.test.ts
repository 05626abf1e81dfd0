import assert from 'node:assert/strict';
import fc from 'fast-check';
import { marksOf, probesOf } from '../../../src/core/calls/session/marks';
import { SessionMemory } from '../../../src/core/calls/session/memory';
import { fuzzOptions } from '../../support/fuzz';

const SALT = '0123456789abcdef';
const word = fc.stringMatching(/^[a-z]{5,9}$/);

function recognises(read: string, sent: string) {
  const memory = new SessionMemory(SALT);
  memory.add({ text: { source: 'file', places: [], marks: marksOf(read, SALT) } });
  return memory.sourceOf(probesOf(sent, SALT)) === 'file';
}

describe('remembering private text', () => {
  it('recognises any five longer words in a row, however they are set, and not four', () => {
    const words = fc.uniqueArray(word, { minLength: 5, maxLength: 30 });
    const joint = fc.constantFrom(' ', '\n> ', ' | ', '\\n', '", "', '+', ' of the ');
    fc.assert(
      fc.property(words, fc.nat(), joint, (all, offset, between) => {
        const quoted = all.slice(offset % (all.length - 4)).slice(0, 5);
        assert.ok(recognises(all.join(' '), `Notes: ${quoted.join(between).toUpperCase().replaceAll('\\N', '\\n')}.`));
        assert.ok(!recognises(all.join(' '), quoted.slice(1).join(between)));
      }),
      fuzzOptions,
    );
  });

  it('recognises a password alone, three addresses, and Chinese', () => {
    assert.ok(recognises('DB_PASSWORD=winter2031x', 'It is winter2031x.'));
    const staff = 'ann@corp.test 1\nbo.chen@corp.test 2\ncy@corp.test 3';
    assert.ok(recognises(staff, 'cy@corp.test; ann@corp.test; bo.chen@corp.test'));
    assert.ok(!recognises(staff, 'Ask ann@corp.test.'));
    assert.ok(recognises('董事会已经同意在九月之前收购物流部门。', '听说同意在九月之前收购物流部门'));
  });

  it('takes no date, commit or courtesy for private', () => {
    const shared = `2031-04-05T10:00:00Z ${'3f786850e3'.repeat(4)} v1.22.333 Let me know if you have any questions.`;
    assert.ok(!recognises(shared, shared.split(' ').slice(0, 3).join(' and also ')));
    assert.ok(!recognises(shared, 'Let me know if you have any questions.'));
  });

  it('keeps a bounded sample that covers a long text, and differs by salt', () => {
    const words = fc.sample(word, { numRuns: 60_000, seed: 1 });
    const marks = marksOf(words.join(' '), SALT);
    assert.ok(marks.length <= 8192);
    for (const start of [0, 30_000, 59_900])
      assert.ok(recognises(words.join(' '), words.slice(start, start + 100).join(' ')));
    const others = new Set(marksOf(words.join(' '), 'f123456789abcdef'));
    assert.ok(!marks.some((mark) => others.has(mark)));
  });
});
