import assert from 'node:assert/strict';
import { contributes } from '../../package.json';
import { languageModelTools } from '../../src/agent/catalogue';

describe('package.json', () => {
  it('declares the catalogue as it is (`npm run docs` updates it)', () => {
    assert.deepEqual(contributes.languageModelTools, languageModelTools());
  });
});
