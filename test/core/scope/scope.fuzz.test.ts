import assert from 'node:assert/strict';
import fc from 'fast-check';
import { checkTarget } from '../../../src/core/scope/check';
import { parseScope } from '../../../src/core/scope/scope';
import { fuzzOptions } from '../../support/fuzz';

const rules = (...written: string[]) =>
  written.map((rule) => ({ type: rule.split(' ')[0], value: rule.split(' ')[1] }));
const scope = parseScope({
  name: 'lab',
  allow: rules(
    'host *.lab.test',
    'host bücher.test',
    'url https://app.test/api',
    'cidr 192.0.2.0/24',
    'cidr 2001:db8::/32',
  ),
  deny: rules(
    'host prod.lab.test',
    'url https://app.test/api/admin',
    'cidr 192.0.2.128/25',
    'url http://localhost:9000',
  ),
});

const cases = {
  allowed: [
    'a.lab.test',
    'HTTPS://A.b.LAB.test.:8443/x',
    'ssh://user@a.lab.test',
    'xn--bcher-kva.test',
    'BÜCHER.test',
    'https://app.test:443/api/',
    'https://app.test/api/administrators',
    'https://app.test/x/../api/v1',
    '192.0.2.7:22',
    '0xC0.0.2.7',
    '3221225991',
    '::ffff:192.0.2.7',
    'http://[2001:db8::1]/',
    '192.0.2.0/26',
    'localhost:3000',
    '127.9.9.9',
    '::1',
    'https://prod.lab.test@a.lab.test/',
  ],
  denied: [
    'PROD.lab.test.',
    'https://a.lab.test@prod.lab.test/',
    'redis://%70rod.lab.test',
    'prod。lab。test',
    'https://app.test/api/admin/users',
    'https://app.test/api/%61dmin',
    'https://app.test/api//Admin;x',
    'https://app.test/api/v1/..%2fadmin',
    'app.test/api/admin',
    '0300.0.2.0200',
    'http://[::ffff:c000:280]/',
    'tcp://3221226112:80',
    '192.0.2.0/24',
    'http://localhost:9000/x',
  ],
  refused: [
    'lab.test',
    'xlab.test',
    'a.lab.test.other.test',
    'https://app.test/apis',
    'http://app.test/api',
    'https://app.test:444/api',
    'app.test',
    'https://app.test/api/../secret',
    'https://app.test/api/..%2Fsecret',
    'https://other.test#@a.lab.test',
    'https://a.lab.test\\@other.test',
    'a.lab.test other.test',
    '127.0.0.1.other.test',
    '0.0.0.0',
    '127.0.0.0/7',
    '127.0.0.1/99',
    'file:///etc/hosts',
    '',
    '*.lab.test',
  ],
};

describe('the scope', () => {
  for (const [outcome, targets] of Object.entries(cases)) {
    it(`has these ${outcome}`, () => {
      const outcomeOf = (target: string) =>
        checkTarget(scope, target).allowed ? 'allowed' : checkTarget(scope, target).denied ? 'denied' : 'refused';
      assert.deepEqual(
        targets.filter((target) => outcomeOf(target) !== outcome),
        [],
      );
    });
  }

  it('allows loopback only when there is none, and can deny loopback too', () => {
    assert.deepEqual(
      ['http://localhost/', 'a.lab.test'].map((target) => checkTarget(undefined, target).allowed),
      [true, false],
    );
    assert.ok(checkTarget(parseScope({ deny: rules('cidr 127.0.0.0/8') }), 'localhost').denied);
  });

  it('names the field of a rule that it cannot read', () => {
    for (const rule of rules(
      'host a.test/path',
      'host a.test:80',
      'host *',
      'url a.test',
      'cidr 10/8',
      'cidr 192.0.2.0/33',
    )) {
      assert.throws(() => parseScope({ deny: [rule] }), /"deny.0.value"/, rule.value);
    }
    assert.throws(() => parseScope({ denny: [] }), /"denny"/);
  });

  it('allows a URL only where fetch would reach an allowed host', () => {
    const parts = [
      'a.lab.test',
      'prod.lab.test',
      'other.test',
      '@',
      ':',
      '/',
      '\\',
      '#',
      '?',
      '.',
      '%2e',
      '%40',
      '\t',
      '80',
      '[',
      ']',
    ];
    const hosts = parseScope({ allow: rules('host *.lab.test'), deny: rules('host prod.lab.test') });
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...parts), { maxLength: 6 }), (pieces) => {
        const url = `https://${pieces.join('')}`;
        if (checkTarget(hosts, url).allowed)
          assert.match(new URL(url).hostname, /^(?!prod\.lab\.test\.*$).+\.lab\.test\.*$/);
      }),
      fuzzOptions,
    );
  });
});
