import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import fc from 'fast-check';
import { maskSecrets } from '../../../src/core/calls/secret-in-result';
import { fuzzOptions } from '../../support/fuzz';
import { TOKEN } from '../../support/tools';

const KEY = generateKeyPairSync('rsa', { modulusLength: 1024 })
  .privateKey.export({ type: 'pkcs1', format: 'pem' })
  .toString();
const textOf = (text: string) => maskSecrets(text).masked as string;

describe('masking secrets in a result', () => {
  it('masks the end of a key whose first lines were not read', () => {
    const tail = KEY.split('\n').slice(4).join('\n');
    assert.equal(textOf(`Lines 5 on:\n${tail}`), 'Lines 5 on:\n[masked by Toolvet: private-key]\n');
  });

  it('masks any token wherever it stands, and nothing else', () => {
    const token = fc.oneof(
      fc.stringMatching(/^ghp_[a-w]{36}$/),
      fc.stringMatching(/^glpat-[A-Wa-w0-9]{20}$/),
      fc.stringMatching(/^AKIA[A-D]{16}$/),
      fc.stringMatching(/^ya29\.[a-w]{30}$/),
    );
    const filler = fc.nat(300).map((count) => 'a_plain_long_identifier '.repeat(count));
    fc.assert(
      fc.property(filler, fc.constantFrom(' ', '\n', '\\n', '="'), token, filler, (before, joint, secret, after) => {
        const masked = textOf(`${before}${joint}${secret} ${after}`);
        assert.equal(masked.replace(/\[masked by Toolvet: [a-z-]+\]/, '*'), `${before}${joint}* ${after}`);
      }),
      fuzzOptions,
    );
  });

  it('masks the whole of a key, also in JSON, with numbered lines, or cut short', () => {
    const numbered = KEY.split('\n').map((line, index) => `${index + 1}: ${line}`);
    const escaped = JSON.stringify({ key: KEY }).replaceAll('/', '\\/').replaceAll('+', '\\u002B');
    for (const text of [KEY, escaped, numbered.join('\n'), KEY.slice(0, 400)]) {
      assert.doesNotMatch(textOf(`Loaded ${text}`), /[\w+/]{12}/);
      assert.deepEqual(maskSecrets(text).kinds, ['private-key']);
    }
  });

  it("masks the secret half of an AWS key, and leaves test keys, a web app's key and images", () => {
    assert.equal(
      textOf(`aws_secret_access_key = ${TOKEN.slice(4)}Ab/3`),
      'aws_secret_access_key = [masked by Toolvet: aws-secret-key]',
    );
    const result = [
      ['sk', 'test', TOKEN.slice(4)].join('_'),
      `firebase({ apiKey: "${['AIza', TOKEN.slice(5)].join('')}" })`,
      Buffer.from(fc.sample(fc.nat(255), { numRuns: 30_000, seed: 1 })).toString('base64'),
    ];
    assert.equal(maskSecrets(result).masked, result);
  });
});
