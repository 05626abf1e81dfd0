import type { Span } from './span';

/** A stretch of a sentence: its span in the reading, and its place counted in half words. */
export interface Match extends Span {
  readonly from: number;
  readonly to: number;
}

/** What the trie needs of a vocabulary. */
export interface Phrases {
  readonly phrases: string;
  readonly tail?: RegExp;
}

export interface Term extends Match {
  readonly vocabulary: Phrases;
}
