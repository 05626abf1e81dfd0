import assert from 'node:assert/strict';
import { errorsIn, FROZEN } from './frozen';
import known from './known-errors.json';

// Exact lists, so that an error which has been fixed is struck off and cannot come back unseen.
describe('the frozen set', () => {
  for (const [name, score] of Object.entries(FROZEN))
    it(`has only the known errors in its ${name}`, () => assert.deepEqual(errorsIn(score()), known[name]));
});
