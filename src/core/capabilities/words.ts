import { remembered } from '../collections';

/** Words in their base form, as `wordsOf` gives them. */
export type WordSet = ReadonlySet<string>;

const WORD = /JavaScript|GraphQL|PowerShell|[A-Z]{2,40}s?(?![a-z])|(?:\b\d)?[A-Z]?[a-z]+/g;

/** A plural, or a verb's third person, loses its ending. Both text and word lists pass through here. */
function baseOf(word: string): string {
  if (word.length < 4 || !word.endsWith('s') || /(?:ss|us|is|^news)$/.test(word)) return word;
  if (word.endsWith('ies') && word !== 'cookies') return `${word.slice(0, -3)}y`;
  return word.slice(0, /(?:ch|sh|ss|x)es$/.test(word) && word !== 'caches' ? -2 : -1);
}

const knownBase = remembered((word) => baseOf(word.toLowerCase()));

/** `listPullRequests` and "Lists pull requests" give the same words. */
export function wordsOf(text: string): string[] {
  const words: string[] = text.match(WORD) ?? [];
  for (let index = 0; index < words.length; index++) words[index] = knownBase(words[index] ?? '');
  return words;
}

export function wordSet(...lists: (string | WordSet)[]): WordSet {
  return new Set(lists.flatMap((list) => (typeof list === 'string' ? wordsOf(list) : [...list])));
}

export function hasAny(words: readonly string[], wanted: WordSet): boolean {
  for (const word of words) if (wanted.has(word)) return true;
  return false;
}
