import type { Reading } from './reading';
import { readingsOf } from './readings';
import { sentencesOf, type Sentence } from './sentences';

/** A reading, taken apart. */
export interface Passage {
  readonly reading: Reading;
  readonly sentences: readonly Sentence[];
}

/** The first is the text as it looks. */
export type Passages = readonly [Passage, ...Passage[]];

/** Schemas repeat their keys and short phrases endlessly. */
const remembered = new Map<string, Passages>();
const LONGEST_REMEMBERED = 24;
const MOST_REMEMBERED = 20_000;

export function passagesOf(text: string): Passages {
  if (text.length > LONGEST_REMEMBERED) return read(text);
  let passages = remembered.get(text);
  if (!passages) {
    if (remembered.size === MOST_REMEMBERED) remembered.clear();
    remembered.set(text, (passages = read(text)));
  }
  return passages;
}

function read(text: string): Passages {
  return readingsOf(text).map((reading) => ({ reading, sentences: sentencesOf(reading.text) })) as [Passage, ...Passage[]];
}
