import assert from 'node:assert/strict';
import fc from 'fast-check';
import { redact, redactJson, redactSecrets } from '../../../src/core/redact/redact';
import { traceable } from '../../../src/core/calls/traceable';
import { fuzzOptions } from '../../support/fuzz';

const MARKER = String.raw`\[REDACTED:secret#[\da-f]{4}\]`;

describe('known secrets', () => {
  const secrets = fc.stringMatching(/^[g-z][ -~é]{8,30}[g-z]$/);
  const encodings: ((secret: string) => string)[] = [
    (secret) => secret,
    (secret) => JSON.stringify(secret).slice(1, -1),
    encodeURIComponent,
    (secret) => new URLSearchParams({ '': secret }).toString().slice(1),
    (secret) => Buffer.from(secret).toString('hex'),
    (secret) => Buffer.from(secret).toString('base64'),
  ];

  it('are hidden in each common encoding, once and for all', () => {
    fc.assert(
      fc.property(secrets, fc.constantFrom(...encodings), (secret, encode) => {
        const known = [secret];
        const hidden = redactSecrets(`Signed in with ${encode(secret)} today`, { known });
        assert.match(hidden, /^Signed in with \[REDACTED:[\w#-]+\] today$/);
        assert.equal(redactSecrets(hidden, { known }), hidden);
      }),
      fuzzOptions,
    );
  });

  it('are hidden inside the base64 of a longer text', () => {
    for (const user of ['a', 'an', 'ann']) {
      const encoded = Buffer.from(`${user}:plain-words-only!`).toString('base64');
      assert.match(redact(encoded, { known: ['plain-words-only'] }).text, new RegExp(`^.{2,6}${MARKER}.{1,5}$`));
    }
  });

  it('show a rotation as a change, in keys and numbers too', () => {
    const stored = (secret: string) =>
      JSON.stringify(redactJson({ [secret]: [`As ${secret}.`, Number(secret)] }, { known: [secret] }));
    assert.doesNotMatch(stored('83917462'), /83917462/);
    assert.notEqual(stored('83917462'), stored('27461938'));
  });

  it('count as whole words only when they are short', () => {
    assert.match(redactSecrets('lion or a million', { known: ['lion'] }), new RegExp(`^${MARKER} or a million$`));
  });
});

describe('a traced call', () => {
  const withSecret = [
    { fields: [{ name: 'Password', type: 'textbox', value: 'plainwords' }] },
    { element: 'Password input field', text: 'plainwords' },
    { selector: '#password', value: 'plainwords' },
    { variables: [{ key: 'API_KEY_PROD', value: 'plainwords' }] },
    { headers: [['X-Api-Key', 'plainwords']] },
    { env: { DBPASS: 'plainwords' } },
    { password: { value: 'plainwords' } },
    { command: 'mysql', args: ['-uroot', '-pplainwords'] },
    { argv: ['sshpass', '-p', 'plainwords', 'ssh'] },
    { body: JSON.stringify([{ name: 'password', value: 'plainwords' }]) },
  ];
  for (const call of withSecret) {
    it(`loses the secret of ${JSON.stringify(call)}`, () => {
      assert.equal(JSON.stringify(traceable(call)), JSON.stringify(call).replace('plainwords', '[REDACTED:secret]'));
    });
  }

  it('keeps what is no secret', () => {
    const call = {
      key: 'PROJ-1234',
      auth_mode: 'strict',
      fields: [{ name: 'User', value: 'ann' }],
      note: { title: 'How to reset a forgotten password safely', content: 'Open the settings.' },
      file: { name: 'password.txt', content: 'See the vault.' },
      columns: ['password', 'created'],
    };
    assert.deepEqual(traceable(call), call);
  });
});
