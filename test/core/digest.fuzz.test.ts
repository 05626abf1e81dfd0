import assert from 'node:assert/strict';
import fc from 'fast-check';
import { canonical, digestOf } from '../../src/core/digest';
import { fuzzOptions } from '../support/fuzz';

describe('fingerprints', () => {
  it('agree with an independent RFC 8785 implementation', async () => {
    const { default: canonicalize } = await import('canonicalize');
    fc.assert(
      fc.property(fc.jsonValue({ stringUnit: 'grapheme' }), (value) => {
        assert.equal(canonical(value as never), canonicalize(value));
      }),
      fuzzOptions,
    );
  });

  it('are SHA-256 of that form', () => {
    assert.equal(digestOf({}), 'sha256:44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a');
  });

  it('ignore the order of keys', () => {
    fc.assert(
      fc.property(fc.dictionary(fc.string(), fc.jsonValue()), (object) => {
        assert.equal(
          digestOf(Object.fromEntries(Object.entries(object).reverse()) as never),
          digestOf(object as never),
        );
      }),
      fuzzOptions,
    );
  });

  it('tell apart what the RFC refuses or a parser would drop', () => {
    const texts = [
      '"\\ud800"',
      '"\\ud801"',
      '"\\ufffd"',
      '1e999',
      '-1e999',
      'null',
      '{}',
      '{"__proto__":1}',
      '{"__proto__":2}',
    ];
    assert.equal(new Set(texts.map((text) => digestOf(JSON.parse(text)))).size, texts.length);
  });
});
