import { DIGIT, endOfWord, kindOf, lowerOf, SEPARATOR } from './characters';
import { fold } from './fold';
import type { Match, Term, Vocabulary } from './patterns';
import { verbatim } from './reading';

/**
 * The phrases of all vocabularies in one trie, so that a text is searched once however many rules there are. Case and
 * separators are left out of it: `api key` also matches `API_KEY`, `apiKey` and `a p i k e y`.
 */
const ROOT = 0;
const TABLE_SIZE = 1 << 17;
/** An open-addressed table of edges: a key made of parent and character, then the child. */
const edges = new Int32Array(2 * TABLE_SIZE);
const endings: (Ending | undefined)[] = [undefined];
const unlearned: Vocabulary[] = [];
const LONGEST_PAUSE = 24;

interface Ending {
  readonly vocabulary: Vocabulary;
  /** The rest of the word may be anything. */
  readonly isStem: boolean;
  readonly next: Ending | undefined;
}

export function register(vocabulary: Vocabulary): void {
  unlearned.push(vocabulary);
}

/** Building waits for the first text, so that commands which inspect nothing start quickly. */
export function prepareLexicon(): void {
  for (let vocabulary; (vocabulary = unlearned.pop()); ) {
    for (const phrase of vocabulary.phrases.split(',')) learn(fold(verbatim(phrase.trim())).text, vocabulary);
  }
}

function learn(phrase: string, vocabulary: Vocabulary): void {
  let node = ROOT;
  for (let i = 0; i < phrase.length; i++) {
    const code = phrase.charCodeAt(i);
    if (kindOf(code) === SEPARATOR) continue;
    const key = keyOf(node, code);
    const slot = slotOf(key);
    edges[slot] = key;
    node = edges[slot + 1] ||= endings.push(undefined) - 1;
  }
  const isStem = phrase.endsWith('*');
  const next = endings[node];
  if (node !== ROOT && (next?.vocabulary !== vocabulary || isStem)) endings[node] = { vocabulary, isStem, next };
}

function keyOf(node: number, code: number): number {
  return (node << 16) | lowerOf(code);
}

function slotOf(key: number): number {
  let slot = (Math.imul(key, 0x9e3779b1) >>> 15) << 1;
  while (edges[slot] !== key && edges[slot] !== 0) slot = (slot + 2) % edges.length;
  return slot;
}

/** Adds a term for each phrase that starts with the word at `start`. `from` is that word's place in its sentence. */
export function findTerms(text: string, start: number, from: Match['from'], terms: Term[]): void {
  let node = ROOT;
  let to = from;
  for (let i = start, wordEnd = start, pause = 0; i < text.length && pause < LONGEST_PAUSE; i++) {
    const code = text.charCodeAt(i);
    const kind = kindOf(code);
    if (kind === SEPARATOR) {
      pause++;
      continue;
    }
    node = edges[slotOf(keyOf(node, code)) + 1] ?? ROOT;
    if (node === ROOT) return;
    if (i >= wordEnd) {
      wordEnd = endOfWord(text, i);
      to += widthOf(kind);
      pause = 0;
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
export function widthOf(kind: number): number {
  return kind <= DIGIT ? 2 : kind < SEPARATOR ? 1 : 0;
}
