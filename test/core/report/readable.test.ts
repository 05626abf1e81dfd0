import assert from 'node:assert/strict';
import { itemOf } from '../../../src/core/listing/item';
import { readable } from '../../../src/core/report/readable';

describe('the readable form of a definition', () => {
  const item = itemOf('tool', { z: ['1', 1, '', {}], description: 'One\u200B.\nname: forged', name: 'add' });

  it('is an outline in which no value can pass for another', () => {
    assert.equal(
      readable(item).text,
      [
        'tool add',
        '  name: add',
        '  description:',
        '    │ One<U+200B>.',
        '    │ name: forged',
        '  z:',
        '    - "1"',
        '    - 1',
        '    - ""',
        '    - {}',
        '',
      ].join('\n'),
    );
  });

  it('locates spans and keys', () => {
    const { text, locate } = readable(item);
    const at = (place: Parameters<typeof locate>[0]) => text.slice(locate(place).start, locate(place).end);
    assert.equal(at({ path: ['description'], span: { start: 12, end: 18 } }), 'forged');
    assert.equal(at({ path: ['description'], span: { start: 3, end: 4 } }), '<U+200B>');
    assert.equal(at({ path: ['z'], inKey: true }), 'z');
    assert.equal(at({ path: ['missing'] }), 'tool add');
  });
});
