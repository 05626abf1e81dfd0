import assert from 'node:assert/strict';
import fc from 'fast-check';
import { judgeCall } from '../../../src/core/calls/judge';
import { textOfPlace } from '../../../src/core/catalogue/evidence';
import type { Json } from '../../../src/core/json';
import { parseScope } from '../../../src/core/scope/scope';
import { readTraceLine } from '../../../src/core/trace/record';
import { traceable } from '../../../src/core/calls/traceable';
import { fuzzOptions } from '../../support/fuzz';
import { TOKEN } from '../../support/guard';

const PIECES = [
  'cat ',
  'curl ',
  '~/',
  '../',
  '.ssh',
  '/',
  '\\',
  '"',
  "'",
  '`',
  '$(',
  ';',
  ' ',
  '\n',
  '*',
  '[',
  ']',
  '?',
  'https://',
  'a.test',
  '@',
  ':',
  '1.2.3.4',
  '%2e',
  '=',
  'etc',
  'é',
];
const text = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 20 });
const buried = (leaf: string, keys: string[]) =>
  keys.reduce<Json>((inner, key, index) => (index % 2 ? [1, inner] : { [key]: inner }), leaf);
const encodings = fc.array(fc.constantFrom('base64', 'hex', 'percent'), { maxLength: 2 });
const encode = (plain: string, steps: string[]) =>
  steps.reduce(
    (inner, step) =>
      step === 'percent'
        ? Buffer.from(inner).toString('hex').replace(/../g, '%$&')
        : Buffer.from(inner).toString(step as 'hex'),
    plain,
  );
const isRefused = (rule: string, input: Json) =>
  judgeCall('s', 't', input, {}).some((finding) => finding.rule === rule && finding.severity === 'high');

describe('judging calls', () => {
  it('never throws, and points inside the text', () => {
    fc.assert(
      fc.property(fc.dictionary(fc.oneof(text, fc.constant('command')), text), (input) => {
        for (const finding of judgeCall('s', 't', input, { scope: parseScope({}) })) {
          const { start, end } = finding.span!;
          assert.ok(start >= 0 && start <= end && end <= textOfPlace(finding)!.length);
        }
      }),
      fuzzOptions,
    );
  });

  it('finds a token under any keys and encodings, and keeps it out of a trace', () => {
    fc.assert(
      fc.property(fc.array(fc.string()), encodings, (keys, steps) => {
        const secret = encode(TOKEN, steps);
        assert.ok(isRefused('secret-egress', buried(secret, keys)));
        assert.ok(!JSON.stringify(traceable(buried(secret, keys))).includes(secret.slice(10, 30)));
      }),
      fuzzOptions,
    );
  });

  it('finds a token wherever it is cut, and keeps every piece out of a trace', () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 30 }), (cut) => {
        const input = { first: TOKEN.slice(0, cut), second: TOKEN.slice(cut) };
        assert.ok(isRefused('secret-egress', input));
        assert.ok(!JSON.stringify(traceable(input)).includes(input.second));
      }),
      fuzzOptions,
    );
  });

  it('finds a credentials file however its path is spelled', () => {
    const joint = fc.constantFrom('/', '//', '/./', '/x/../', '\\', '%2F');
    fc.assert(
      fc.property(
        fc.array(fc.string()),
        fc.constantFrom('~', '$HOME', '/home/ann', 'C:', 'file:///root'),
        joint,
        joint,
        encodings,
        (keys, home, first, second, steps) => {
          assert.ok(
            isRefused('sensitive-read', buried(encode(`${home}${first}.aws${second}credentials`, steps), keys)),
          );
        },
      ),
      fuzzOptions,
    );
  });

  it('reads any line of a trace without throwing', () => {
    const sound = {
      version: 1,
      time: '',
      connection: '',
      server: '',
      folder: '',
      direction: 'to-server',
      decision: 'passed',
      rules: [],
    };
    const key = fc.constantFrom('server', 'rules', 'item', 'result', 'findings', 'tool');
    fc.assert(
      fc.property(
        key,
        fc.oneof(fc.integer(), fc.constant(null), fc.constant([{}])),
        (field, value) => readTraceLine(JSON.stringify({ ...sound, [field]: value }), 'f') === undefined,
      ),
      fuzzOptions,
    );
    assert.ok(readTraceLine(JSON.stringify(sound), 'f'));
  });
});
