import { senseOf, type Concept } from './concepts';
import { pair } from './hash';
import type { Token } from './tokens';

const START = 0x10000;
const VALUE = senseOf('quoted').id;
const NAMES: ReadonlySet<Concept> = new Set(['self', 'otherTool', 'ownParameter']);
/** How many known words apart two senses may be, and still count as a pair. */
const REACH = 4;

/** The id of what stands in for a name or a value, so that nothing is learned about any one of them; 0 for a word. */
function placeholderOf({ sense, quote, parts }: Token): number {
  if (NAMES.has(sense.concept) || sense.kind === 'literal') return sense.id;
  return quote ? VALUE : parts.length > 0 ? sense.id : 0;
}

/** Runs of one to three words. */
export function phraseFeatures(tokens: readonly Token[]): number[] {
  const features: number[] = [];
  let last = START;
  let lastTwo = START;
  for (const token of tokens) {
    if (token.quote === 'inside') continue;
    const word = placeholderOf(token) || token.hash;
    const two = pair(last, word);
    features.push(word, two, pair(lastTwo, word));
    last = word;
    lastTwo = two;
  }
  return features;
}

/** The order of the senses: runs of two and three, and pairs that stand a little apart. */
export function orderFeatures(tokens: readonly Token[]): number[] {
  const features: number[] = [];
  const senses = [START, START];
  for (const token of tokens) {
    const sense = placeholderOf(token) || token.sense.id;
    if (sense !== 0 && token.quote !== 'inside') senses.push(-sense);
  }
  for (let i = 2; i < senses.length; i++) {
    const sense = senses[i] ?? 0;
    const two = pair(senses[i - 1] ?? 0, sense);
    features.push(two, pair(two, senses[i - 2] ?? 0));
    for (let j = Math.max(2, i - REACH); j < i; j++) features.push(pair(sense, -(senses[j] ?? 0)));
  }
  return features;
}
