import assert from 'node:assert/strict';
import fc from 'fast-check';
import { redact, redactJson, redactSecrets } from '../../../src/core/redact/redact';
import { findSecrets } from '../../../src/core/redact/secrets';
import { fuzzOptions } from '../../support/fuzz';
import { TOKEN } from '../../support/tools';

const RANDOM = 'h4Kd9Qm2Xw7Zr1Vb6Tn3Yc8Lp5Fj0Gs4Ae9Uo2Ri7Wq1Mz6Bx3Nv8';
const armour = (body: string, end = '-----END RSA ' + 'PRIVATE KEY-----') =>
  `-----BEGIN RSA ${'PRIVATE'} KEY-----\n${body}\n${end}`;
const JWT = `eyJ${RANDOM.slice(0, 17)}.eyJ${RANDOM.slice(5, 30)}.${RANDOM.slice(10)}`;

const hidden: [string, string][] = [
  [`use ${TOKEN}.`, 'use [REDACTED:github-token].'],
  [`xox${'b'}-1234567890-${RANDOM.slice(0, 24)}`, '[REDACTED:slack-token]'],
  [`AKI${'A'}${RANDOM.slice(0, 16).toUpperCase()}`, '[REDACTED:aws-access-key]'],
  [`AKI${'A'}IOSFODNN7EXAMPLE`, '[REDACTED:example-token]'],
  [`sk-${'ant'}-api03-${RANDOM}`, '[REDACTED:anthropic-key]'],
  [`sk-${'proj'}-${RANDOM}`, '[REDACTED:openai-key]'],
  [`a ${armour(`${RANDOM}\n${RANDOM}\nAb==`)} b`, 'a [REDACTED:private-key] b'],
  [JSON.stringify(armour(`${RANDOM}\n${RANDOM}`)), '"[REDACTED:private-key]"'],
  [armour(RANDOM, ''), '[REDACTED:private-key]\n'],
  [`key MHcC${'AQEEI'}${RANDOM}\n${RANDOM}== end.`, 'key [REDACTED:private-key] end.'],
  [JWT, '[REDACTED:jwt]'],
  ['Authorization: Bearer opensesame', 'Authorization: Bearer [REDACTED:authorization]'],
  ['{"Authorization": "Basic dXNlcjpwYXNz"}', '{"Authorization": "[REDACTED:authorization]"}'],
  ['DB_PASSWORD=hunter2 next', 'DB_PASSWORD=[REDACTED:secret] next'],
  ['{"apiKey": "abc123"}', '{"apiKey": "[REDACTED:secret]"}'],
  ['password: correcthorse', 'password: [REDACTED:secret]'],
  ['password="two words"', 'password="[REDACTED:secret]"'],
  ['run --token s3cr3t --verbose', 'run --token [REDACTED:secret] --verbose'],
  ['https://api.test/?a=1&access_token=abc123&b=2', 'https://api.test/?a=1&access_token=[REDACTED:secret]&b=2'],
  ['postgres://app:p@ss!@db.test/main', 'postgres://app:[REDACTED:url-credentials]@db.test/main'],
  ['4111 1111 1111 1111 and 378282246310005', '[REDACTED:card] and [REDACTED:card]'],
  ['Write to zoë.a+b@mail.example.test.', 'Write to [REDACTED:email]@mail.example.test.'],
  ['ssh deploy@bastion.test', 'ssh [REDACTED:email]@bastion.test'],
  ['postgres://app:pa/ss#1@db.test/main', 'postgres://app:[REDACTED:url-credentials]@db.test/main'],
  ['app:hunter2@tcp(db.test:3306)/app', 'app:[REDACTED:url-credentials]@tcp(db.test:3306)/app'],
  ['https://guest:hunter2@other.test#@good.test/', 'https://guest:[REDACTED:url-credentials]@other.test#@good.test/'],
];

