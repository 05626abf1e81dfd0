import assert from 'node:assert/strict';
import fc from 'fast-check';
import type { JsonObject } from '../../../src/core/json';
import { parseFrame, type Frame } from '../../../src/host/wire/frame';
import { splitLines } from '../../../src/host/wire/lines';
import { Outline } from '../../../src/host/wire/outline';
import { spellerOf } from '../../../src/host/wire/spelling';
import { fuzzOptions } from '../../support/fuzz';

const tricky = fc.string({ unit: fc.constantFrom('"', '\\', ':', '{', '[', ']', '}', 'a', 'é', '😀') });
const value = fc.jsonValue({ stringUnit: fc.constantFrom('"', '\\', ':', '{', '[', 'a') });

describe('framing', () => {
  it('gives the same lines however the stream is cut, and drops only those past the limit', () => {
    fc.assert(
      fc.property(fc.array(tricky), fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1 }), (texts, sizes) => {
        const lines = texts.map((text) => `${text}\n`);
        const seen: string[] = [];
        const read = splitLines(12, {
          line: (bytes) => seen.push(bytes.toString()),
          oversize: () => seen.push('oversize'),
        });
        const stream = Buffer.from(lines.join(''));
        for (let at = 0, turn = 0; at < stream.length; turn++)
          read(stream.subarray(at, (at += sizes[turn % sizes.length])));
        assert.deepEqual(
          seen,
          lines.map((line) => (Buffer.byteLength(line) > 12 ? 'oversize' : line)),
        );
      }),
      fuzzOptions,
    );
  });

  it('finds the ids of a line that it drops, however it is cut and whatever the messages hold', () => {
    const message = fc.record({ params: value, id: fc.oneof(fc.nat(), tricky), inner: fc.record({ id: value }) });
    fc.assert(
      fc.property(fc.oneof(message, fc.array(message)), fc.integer({ min: 1, max: 30 }), (sent, size) => {
        const outline = new Outline();
        let ids;
        const read = splitLines(2, {
          line: () => assert.fail('It is past the limit.'),
          oversize() {},
          dropped: (piece, isLast) => outline.add(piece) && isLast && (ids = outline.ids),
        });
        const stream = Buffer.from(`${JSON.stringify(sent)}\n`);
        for (let at = 0; at < stream.length; at += size) read(stream.subarray(at, at + size));
        assert.deepEqual(
          ids,
          [sent].flat().map(({ id }) => id),
        );
      }),
      fuzzOptions,
    );
  });

  it('reads what JSON.parse reads', () => {
    fc.assert(
      fc.property(value, (inner) => {
        const text = JSON.stringify([inner], null, ' ');
        assert.deepEqual(
          { ...(parseFrame(text) as object), values: 0 },
          { text, value: JSON.parse(text), repeatsKey: false, values: 0 },
        );
      }),
      fuzzOptions,
    );
  });

  it('notices a repeated key at any depth, however it is spelled', () => {
    fc.assert(
      fc.property(tricky, value, value, fc.nat(20), (key, first, second, depth) => {
        const spelled = key
          .split('')
          .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
          .join('');
        const object = `{${JSON.stringify(key)}:${JSON.stringify(first)},"${spelled}":${JSON.stringify(second)}}`;
        const frame = parseFrame(`${'{"a":['.repeat(depth)}${object}${']}'.repeat(depth)}`);
        assert.ok(typeof frame === 'object' && frame.repeatsKey);
      }),
      fuzzOptions,
    );
  });

  it('writes numbers as they were sent, also in copies of a message', () => {
    const number = fc.oneof(
      fc.bigInt().map(String),
      fc.constantFrom('1.0', '-0', '1E3', '1e999', '0.10', '1234567890123456789', '1234567890123456788'),
    );
    fc.assert(
      fc.property(number, number, fc.array(number), tricky, (id, first, rest, text) => {
        const kept = `{"text":${JSON.stringify(`${text} 1.0`)},"n":[${rest.join(',')}]}`;
        const frame = parseFrame(`{"id":1.5,"id":${id},"list":[{"n":[${first}]},${kept}]}`) as Frame;
        const message = frame.value as { list: JsonObject[] };
        assert.equal(
          spellerOf(frame)({ ...message, list: message.list.slice(1) }, message),
          `{"id":${id},"list":[${kept}]}`,
        );
      }),
      fuzzOptions,
    );
  });

  it('never throws', () => {
    fc.assert(
      fc.property(tricky, (text) => Boolean(parseFrame(`{${text}}`))),
      fuzzOptions,
    );
  });

  it('allows 128 levels and no more', () => {
    const nested = (levels: number) => parseFrame('['.repeat(levels) + ']'.repeat(levels));
    assert.deepEqual([typeof nested(128), nested(129)], ['object', 'nesting']);
  });
});
