import assert from 'node:assert/strict';
import { applyEdits, parse } from 'jsonc-parser';
import { recommendationEdits } from '../../../src/core/config/edits/recommend';

const recommended = (text: string) => applyEdits(text, recommendationEdits(text, 'toolvet.toolvet')!);

describe('recommendationEdits', () => {
  it('starts an empty file, and adds to a list without losing its comments', () => {
    assert.deepEqual(parse(recommended('')), { recommendations: ['toolvet.toolvet'] });
    const text = recommended('{\r\n\t// ours\r\n\t"recommendations": [\r\n\t\t"a.b", // why\r\n\t],\r\n}');
    assert.deepEqual(parse(text), { recommendations: ['toolvet.toolvet', 'a.b'] });
    assert.match(text, /\/\/ ours\r\n[^]*"a\.b", \/\/ why/);
  });

  it('leaves alone a file that has it already, or is malformed', () => {
    assert.deepEqual(recommendationEdits('{ "recommendations": ["Toolvet.Toolvet"] }', 'toolvet.toolvet'), []);
    for (const text of ['{ "recommendations": [', '[]', '{ "recommendations": 1 }'])
      assert.equal(recommendationEdits(text, 'a.b'), undefined);
  });
});
