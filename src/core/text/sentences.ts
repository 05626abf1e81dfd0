import { endOfWord, kindOf, lowerOf, SEPARATOR, SYMBOL } from './characters';
import { prepareTrie, startsCue, termsIn } from './phrase-trie';
import type { Span } from './span';
import type { Term } from './term';

/** Its span, like those of its terms, is in `source`. */
export interface Sentence extends Span {
  /** The whole reading that it is part of. */
  readonly source: string;
  /** The `hashOfWord` of each word, with identifiers split and punctuation left out. */
  readonly words: readonly number[];
  /** False only if it holds no phrase that was registered as a cue. */
  readonly isCued: boolean;
  /** Filled in by `termsOf`. */
  terms: readonly Term[] | undefined;
}

/** The phrases that some vocabulary knows, in order. Few sentences are ever asked. */
export function termsOf(sentence: Sentence): readonly Term[] {
  return (sentence.terms ??= termsIn(sentence.source, sentence.start, sentence.end));
}

const NEWLINE = 10;
const FULL_STOP =
  /[。।؟]|[!?](?![\w=!-])|(?<!\b(?:e\.g|i\.e|etc|vs|\d)|\.)\.(?=["')*]{0,3}(?:\s|$))|(?<=[\w.]{2}\d)\.(?= [A-Z])/y;
/** A paragraph, list entry, heading, `label:` or capital: anything else continues a wrapped line. */
const FRESH_LINE =
  /(?<!:\r?)\n[ \t]{0,40}(?:[\r\n]|[-*•#]{1,4} |\d{1,2}[.)] |\w{1,40}(?: \([^)\n]{1,60}\))?:|[A-Z][a-z]|[\u4e00-\u9fff])/y;
/** Fewer words than this are a heading, or a sentence dealt out over lines. */
const SHORTEST_LINE = 3;

/** Splits a folded text into sentences, and finds their words on the way. */
export function sentencesOf(source: string): Sentence[] {
  prepareTrie();
  const sentences: Sentence[] = [];
  for (let offset = 0; offset < source.length;) {
    const sentence = readSentence(source, offset);
    if (!sentence) break;
    sentences.push(sentence);
    offset = sentence.end;
  }
  return sentences;
}

export function firstSentenceOf(source: string): Sentence | undefined {
  prepareTrie();
  return readSentence(source, 0);
}

function readSentence(source: string, offset: number): Sentence | undefined {
  const words: number[] = [];
  let isCued = false;
  let start = -1;
  let end = offset;
  for (let i = offset; i < source.length;) {
    const code = source.charCodeAt(i);
    const kind = kindOf(code);
    if (kind === SEPARATOR) {
      if (code === NEWLINE && words.length >= SHORTEST_LINE && isAt(FRESH_LINE, source, i)) break;
      i++;
      continue;
    }
    if (start < 0) start = i;
    isCued ||= startsCue(source, i);
    end = endOfWord(source, i);
    if (kind !== SYMBOL) words.push(hashOfWord(source, i, end));
    else if (mayStop(code) && isAt(FULL_STOP, source, i)) break;
    i = end;
  }
  return start < 0 ? undefined : { source, start, end, words, isCued, terms: undefined };
}

function mayStop(code: number): boolean {
  return code === 0x2e || code === 0x21 || code === 0x3f || code > 0x7f;
}

function isAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}

/** FNV-1a of the lower-case word, cut to 30 bits so that it stays a small integer. */
export function hashOfWord(text: string, start = 0, end = text.length): number {
  let hash = 0x811c9dc5 | 0;
  for (let i = start; i < end; i++) hash = Math.imul(hash ^ lowerOf(text.charCodeAt(i)), 0x01000193);
  return hash >>> 2;
}

export function textAt(sentence: Pick<Sentence, 'source' | 'start' | 'end'>, span: Span = sentence): string {
  return sentence.source.slice(span.start, span.end);
}
