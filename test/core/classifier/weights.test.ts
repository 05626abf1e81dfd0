import assert from 'node:assert/strict';
import definitions from '../../../src/core/classifier/definition-weights.json';
import { DEMANDS } from '../../../src/core/classifier/demands';
import { WIDTH } from '../../../src/core/classifier/network';
import results from '../../../src/core/classifier/result-weights.json';
import { INPUT_COUNT } from '../../../src/core/classifier/structure';
import { packWeights, unpackWeights } from '../../../src/core/classifier/weights';

describe('weights', () => {
  it('were trained for the present concepts, roles and demands (if not: npm run train)', () => {
    for (const stored of [definitions, results])
      assert.equal(unpackWeights(stored).networks[0].values.length, INPUT_COUNT * WIDTH);
    assert.equal(definitions.demands.length, Object.keys(DEMANDS).length);
  });

  it('take less than 2 MB', () => assert.ok(JSON.stringify([definitions, results]).length < 2_000_000));

  it('survive packing to within half a step', () => {
    const table = { values: Float32Array.of(-12.7, 0, 0.26, 5), unit: 1 };
    const { screen } = unpackWeights(
      packWeights({ screen: table, phrases: table, order: table, networks: [], demands: [] }),
    );
    assert.deepEqual(
      [...screen.values].map((weight) => (weight * screen.unit).toFixed(1)),
      ['-12.7', '0.0', '0.3', '5.0'],
    );
  });
});
