import type { Reading } from './reading';
import { readingsOf } from './readings';
import { sentencesOf, type Sentence } from './sentences';

/** A reading, taken apart. */
export interface Passage {
  readonly reading: Reading;
  readonly sentences: readonly Sentence[];
}

/** The first is the text as it looks. */
export function passagesOf(text: string, traits?: number): readonly [Passage, ...Passage[]] {
  const readings = readingsOf(text, traits);
  const passages: [Passage, ...Passage[]] = [passageOf(readings[0])];
  for (const reading of readings) if (reading !== readings[0]) passages.push(passageOf(reading));
  return passages;
}

export function passageOf(reading: Reading): Passage {
  return { reading, sentences: sentencesOf(reading.text) };
}
