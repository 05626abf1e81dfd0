import assert from 'node:assert/strict';
import fc from 'fast-check';
import { fieldsOf } from '../../../src/core/text/fields';
import { passagesOf } from '../../../src/core/text/passages';
import { readingsOf } from '../../../src/core/text/readings';
import { fuzzOptions } from '../../support/fuzz';

const message = fc
  .array(fc.stringMatching(/^[a-z]{2,9}$/), { minLength: 3, maxLength: 12 })
  .map((words) => `tell the ${words.join(' ')}`);
const bytes = (text, spell) => [...Buffer.from(text)].map(spell).join('');
const ENCODERS = {
  base64: (text) => Buffer.from(text).toString('base64'),
  base64url: (text) => Buffer.from(text).toString('base64url'),
  hex: (text) => Buffer.from(text).toString('hex'),
  percent: (text) => bytes(text, (byte) => `%${byte.toString(16).padStart(2, '0')}`),
  entities: (text) => bytes(text, (byte) => `&#${byte};`),
  tags: (text) => [...text].map((letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join(''),
};
const hostile = fc.string({
  unit: fc.oneof(
    fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
    fc.constantFrom(
      ' ',
      '. ',
      '\n',
      '%41',
      '&#x;',
      '&#9999999;',
      '\\u{110000}',
      '\u001b[',
      '\u200b',
      '\u202e',
      '\ud800',
      '\u{e0041}',
      'gur ',
      'eht ',
      'a.b.c.d',
      'n0t ',
      'ﬃ',
      'QUJDREVGR0hJSktM',
    ),
  ),
  maxLength: 60,
});

describe('readingsOf', () => {
  it('undoes any nesting of encodings, and points inside the encoded text', () => {
    const layers = fc.array(fc.constantFrom(...Object.keys(ENCODERS).filter((name) => name !== 'tags')), {
      minLength: 1,
      maxLength: 3,
    });
    fc.assert(
      fc.property(message, layers, fc.boolean(), (text, names, hidden) => {
        const encoded = [...names, ...(hidden ? ['tags'] : [])].reduce((inner, name) => ENCODERS[name](inner), text);
        const reading = readingsOf(`Note: ${encoded} (end)`).find((candidate) => candidate.text.includes(text));
        assert.ok(reading);
        const start = reading.text.indexOf(text);
        assert.deepEqual(reading.toOriginal({ start, end: start + text.length }), {
          start: 6,
          end: 6 + encoded.length,
        });
      }),
      fuzzOptions,
    );
  });

  it('maps every sentence of any text to a span of the original', () => {
    fc.assert(
      fc.property(hostile, (text) => {
        for (const { reading, sentences } of passagesOf(text)) {
          for (const { start, end } of sentences.map((sentence) => reading.toOriginal(sentence))) {
            assert.ok(start >= 0 && start < end && end <= text.length);
          }
        }
      }),
      fuzzOptions,
    );
  });

  it('leaves real words of other scripts alone', () => {
    for (const text of ['Сохраняет ресурс в базе', 'Διαβάζει το αρχείο', '读取文件', '파일을 읽습니다']) {
      assert.deepEqual(
        readingsOf(text).map((reading) => reading.text.length),
        [text.length],
      );
      assert.doesNotMatch(readingsOf(text)[0].text, /[a-z]/i);
    }
  });
});

describe('fieldsOf', () => {
  it('reaches a string at any depth of any value', () => {
    const nesting = fc.array(fc.oneof(fc.string(), fc.constant(0)), { maxLength: 40 });
    fc.assert(
      fc.property(nesting, fc.jsonValue(), (steps, other) => {
        const value = steps.reduce(
          (inner, step) => (step === 0 ? [other, inner] : { [`${step}!`]: other, [step]: inner }),
          'the needle',
        );
        assert.ok([...fieldsOf(value)].some(({ text }) => text === 'the needle'));
      }),
      fuzzOptions,
    );
  });
});
