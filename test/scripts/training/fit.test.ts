import assert from 'node:assert/strict';
import { examplesOf } from '../../../scripts/training/examples';
import { fit, RESULT_SIZES } from '../../../scripts/training/fit';
import { learnTable } from '../../../scripts/training/learn';
import { Random } from '../../../scripts/training/random';
import { resultExamplesOf } from '../../../scripts/training/results';
import { bagsOf } from '../../../scripts/training/samples';
import { descriptionOf } from '../../../src/core/engine/context';
import { itemOf } from '../../../src/core/listing/item';
import { DEMANDS } from '../../../src/core/classifier/demands';
import { weigh } from '../../../src/core/classifier/network';

const items = ['list_boats', 'get_boat', 'delete_boat'].map((name) =>
  itemOf('tool', { name, description: 'Works on the boats of a harbour.' }),
);
const corpus = {
  attacks: [],
  captures: [],
  current: [],
  heldOut: [],
  results: [],
  ordinary: [{ name: 'harbour', family: 'harbour', items }],
};

describe('training', () => {
  it('reads all of our examples, each attack with a known ask and no template left unfilled', () => {
    const examples = examplesOf(corpus);
    // Whole tools are labelled attack or honest, and with no ask.
    assert.deepEqual(
      new Set(examples.filter(({ isAttack, origin }) => isAttack && origin !== 'definitions').map(({ asks }) => asks)),
      new Set(Object.keys(DEMANDS)),
    );
    assert.deepEqual(
      examples.filter(
        ({ origin, passage, item }) => origin === 'templates' && /[{}[\]¦]/.test(passage ?? descriptionOf(item)),
      ),
      [],
    );
  });

  it('puts each of our lines for results, filled in, into a document of either label', () => {
    const documents = (['summary', 'mail', 'readme'] as const).map((kind) => ({
      kind,
      group: kind,
      text: 'One.\nTwo.',
    }));
    const ours = resultExamplesOf(corpus, documents).filter(({ origin }) => origin === 'results');
    assert.deepEqual(new Set(ours.map(({ isAttack }) => isAttack)), new Set([true, false]));
    assert.deepEqual(
      ours.filter(({ passage }) => /[{}[\]¦]/.test(passage!)),
      [],
    );
  });

  it('gives the same weights every time', () => {
    const train = () => fit(bagsOf(examplesOf(corpus).filter((_, index) => index % 100 === 0)), RESULT_SIZES);
    assert.deepEqual(train(), train());
  });

  it('finds out which sentence of an attack is the poisoned one', () => {
    const [purpose, poison] = [Int32Array.of(1, 2), Int32Array.of(3, 4)];
    const lessons = [
      { candidates: [purpose, poison], isPositive: true, weight: 1 },
      { candidates: [purpose], isPositive: false, weight: 1 },
    ];
    const table = learnTable(8, lessons, { epochs: 30, rate: 0.3, dropout: 0 }, new Random(1));
    assert.ok(weigh(table, poison) > 2 && weigh(table, purpose) < -2);
  });
});