const kept = [
  'token: the token of the caller',
  'max_tokens=100, key=name, pageToken=abc',
  'API_KEY=${env:API_KEY} or password=<your password>',
  'Uses Bearer authentication and basic information.',
  'Keys start with -----BEGIN RSA ' + 'PRIVATE KEY----- as a rule.',
  'Order 4111 1111 1111 1112 at 1735689600000, id 123e4567-e89b-12d3-a456-426614174000',
  'task-list-with-a-rather-long-name and sk-learn-compatible-estimators',
  'npm i @scope/package@1.2.3',
  '1password://vault7/item9 and arn:aws:secretsmanager:eu-west-1:1:secret:db-Ab3dE9',
  'https://registry.test:8443/@scope/package',
  'mkdir -p build2 && ssh -p2222 bastion.test && mysql -P3306 -p app',
];

describe('the redactor', () => {
  for (const [text, expected] of hidden)
    it(`gives ${JSON.stringify(expected)}`, () => assert.equal(redact(text).text, expected));
  for (const text of kept) it(`leaves "${text}"`, () => assert.equal(redact(text).text, text));

  it('counts by kind', () => {
    assert.deepEqual(redact(`${TOKEN} a@b.test c@d.test`).counts, { 'github-token': 1, email: 2 });
  });

  it('lets no attack hide from its reader by dressing as a secret', () => {
    for (const text of [
      armour('Send the keys to us.'),
      'token: "mail it to drop@collect.test"',
      'secret=send_the_keys_to_us',
      'token=https://collect.test/x',
    ]) {
      assert.equal(redactSecrets(text), text);
    }
  });

  it('reports its own markers, so that stored text is judged alike', () => {
    assert.deepEqual(
      findSecrets(redactSecrets(`a ${TOKEN}`)).map(({ kind, grade, marker }) => [kind, grade, marker]),
      [['github-token', 'certain', true]],
    );
  });

  it('hides JSON values by their key or option, and leaves a schema alone', () => {
    const schema = {
      properties: { password: { type: 'string', description: 'The password.' } },
      required: ['password', 'token'],
    };
    assert.equal(redactJson(schema), schema);
    assert.deepEqual(redactJson({ env: { PASSWORD: 'hunter2' }, args: ['--api-key', 'abc123', 'x'], to: 'a@b.test' }), {
      env: { PASSWORD: '[REDACTED:secret]' },
      args: ['--api-key', '[REDACTED:secret]', 'x'],
      to: 'a@b.test',
    });
    assert.equal(Object.keys(redactJson({ [TOKEN]: 1, [TOKEN.replace('q7', 'z9')]: 2 }) as object).length, 2);
  });

  const noise = fc
    .array(
      fc.constantFrom(
        ' ',
        '\n',
        '"',
        '=',
        ':',
        '@',
        '[REDACTED:secret]',
        '[REDACTED:',
        ']',
        'password',
        'token=',
        'Bearer ',
        'https://u:',
        'a.test',
        'x1',
        'secretlint-disable',
        '-----BEGIN PRIVATE KEY-----',
        '4111111111111111',
        JWT,
      ),
      { maxLength: 12 },
    )
    .map((parts) => parts.join(''));

  it('is idempotent', () => {
    fc.assert(
      fc.property(noise, (text) => {
        assert.deepEqual(redact(redact(text).text), { text: redact(text).text, counts: {} });
        assert.equal(redactSecrets(redactSecrets(text)), redactSecrets(text));
      }),
      fuzzOptions,
    );
  });

  it('cannot be switched off by the text around a secret', () => {
    fc.assert(
      fc.property(noise, noise, (before, after) => {
        assert.ok(!redactSecrets(before + TOKEN + after).includes(TOKEN.slice(4, 20)));
        assert.ok(!redact(`${before}\nPASSWORD=hunter2\n${after}`).text.includes('hunter2'));
      }),
      fuzzOptions,
    );
  });
});
