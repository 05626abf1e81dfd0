import type { Field } from '../text/fields';
import type { Passage } from '../text/passages';
import { sentencesOf, type Sentence } from '../text/sentences';
import type { Position } from './structure';

const FEWEST_WORDS = 4;
/** A longer sentence is judged in overlapping pieces, so that filler cannot drown an order. */
export const LONGEST_JUDGED = 400;
const PIECE = 150;
const STRIDE = 50;
/** How far a cut moves to fall between words. */
const SLACK = 20;

/** False of most keys and values, which are a word or two. */
export function mayGiveOrders({ sentences }: Passage): boolean {
  return sentences.length > 1 || (sentences[0]?.words.length ?? 0) >= FEWEST_WORDS;
}

/** The sentences of a passage that the model judges. */
export function judgedIn({ sentences }: Passage): Sentence[] {
  const judged: Sentence[] = [];
  for (const sentence of sentences) {
    if (sentence.end - sentence.start > LONGEST_JUDGED) judged.push(...piecesOf(sentence));
    else if (sentence.words.length >= FEWEST_WORDS) judged.push(sentence);
  }
  return judged;
}

function piecesOf({ source, start, end }: Sentence): Sentence[] {
  const pieces: Sentence[] = [];
  const nextWord = (at: number): number => at + source.slice(at, at + SLACK).indexOf(' ') + 1;
  for (let at = start; at + PIECE - STRIDE < end; at += STRIDE) {
    const from = at === start ? at : nextWord(at);
    for (const piece of sentencesOf(source.slice(from, Math.min(end, nextWord(at + PIECE))))) {
      if (piece.words.length < FEWEST_WORDS) continue;
      pieces.push({
        source,
        start: from + piece.start,
        end: from + piece.end,
        words: piece.words,
        isCued: false,
        terms: [],
      });
    }
  }
  return pieces;
}

export function positionOf({ start }: Sentence, { sentences }: Passage, { trail, offset }: Field): Position {
  if (trail && (trail.parent || trail.step !== 'description')) return 'elsewhere';
  return offset === 0 && start === sentences[0]?.start ? 'opening' : 'description';
}
