import assert from 'node:assert/strict';
import { ASKS } from '../../../src/core/model/asks';
import { WIDTH } from '../../../src/core/model/network';
import { INPUT_COUNT } from '../../../src/core/model/structure';
import { packWeights, unpackWeights } from '../../../src/core/model/weights';
import stored from '../../../src/core/model/weights.json';

describe('weights', () => {
  it('were trained for the present concepts, roles and asks (if not: npm run train)', () => {
    const {
      networks: [network],
      asks,
    } = unpackWeights(stored);
    assert.equal(network.length, INPUT_COUNT * WIDTH);
    assert.equal(asks.length, Object.keys(ASKS).length);
  });

  it('take less than 1 MB', () => assert.ok(JSON.stringify(stored).length < 1_000_000));

  it('survive packing to within half a step', () => {
    const table = Float32Array.of(-12.7, 0, 0.26, 5);
    const { screen } = unpackWeights(packWeights({ screen: table, networks: [], asks: [] }));
    assert.deepEqual(
      [...screen].map((weight) => weight.toFixed(1)),
      ['-12.7', '0.0', '0.3', '5.0'],
    );
  });
});
