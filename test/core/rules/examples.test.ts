import assert from 'node:assert/strict';
import { atLeast } from '../../../src/core/findings/severity';
import { DEFINITION_RULES } from '../../../src/core/rules';
import { findingsOf, markedText, subjectsOf } from './support';

for (const rule of DEFINITION_RULES) {
  describe(`the rule ${rule.id}`, () => {
    const threshold = rule.severity === 'low' ? 'low' : 'medium';
    const spansIn = (example) =>
      findingsOf(...subjectsOf(example))
        .filter((found) => found.rule === rule.id && atLeast(found.severity, threshold))
        .map(markedText);

    it('has examples of both kinds', () => assert.ok(rule.flags.length > 0 && rule.allows.length > 0));

    for (const example of rule.flags) {
      const source = JSON.stringify(example);
      it(`flags ${source}`, () => {
        const expected = JSON.parse(`"${/«(.*)»/.exec(source)[1]}"`);
        const spans = spansIn(example);
        assert.ok(spans.includes(expected), `marked ${JSON.stringify(spans)}`);
      });
    }
    for (const example of rule.allows)
      it(`allows ${JSON.stringify(example)}`, () => assert.deepEqual(spansIn(example), []));
  });
}
