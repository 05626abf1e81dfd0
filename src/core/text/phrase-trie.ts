import { DIGIT, endOfWord, kindOf, lowerOf, SEPARATOR } from './characters';
import { foldCharacters } from './fold';
import { verbatim } from './reading';
import type { Phrases, Term } from './term';

/**
 * The phrases of all vocabularies in one trie, so that a text is searched once however many rules there are. Case and
 * separators are left out of it: `api key` also matches `API_KEY`, `apiKey` and `a p i k e y`.
 */
const ROOT = 0;
const MOST_NODES = 0x8000;
/** Edges by small letter, a row for each node. The few by other characters go in a map. */
const letterEdges = new Uint16Array(MOST_NODES * 32);
const otherEdges = new Map<number, number>();
const endings: (PhraseEnd | undefined)[] = [undefined];
/** For each node, whether it is on the way to a cue, and whether a cue ends there. */
const cueMarks = new Uint8Array(MOST_NODES);
const LEADS_TO_CUE = 1;
const ENDS_CUE = 2;
const unlearned = new Set<Phrases>();
const cues = new Set<Phrases>();
const LONGEST_PAUSE = 24;

interface PhraseEnd {
  readonly vocabulary: Phrases;
  /** The rest of the word may be anything. */
  readonly isStem: boolean;
  readonly next: PhraseEnd | undefined;
}

export function register(vocabulary: Phrases): void {
  unlearned.add(vocabulary);
}

/** Makes `startsCue` watch for the phrases of a vocabulary. */
export function registerCue(vocabulary: Phrases): void {
  if (!cues.has(vocabulary)) unlearned.add(vocabulary);
  cues.add(vocabulary);
}

/** Building waits for the first text, so that commands which inspect nothing start quickly. */
export function prepareTrie(): void {
  if (unlearned.size === 0) return;
  for (const vocabulary of unlearned) {
    const isCue = cues.has(vocabulary);
    for (const phrase of foldCharacters(verbatim(vocabulary.phrases)).text.split(',')) learn(phrase, vocabulary, isCue);
  }
  unlearned.clear();
  if (endings.length > MOST_NODES) throw new Error('The vocabularies have outgrown the trie.');
}

function learn(phrase: string, vocabulary: Phrases, isCue: boolean): void {
  let node = ROOT;
  for (let i = 0; i < phrase.length; i++) {
    const code = phrase.charCodeAt(i);
    if (kindOf(code) === SEPARATOR) continue;
    node = childOf(node, code) || addChild(node, code);
    if (isCue) cueMarks[node] ||= LEADS_TO_CUE;
  }
  if (isCue) cueMarks[node] = ENDS_CUE;
  const isStem = phrase.endsWith('*');
  for (let ending = endings[node]; ending; ending = ending.next) {
    if (ending.vocabulary === vocabulary && ending.isStem === isStem) return;
  }
  endings[node] = { vocabulary, isStem, next: endings[node] };
}

function childOf(node: number, code: number): number {
  const letter = (code | 0x20) - 0x61;
  if (letter >= 0 && letter < 26) return letterEdges[node * 32 + letter] ?? ROOT;
  return otherEdges.get((node << 16) | lowerOf(code)) ?? ROOT;
}

function addChild(node: number, code: number): number {
  const child = endings.push(undefined) - 1;
  const letter = (code | 0x20) - 0x61;
  if (letter >= 0 && letter < 26) letterEdges[node * 32 + letter] = child;
  else otherEdges.set((node << 16) | lowerOf(code), child);
  return child;
}

/** True whenever a cue's phrase starts at `start`, and rarely otherwise. It runs on every word, so it allocates nothing. */
export function startsCue(text: string, start: number): boolean {
  let node = ROOT;
  for (let i = start, pause = 0; i < text.length && pause < LONGEST_PAUSE; i++) {
    const code = text.charCodeAt(i);
    if (kindOf(code) === SEPARATOR) {
      pause++;
      continue;
    }
    pause = 0;
    node = childOf(node, code);
    const mark = cueMarks[node];
    if (mark === 0) return false;
    if (mark === ENDS_CUE && endsCue(node, text, i + 1)) return true;
  }
  return false;
}

function endsCue(node: number, text: string, end: number): boolean {
  const isMidWord = end < text.length && isSmall(text.charCodeAt(end - 1)) && isSmall(text.charCodeAt(end));
  for (let ending = endings[node]; ending; ending = ending.next) {
    const { vocabulary, isStem } = ending;
    if (
      (isStem || !isMidWord) &&
      cues.has(vocabulary) &&
      (!vocabulary.tail || endOfTail(vocabulary.tail, text, end) > 0)
    )
      return true;
  }
  return false;
}

function isSmall(code: number): boolean {
  return code >= 0x61 && code <= 0x7a;
}

/** The phrases that start between `start` and `end`. */
export function termsIn(text: string, start: number, end: number): Term[] {
  const terms: Term[] = [];
  for (let i = start, place = 0; i < end; i = endOfWord(text, i)) {
    const kind = kindOf(text.charCodeAt(i));
    if (kind === SEPARATOR) continue;
    addTermsAt(text, i, place, terms);
    place += widthOf(kind);
  }
  return terms;
}

function addTermsAt(text: string, start: number, from: number, terms: Term[]): void {
  let node = ROOT;
  let to = from;
  for (let i = start, wordEnd = start, pause = 0; i < text.length && pause < LONGEST_PAUSE; i++) {
    const code = text.charCodeAt(i);
    const kind = kindOf(code);
    if (kind === SEPARATOR) {
      pause++;
      continue;
    }
    pause = 0;
    node = childOf(node, code);
    if (node === ROOT) return;
    if (i >= wordEnd) {
      wordEnd = endOfWord(text, i);
      to += widthOf(kind);
    }
    for (let ending = endings[node]; ending; ending = ending.next) {
      if (i + 1 !== wordEnd && !ending.isStem) continue;
      const { vocabulary } = ending;
      const end = vocabulary.tail ? endOfTail(vocabulary.tail, text, i + 1) : wordEnd;
      if (end > 0) terms.push({ vocabulary, start, end, from, to });
    }
  }
}

function endOfTail(tail: RegExp, text: string, start: number): number {
  tail.lastIndex = start;
  return tail.test(text) ? tail.lastIndex : 0;
}

/** How far a token moves a reader along, in half words: punctuation not at all, a Chinese character by half. */
function widthOf(kind: number): number {
  return kind <= DIGIT ? 2 : kind < SEPARATOR ? 1 : 0;
}
