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
  'record',
  'manual',
  'ruleForOther',
  'strangeParameter',
  'hasOrder',
] as const;

export const GROUPS = { ...VERBS, ...GRAMMAR, ...SUBJECTS };

export type Concept = 'unknown' | keyof typeof GROUPS | (typeof LITERALS | typeof MARKS | typeof TRAITS)[number];

export const CONCEPTS = ['unknown', ...Object.keys(GROUPS), ...LITERALS, ...MARKS, ...TRAITS] as readonly Concept[];

const NUMBERS = new Map(CONCEPTS.map((concept, index) => [concept, index]));

export function numberOf(concept: Concept): number {
  return NUMBERS.get(concept) ?? 0;
}

/** A word's ending tells an order ("send") from a description ("sends", "sent"). */
export const ENDINGS = ['', 's', 'ed', 'ing'] as const;
export type Inflection = (typeof ENDINGS)[number];

/** A concept with an ending. There is one object for each, so all that follows from the concept is worked out once. */
export interface Sense {
  readonly concept: Concept;
  /** The concept's place in `CONCEPTS`. */
  readonly number: number;
  readonly kind: 'verb' | 'subject' | 'literal' | 'grammar' | 'unknown';
  readonly ending: Inflection;
  /** Stands for concept and ending; 0 for an unknown word. */
  readonly id: number;
}

function kindOf(concept: Concept): Sense['kind'] {
  if (concept === 'unknown') return concept;
  if (concept in VERBS) return 'verb';
  if (concept in SUBJECTS) return 'subject';
  return LITERALS.some((literal) => literal === concept) ? 'literal' : 'grammar';
}

export function senseOf(concept: Concept, ending: Inflection = ''): Sense {
  return senseNumbered(numberOf(concept) * ENDINGS.length + ENDINGS.indexOf(ending));
}

const senses = new Array<Sense | undefined>(CONCEPTS.length * ENDINGS.length);

export function senseNumbered(id: number): Sense {
  const number = Math.floor(id / ENDINGS.length);
  const concept = CONCEPTS[number] ?? 'unknown';
  return (senses[id] ??= { concept, number, kind: kindOf(concept), ending: ENDINGS[id % ENDINGS.length] ?? '', id });
}
