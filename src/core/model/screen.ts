import { isPlainAscii } from '../text/fold';
import { textAt, type Sentence } from '../text/sentences';
import { lexicon } from './concepts';
import { pair } from './hash';

const START = 0x10000;

/**
 * The features of the first stage, which sees every sentence and so must be cheap: words and concepts, alone and in
 * twos. It reuses the hashes that splitting the text gave.
 */
export function screenFeatures(sentence: Sentence, features: number[]): number[] {
  const senses = lexicon();
  const mayBeIdeographic = !isPlainAscii(textAt(sentence));
  let count = 0;
  let lastWord = START;
  let lastSense = START;
  for (const word of sentence.words) {
    const both = pair(lastWord, word);
    features[count++] = word;
    features[count++] = both;
    lastWord = word;
    const sense = (mayBeIdeographic ? senses.get(both) : undefined) ?? senses.get(word);
    if (sense === undefined) continue;
    features[count++] = sense.id;
    features[count++] = pair(lastSense, sense.id);
    lastSense = sense.id;
  }
  features.length = count;
  return features;
}
