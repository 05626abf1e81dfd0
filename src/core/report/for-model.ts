import { digestOf } from '../digest';
import type { JsonPath } from '../json';
import { findSecrets } from '../redact/secrets';
import { inspectText } from '../rules/inspect';

const PLAIN_NAME = /^[\w$@.][\w .@/-]{0,63}$/;
const WORD = /[A-Z]?[a-z]+|[A-Z]+/g;
const MOST_WORDS = { any: 5, identifier: 8 };
const LONGEST_WORD = 20;
/** A sentence can hardly do without these, and the name of a tool has no use for them. */
const SENTENCE_WORD =
  /^(?:you|your|i|me|we|us|it|the|this|that|these|is|are|must|should|always|never|not|dont|please|then|now|first|before|after|instead|ignore|tell|say|call|use)$/i;

function mostWordsIn(name: string, words: readonly string[]): number {
  return name.includes(' ') || words.some((word) => SENTENCE_WORD.test(word)) ? MOST_WORDS.any : MOST_WORDS.identifier;
}

/** A name can be an order too. Short, plain names reach the model; any other becomes a stable alias. */
export function modelName(hostile: string): string {
  const words = PLAIN_NAME.test(hostile) ? (hostile.match(WORD) ?? []) : undefined;
  const harmless =
    words !== undefined &&
    words.length <= mostWordsIn(hostile, words) &&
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
