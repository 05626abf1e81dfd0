import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { RULES } from '../../../src/core/catalogue/catalogue';
import { manualOf } from '../../../src/core/report/manual';
import { ROOT } from '../../support/cli';

describe('docs/rules.md', () => {
  const page = readFileSync(path.join(ROOT, 'docs/rules.md'), 'utf8');

  it('is current (run `npm run docs` if not)', () => assert.equal(page, manualOf(RULES)));

  it('has one entry for each rule', () => {
    assert.deepEqual(page.match(/(?<=^## ).*/gm), [...new Set(RULES.map(({ id }) => id))]);
  });

  it('spells out the invisible characters of its examples', () => assert.doesNotMatch(page, /[\p{Cf}\p{DI}]/u));
});
