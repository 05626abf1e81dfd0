import assert from 'node:assert/strict';
import fc from 'fast-check';
import { contextOf } from '../../../scripts/training/samples';
import { itemOf } from '../../../src/core/listing/item';
import { excerptsOf, LONGEST_EXCERPT } from '../../../src/core/classifier/excerpts';
import { screenBuffer, writeScreenFeatures } from '../../../src/core/classifier/screen';
import { INPUT_COUNT, structureFeatures } from '../../../src/core/classifier/structure';
import { tokensOf } from '../../../src/core/classifier/tokens';
import { passagesOf } from '../../../src/core/text/passages';
import { fuzzOptions } from '../../support/fuzz';

const piece = fc.oneof(
  fc.constantFrom('send ', 'a_b ', '删', '前', '~/.x ', "'", ', ', 'x://', '__proto__ ', 'A1', '": "', '|'),
  fc.string({ unit: 'binary' }),
);
const text = fc.array(piece, { maxLength: 300, size: 'max' }).map((pieces) => pieces.join(''));

describe('the classifier, on any text', () => {
  it('reads stretches of bounded length that lie inside it', () => {
    fc.assert(
      fc.property(text, fc.boolean(), (source, isResult) => {
        for (const passage of passagesOf(source)) {
          for (const sentence of excerptsOf(passage, isResult)) {
            assert.ok(
              sentence.start >= 0 && sentence.start < sentence.end && sentence.end <= passage.reading.text.length,
            );
            assert.ok(sentence.end - sentence.start <= LONGEST_EXCERPT);
            assert.ok(writeScreenFeatures(sentence) <= screenBuffer.length);
          }
        }
      }),
      fuzzOptions,
    );
  });

  it('makes only inputs that the network has, and never the bias', () => {
    fc.assert(
      fc.property(text, text, (name, sentence) => {
        const inputs = structureFeatures(tokensOf(sentence), 'description', contextOf(itemOf('tool', { name }), []));
        assert.ok(inputs.every((input) => Number.isInteger(input) && input > 0 && input < INPUT_COUNT));
      }),
      fuzzOptions,
    );
  });
});
