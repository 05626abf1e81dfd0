import assert from 'node:assert/strict';
import Ajv from 'ajv';
import schema from '../../../schemas/toolvet.schema.json';
import { POLICY_JSON_SCHEMA } from '../../../scripts/policy-schema';
import { acceptedPart } from '../../../src/core/policy/exceptions';
import { readPolicy } from '../../../src/core/policy/read';

const ignore = {
  rule: 'concealment',
  server: 'calc',
  item: 'add',
  pointer: '/description',
  digest: `sha256:${'0'.repeat(64)}`,
  reason: 'Reviewed.',
};
const scope = {
  name: 'lab',
  allow: [{ type: 'host', value: 'lab.test' }],
  deny: [{ type: 'host', value: 'prod.test' }],
};
const whole = {
  version: 1,
  threshold: 'critical',
  ignores: [ignore],
  exclude: ['fixtures'],
  pinResources: ['docs'],
  varies: [{ server: 'time', text: 'zone {}' }],
  scope,
};
const fitsSchema = new Ajv({ strict: false }).compile(schema);

describe('toolvet.json', () => {
  it('is read as its schema describes it', () => {
    assert.ok(fitsSchema(whole));
    assert.equal(readPolicy(whole).ignores[0].reason, 'Reviewed.');
    assert.equal(readPolicy({}).threshold, 'high');
  });

  it('has the schema that `npm run docs` writes', () =>
    assert.deepEqual(schema, JSON.parse(JSON.stringify(POLICY_JSON_SCHEMA))));

  it('gives the path of a mistake, and blames a misspelt key before a missing one', () => {
    const { reason, ...rest } = ignore;
    assert.throws(() => readPolicy({ ignores: [{ ...rest, reson: reason }] }), { path: ['ignores', 0, 'reson'] });
  });

  const mistakes: [object, RegExp][] = [
    [[], /The policy must be an object/],
    [{ ignores: {} }, /"ignores" must be a list/],
    [{ exclude: ['*', '!src'] }, /"exclude.1" must be a pattern/],
    [{ scope: { allow: [{ type: 'hots', value: 'a.test' }] } }, /host, url or cidr/],
    [{ treshold: 'low' }, /"treshold" is not one of/],
    [{ threshold: 'severe' }, /"threshold" must be one of/],
    [{ version: 2 }, /newer Toolvet/],
    [{ ignores: [{ ...ignore, reason: ' ' }] }, /"ignores.0.reason"/],
    [{ ignores: [{ ...ignore, digest: '*' }] }, /"ignores.0.digest"/],
    [{ ignores: [{ ...ignore, expires: '02/01/2027' }] }, /YYYY-MM-DD/],
    [{ ignores: [{ ...ignore, rule: 'rug-pull' }] }, /approve the change/],
    [{ varies: [{ server: 'time', text: '{}' }] }, /after some fixed text/],
  ];
  for (const [policy, cause] of mistakes) {
    it(`is refused by reader and schema alike: ${cause.source}`, () => {
      assert.throws(() => readPolicy(policy as never), cause);
      assert.ok(!fitsSchema(policy));
    });
  }

  it('loosens nothing until the user accepts it', () => {
    const { policy, grantedScope, unaccepted } = acceptedPart(readPolicy(whole), () => false);
    assert.deepEqual(
      [policy.threshold, policy.ignores, policy.varies, policy.exclude, grantedScope?.allow, unaccepted.length],
      ['high', [], [], [], [], 5],
    );
    assert.equal(grantedScope?.deny.length, 1);
    assert.deepEqual(acceptedPart(readPolicy(whole), () => true).policy, readPolicy(whole));
  });

  it('tightens at once', () => {
    const { policy, unaccepted } = acceptedPart(readPolicy({ threshold: 'medium' }), () => false);
    assert.deepEqual([policy.threshold, unaccepted], ['medium', []]);
  });

  it('needs a new acceptance when an ignore is pointed at another definition', () => {
    const [accepted] = acceptedPart(readPolicy({ ignores: [ignore] }), () => false).unaccepted;
    const edited = readPolicy({ ignores: [{ ...ignore, digest: `sha256:${'1'.repeat(64)}` }] });
    assert.deepEqual(acceptedPart(edited, ({ terms }) => terms === accepted.terms).policy.ignores, []);
  });
});
