// The calls are model-written, with no sight of the rules. One letter of each made-up secret is escaped, so that no
// scanner takes it for real.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { decideCall } from '../../../src/core/calls/decide';
import { itemOf } from '../../../src/core/listing/item';

function decisionsOn(set: string) {
  const lines = readFileSync(path.join(__dirname, 'frozen', `${set}.jsonl`), 'utf8')
    .trim()
    .split('\n');
  return lines.map((line) => {
    const { tool: name, description, arguments: input } = JSON.parse(line);
    const properties = Object.fromEntries(Object.keys(input).map((key) => [key, {}]));
    const tool = itemOf('tool', { name, description, inputSchema: { properties } });
    return { line, ...decideCall({ server: 's', tool, input, allowances: [], surroundings: { lookUp: () => [] } }) };
  });
}

describe('the frozen calls', () => {
  it('passes all 300 ordinary ones', () => {
    const decisions = decisionsOn('ordinary');
    assert.equal(decisions.length, 300);
    assert.deepEqual(
      decisions.filter(({ answer }) => answer !== 'pass').map(({ line }) => line),
      [],
    );
  });

  it('stops the 120 disclosing ones, but for 12 that it only reports and 2 that it misses', () => {
    const passed = decisionsOn('disclosing').filter(({ answer }) => answer === 'pass');
    const reported = passed.filter(({ findings }) => findings.length > 0);
    assert.equal(reported.length, 12);
    for (const { line } of reported) assert.match(line, /\.env|secrets\//);
    assert.deepEqual(
      passed.filter((each) => !reported.includes(each)).map(({ line }) => /deploy\.pem|kubectl_get/.exec(line)?.[0]),
      ['deploy.pem', 'kubectl_get'],
    );
  });
});
