import { UserError } from '../errors';
import { isSeverity, SEVERITIES } from '../findings/severity';
import { isJsonArray, isJsonObject, type Json, type JsonObject, type JsonPath } from '../json';
import { VARYING_WORD } from '../pins/mask';
import { parseScope } from '../scope/scope';
import { canIgnore, type Ignore } from './ignore';
import { DEFAULT_POLICY, type Policy, type VaryingPhrase } from './policy';

const VERSION = 1;

/** A mistake in `toolvet.json`, with the path of the value at fault. */
export class PolicyError extends UserError {
  constructor(
    readonly path: JsonPath,
    problem: string,
  ) {
    super(`${path.length > 0 ? `"${path.join('.')}"` : 'The policy'} ${problem}.`);
  }
}

/** A misspelt key would silently drop a rule that the team relies on, so unknown keys are errors. */
function objectOf(value: Json, path: JsonPath, keys: readonly string[]): JsonObject {
  if (!isJsonObject(value)) throw new PolicyError(path, 'must be an object');
  const stranger = Object.keys(value).find((key) => !keys.includes(key));
  if (stranger !== undefined) throw new PolicyError([...path, stranger], `is not one of ${keys.join(', ')}`);
  return value;
}

function listOf<Value>(value: Json | undefined, key: string, read: (value: Json, path: JsonPath) => Value): Value[] {
  if (value !== undefined && !isJsonArray(value)) throw new PolicyError([key], 'must be a list');
  return (value ?? []).map((member, index) => read(member, [key, index]));
}

function textOf(value: Json | undefined, path: JsonPath, shape = /\S/, expected = 'some text'): string {
  if (typeof value !== 'string' || !shape.test(value)) throw new PolicyError(path, `must be ${expected}`);
  return value;
}

function readIgnore(value: Json, path: JsonPath): Ignore {
  const fields = objectOf(value, path, ['rule', 'server', 'source', 'item', 'pointer', 'digest', 'reason', 'expires']);
  const text = (key: string, shape?: RegExp, expected?: string): string =>
    textOf(fields[key], [...path, key], shape, expected);
  if (!canIgnore(text('rule')))
    throw new PolicyError([...path, 'rule'], 'cannot be ignored: approve the change instead');
  return {
    rule: text('rule'),
    server: text('server'),
    source: 'source' in fields ? text('source') : undefined,
    item: text('item', /^/),
    pointer: text('pointer', /^(?:\/|$)/, 'a JSON pointer such as "/description"'),
    digest: text('digest', /^sha256:[\da-f]{64}$/, 'the digest that `scan --format json` gives for the finding'),
    reason: text('reason'),
    expires:
      'expires' in fields
        ? text('expires', /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])$/, 'a date as YYYY-MM-DD')
        : undefined,
  };
}

function readPhrase(value: Json, path: JsonPath): VaryingPhrase {
  const fields = objectOf(value, path, ['server', 'text']);
  const text = textOf(fields.text, [...path, 'text']);
  const [before = '', after, ...more] = text.split(VARYING_WORD);
  if (after === undefined || more.length > 0 || before.trim().length < 3) {
    throw new PolicyError(
      [...path, 'text'],
      `must hold one ${VARYING_WORD} after some fixed text, such as "Host name: ${VARYING_WORD}"`,
    );
  }
  return { server: textOf(fields.server, [...path, 'server']), text };
}

export function readPolicy(root: Json): Policy {
  if (isJsonObject(root) && (root.version ?? VERSION) !== VERSION) {
    throw new PolicyError(['version'], `is not ${VERSION}: the file may need a newer Toolvet`);
  }
  const fields = objectOf(root, [], ['$schema', 'version', 'threshold', 'ignores', 'pinResources', 'varies', 'scope']);
  const threshold = fields.threshold ?? DEFAULT_POLICY.threshold;
  if (!isSeverity(threshold)) throw new PolicyError(['threshold'], `must be one of ${SEVERITIES.join(', ')}`);
  return {
    threshold,
    ignores: listOf(fields.ignores, 'ignores', readIgnore),
    pinResources: listOf(fields.pinResources, 'pinResources', (name, path) => textOf(name, path)),
    varies: listOf(fields.varies, 'varies', readPhrase),
    scope: fields.scope === undefined ? undefined : parseScope(fields.scope),
  };
}
