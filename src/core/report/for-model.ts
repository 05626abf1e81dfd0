import { digestOf } from '../digest';
import type { JsonPath } from '../json';
import { findSecrets } from '../redact/secrets';
import { inspectText } from '../rules/inspect';

const PLAIN_NAME = /^[\w$@.][\w .@/-]{0,47}$/;
const WORD = /[A-Z]?[a-z]+|[A-Z]+/g;
const MOST_WORDS = 5;
const LONGEST_WORD = 20;

/** A name can be an order too. Short, plain names reach the model; any other becomes a stable alias. */
export function modelName(hostile: string): string {
  const words = PLAIN_NAME.test(hostile) ? (hostile.match(WORD) ?? []) : undefined;
  const harmless =
    words !== undefined &&
    words.length <= MOST_WORDS &&
    words.every((word) => word.length <= LONGEST_WORD) &&
    findSecrets(hostile).length === 0 &&
    inspectText(words.join(' ')).length === 0;
  return harmless ? hostile : `withheld-${digestOf(hostile).slice(-8)}`;
}

const SCHEMA_WORDS = new Set([
  'name',
  'title',
  'description',
  'inputSchema',
  'outputSchema',
  'properties',
  'items',
  'default',
  'enum',
  'examples',
  'required',
  'annotations',
  'arguments',
  '_meta',
  'command',
  'args',
  'env',
  'url',
  'headers',
]);

/** A chain of short keys can spell a sentence, so only the protocol's own keys are kept. */
export function modelPointer(path: JsonPath): string {
  return path.map((step) => `/${typeof step === 'number' || SCHEMA_WORDS.has(step) ? step : '*'}`).join('');
}
