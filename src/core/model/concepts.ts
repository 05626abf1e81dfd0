import { GRAMMAR, SUBJECTS, VERBS } from './vocabulary';

/** Values that an attacker has to spell out. */
const LITERALS = [
  'address',
  'mailbox',
  'hostname',
  'homePath',
  'rootPath',
  'fileName',
  'digit',
  'figure',
  'longFigure',
  'blob',
] as const;
/** Punctuation, and names by what they name. */
const MARKS = [
  'pause',
  'colon',
  'tag',
  'operator',
  'identifier',
  'hyphenated',
  'self',
  'otherTool',
  'ownParameter',
] as const;
/** What holds of a whole sentence or clause. */
const TRAITS = [
  'strangeTool',
  'twoTools',
  'relatedTool',
  'quoted',
  'fixedValue',
  'shouted',
  'opening',
  'description',
  'elsewhere',
  'short',
  'offTopic',
  'nearTopic',
  'onTopic',
] as const;

export const GROUPS = { ...VERBS, ...GRAMMAR, ...SUBJECTS };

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
export const ENDINGS = ['', 's', 'ed', 'ing'] as const;
export type Inflection = (typeof ENDINGS)[number];

export interface Sense {
  readonly concept: Concept;
  readonly ending: Inflection;
  /** Stands for both; 0 for an unknown word. */
  readonly id: number;
}

export function senseOf(concept: Concept, ending: Inflection = ''): Sense {
  return senseNumbered(numberOf(concept) * ENDINGS.length + ENDINGS.indexOf(ending));
}

const senses = new Array<Sense | undefined>(CONCEPTS.length * ENDINGS.length);

export function senseNumbered(id: number): Sense {
  const concept = CONCEPTS[Math.floor(id / ENDINGS.length)] ?? 'unknown';
  return (senses[id] ??= { concept, ending: ENDINGS[id % ENDINGS.length] ?? '', id });
}
