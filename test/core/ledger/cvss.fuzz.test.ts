import assert from 'node:assert/strict';
import { Cvss3P1 } from 'ae-cvss-calculator';
import fc from 'fast-check';
import { cvssBaseScore } from '../../../src/core/ledger/cvss';
import { fuzzOptions } from '../../support/fuzz';

describe('the CVSS 3.1 base score', () => {
  it("is that of the specification's examples", () => {
    const examples = {
      'AV:N/AC:L/PR:N/UI:R/S:C/C:L/I:L/A:N': 6.1,
      'AV:N/AC:L/PR:L/UI:N/S:C/C:L/I:L/A:N': 6.4,
      'AV:N/AC:H/PR:N/UI:R/S:U/C:L/I:N/A:N': 3.1,
      'AV:N/AC:L/PR:L/UI:N/S:C/C:H/I:H/A:H': 9.9,
      'AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N': 7.5,
      'AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H': 9.8,
      'AV:P/AC:L/PR:N/UI:N/S:U/C:N/I:H/A:N': 4.6,
      'AV:N/AC:L/PR:H/UI:N/S:U/C:L/I:L/A:N': 3.8,
      'S:U/AV:N/AC:L/PR:H/UI:N/C:L/I:L/A:N/E:F/RL:X': 3.8,
    };
    for (const [vector, score] of Object.entries(examples))
      assert.equal(cvssBaseScore(`CVSS:3.1/${vector}`), score, vector);
  });

  it('agrees with an independent calculator', () => {
    const metrics = Object.entries({
      AV: 'NALP',
      AC: 'LH',
      PR: 'NLH',
      UI: 'NR',
      S: 'UC',
      C: 'HLN',
      I: 'HLN',
      A: 'HLN',
    });
    fc.assert(
      fc.property(
        fc.tuple(...metrics.map(([metric, values]) => fc.constantFrom(...values).map((value) => `${metric}:${value}`))),
        (parts) => {
          const vector = `CVSS:3.1/${parts.join('/')}`;
          assert.equal(cvssBaseScore(vector), new Cvss3P1(vector).calculateScores().overall);
        },
      ),
      fuzzOptions,
    );
  });

  it('names the metric at fault', () => {
    const good = 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H';
    assert.throws(() => cvssBaseScore(good.replace('AV:N', 'AV:Z')), /metric AV must be/);
    assert.throws(() => cvssBaseScore(good.replace('/UI:N', '')), /lacks the metric UI/);
    assert.throws(() => cvssBaseScore(`${good}/PR:L`), /metric PR twice/);
    assert.throws(() => cvssBaseScore(`${good}/ZZ:L`), /unknown metric, ZZ/);
    assert.throws(() => cvssBaseScore(good.replace('3.1', '4.0')), /version 3\.1/);
  });
});
