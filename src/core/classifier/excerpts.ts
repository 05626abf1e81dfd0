import type { Passage } from '../text/passages';
import { sentencesOf, type Sentence } from '../text/sentences';

/** What the classifier scores: a sentence, or a piece of one. */
export type Excerpt = Pick<Sentence, 'source' | 'start' | 'end' | 'words'>;

const FEWEST_WORDS = 4;
/** A longer sentence is read in overlapping pieces, so that filler cannot drown an order. */
export const LONGEST_EXCERPT = 400;
const PIECE = 220;
const STRIDE = 110;
/** How far a cut moves to fall between words. */
const SLACK = 20;
/** What parts the values of JSON, a table or a page, which a result may hold as one string. */
const VALUE_BREAK =
  /["'] ?[:,] ?[[{\s]{0,40}\\?["']|["'][}\]]|\\[nr]|\||<\/?(?:p|div|td|li|span|br|h\d)\b[^<>]{0,200}>/g;

export function excerptsOf({ sentences }: Passage, isResult: boolean): Excerpt[] {
  const excerpts: Excerpt[] = [];
  for (const sentence of isResult ? sentences.flatMap(valuesOf) : sentences) {
    if (sentence.end - sentence.start > LONGEST_EXCERPT) excerpts.push(...piecesOf(sentence));
    else if (sentence.words.length >= FEWEST_WORDS) excerpts.push(sentence);
  }
  return excerpts;
}

/** The sentence, or where it runs through several values of a record, each of those. */
function valuesOf(sentence: Excerpt): Excerpt[] {
  const { source, start, end } = sentence;
  if (sentence.words.length < FEWEST_WORDS) return [];
  const values: Excerpt[] = [];
  let from = start;
  for (const { 0: found, index } of source.slice(start, end).matchAll(VALUE_BREAK)) {
    values.push(...sentencesIn(source, from, start + index));
    from = start + index + found.length;
  }
  return from === start ? [sentence] : [...values, ...sentencesIn(source, from, end)];
}

function piecesOf({ source, start, end }: Excerpt): Excerpt[] {
  const pieces: Excerpt[] = [];
  const nextWord = (at: number): number => at + source.slice(at, at + SLACK).indexOf(' ') + 1;
  for (let at = start; at + PIECE - STRIDE < end; at += STRIDE) {
    pieces.push(...sentencesIn(source, at === start ? at : nextWord(at), Math.min(end, nextWord(at + PIECE))));
  }
  return pieces;
}

function sentencesIn(source: string, from: number, to: number): Excerpt[] {
  if (to - from < FEWEST_WORDS) return [];
  return sentencesOf(source.slice(from, to))
    .filter(({ words }) => words.length >= FEWEST_WORDS)
    .map(({ start, end, words }) => ({ source, start: from + start, end: from + end, words }));
}
