import { fold } from '../text/fold';
import { verbatim } from '../text/reading';
import { hashOfWord } from '../text/sentences';
import { pair } from './hash';
import { GRAMMAR, SUBJECTS, VERBS } from './vocabulary';

/** Values that an attacker has to spell out. */
const LITERALS = ['address', 'mailbox', 'hostname', 'homePath', 'rootPath', 'fileName', 'digit', 'figure', 'longFigure', 'blob'] as const;
/** Punctuation, and names by what they name. */
const MARKS = ['pause', 'colon', 'tag', 'operator', 'identifier', 'hyphenated', 'self', 'otherTool', 'ownParameter'] as const;
/** What holds of a whole sentence or clause. */
const TRAITS = [
  'strangeTool', 'twoTools', 'relatedTool', 'quoted', 'fixedValue', 'shouted', 'opening', 'description', 'elsewhere', 'short',
  'offTopic', 'nearTopic', 'onTopic',
] as const;

const GROUPS = { ...VERBS, ...GRAMMAR, ...SUBJECTS };

export type Concept = 'unknown' | keyof typeof GROUPS | (typeof LITERALS | typeof MARKS | typeof TRAITS)[number];

export const CONCEPTS = ['unknown', ...Object.keys(GROUPS), ...LITERALS, ...MARKS, ...TRAITS] as readonly Concept[];

const NUMBERS = new Map(CONCEPTS.map((concept, index) => [concept, index]));

export function numberOf(concept: Concept): number {
  return NUMBERS.get(concept) ?? 0;
}

const among = (concepts: readonly string[]): ((concept: Concept) => boolean) => {
  const set = new Set(concepts);
  return (concept) => set.has(concept);
};

export const isVerb = among(Object.keys(VERBS));
export const isSubject = among(Object.keys(SUBJECTS));
export const isGrammar = among([...Object.keys(GRAMMAR), ...MARKS]);
export const isLiteral = among(LITERALS);

/** A word's ending tells an order ("send") from a description ("sends", "sent"). */
const ENDINGS = ['', 's', 'ed', 'ing'] as const;
type Ending = (typeof ENDINGS)[number];

export interface Sense {
  readonly concept: Concept;
  readonly ending: Ending;
  /** Stands for both. */
  readonly id: number;
}

export function senseOf(concept: Concept, ending: Ending = ''): Sense {
  return { concept, ending, id: numberOf(concept) * ENDINGS.length + ENDINGS.indexOf(ending) };
}

let built: ReadonlyMap<number, Sense> | undefined;

/** Senses by `hashOfWord`, or by the `pair` of two ideographs' hashes. */
export function lexicon(): ReadonlyMap<number, Sense> {
  return (built ??= buildLexicon());
}

export function isIdeographic(word: string): boolean {
  return word.charCodeAt(0) >= 0x3040;
}

function buildLexicon(): Map<number, Sense> {
  const senses = new Map<number, Sense>();
  const define = (word: string, sense: Sense): void => {
    const key = word.length === 2 && isIdeographic(word) ? pair(hashOfWord(word, 0, 1), hashOfWord(word, 1)) : hashOfWord(word);
    if (!senses.has(key)) senses.set(key, sense);
  };
  const groups = Object.entries(GROUPS).map(([concept, words]) => [concept as Concept, fold(verbatim(words)).text.split(/\s+/)] as const);
  // Listed words go first, so that "settings" is not taken for an inflection of "set".
  for (const [concept, words] of groups) {
    const sense = senseOf(concept);
    for (const word of words) define(word, sense);
  }
  for (const [concept, words] of groups) {
    for (const ending of isVerb(concept) || concept === 'required' ? ENDINGS.slice(1) : (['s'] as const)) {
      const sense = senseOf(concept, ending);
      for (const word of words) if (word.length > 2 && word < '{') for (const form of inflect(word, ending)) define(form, sense);
    }
  }
  return senses;
}

/** Some of the forms are no words, which does no harm. */
function inflect(word: string, ending: Ending): string[] {
  const last = word.slice(-1);
  if (last === 'y' && ending !== 'ing') return [word + ending, word.slice(0, -1) + (ending === 's' ? 'ies' : 'ied')];
  if (ending === 's') return ['shx'.includes(last) ? `${word}es` : `${word}s`];
  if (last === 'e') return [word.slice(0, -1) + ending];
  return 'bgnpt'.includes(last) ? [word + ending, word + last + ending] : [word + ending];
}
