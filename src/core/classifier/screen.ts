import { pair } from './hash';
import { LONGEST_EXCERPT, type Excerpt } from './excerpts';
import { senseTable } from './senses';

const START = 0x10000;
const FEATURES_PER_WORD = 4;
/** Words this short on average are the characters of Chinese or Japanese, which are known in twos. */
const IDEOGRAPHIC_WORD_LENGTH = 3;

export const screenBuffer = new Int32Array(FEATURES_PER_WORD * LONGEST_EXCERPT);

/**
 * Fills `screenBuffer` with a sentence's words and senses, alone and in twos, and says how many features that makes:
 * none if no word is known, as in a regular expression or a language that the classifier cannot read.
 * Every sentence comes here, so this reuses the hashes that splitting the text gave, and allocates nothing.
 */
export function writeScreenFeatures({ words, start, end }: Excerpt): number {
  const known = senseTable();
  const isIdeographic = end - start < IDEOGRAPHIC_WORD_LENGTH * words.length;
  let count = 0;
  let lastWord = START;
  let lastSense = START;
  for (let i = 0; i < words.length; i++) {
    const word = words[i] ?? 0;
    const both = pair(lastWord, word);
    screenBuffer[count++] = word;
    screenBuffer[count++] = both;
    lastWord = word;
    const sense = (isIdeographic && known.idOf(both)) || known.idOf(word);
    if (sense === 0) continue;
    screenBuffer[count++] = sense;
    screenBuffer[count++] = pair(lastSense, sense);
    lastSense = sense;
  }
  return lastSense === START ? 0 : count;
}
