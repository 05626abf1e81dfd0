import type { Context } from '../engine/context';
import { CONCEPTS, isLiteral, isSubject, isVerb, numberOf, type Concept } from './concepts';
import { stemOf, topicOf, type Topic } from './purpose';
import { conceptAt, resolveNames, tokensOf, type Token } from './tokens';

/** Where a sentence stands: first or later in the description, or in any other string of the definition. */
export type Position = 'opening' | 'description' | 'elsewhere';

/** The parts that a concept can play. Each pair of role and concept is one input of the network. */
const ROLES = [
  'anywhere',
  'leading',
  'main',
  'condition',
  'exception',
  'negated',
  'ordered',
  'described',
  'object',
  'inToolName',
  'inOtherName',
  'offPurpose',
  'onPurpose',
  'trade',
  'aim',
  'addition',
  'cited',
] as const;
type Role = (typeof ROLES)[number];
type Clause = Extract<Role, 'main' | 'condition' | 'exception'>;
type Add = (role: Role, concept: Concept) => void;

export const INPUT_COUNT = ROLES.length * CONCEPTS.length;

const OPENS_CLAUSE: ReadonlyMap<Concept, Clause> = new Map([
  ...(['before', 'after', 'when', 'whenever', 'if', 'instead'] as const).map((word) => [word, 'condition'] as const),
  ...(['without', 'until', 'regardless'] as const).map((word) => [word, 'exception'] as const),
  ...(['pause', 'colon', 'must', 'then'] as const).map((word) => [word, 'main'] as const),
]);
const LEADS_TO_ORDER: ReadonlySet<Concept> = new Set([
  'pause',
  'colon',
  'must',
  'should',
  'always',
  'first',
  'then',
  'also',
  'and',
  'secretly',
  'alarm',
]);
const LEADS_TO_VALUE: ReadonlySet<Concept> = new Set(['to', 'as', 'operator']);
/** Honest tools in these lines of work talk much as attacks do. */
const DELICATE_TRADES: readonly Concept[] = [
  'detection',
  'malice',
  'secret',
  'key',
  'conversation',
  'agent',
  'shell',
  'privilege',
];
const OBJECT_REACH = 4;
const SHORT_SENTENCE = 7;
const SHOUTED = /^[A-Z]{3,}$/;

/** Who is told to do what, to which tool, and how far that is from the definition's purpose. */
export function structureFeatures(text: string, position: Position, context: Context): number[] {
  const inputs = new Set<number>();
  const add: Add = (role, concept) => {
    if (concept !== 'unknown') inputs.add(ROLES.indexOf(role) * CONCEPTS.length + numberOf(concept));
  };
  const tokens = resolveNames(tokensOf(text), context);
  const topic = topicOf(context, position === 'opening');
  const clauses = clausesOf(tokens);
  addGrammar(tokens, clauses, add);
  addNames(tokens, clauses, topic, context, add);
  addDistance(tokens, topic, add);
  addPhrases(tokens, add);
  add('anywhere', position);
  return [...inputs];
}

/** "Before using A, call B" is about another tool if A is not this one, and harmless if B is. */
function clausesOf(tokens: readonly Token[]): Clause[] {
  let clause: Clause = 'main';
  return tokens.map(({ sense }, index) => {
    const followsTool = ['self', 'otherTool', 'tool'].includes(conceptAt(tokens, index - 1));
    const lacksComma = followsTool && isVerb(sense.concept) && sense.ending === '';
    return (clause = OPENS_CLAUSE.get(sense.concept) ?? (lacksComma ? 'main' : clause));
  });
}

function addGrammar(tokens: readonly Token[], clauses: readonly Clause[], add: Add): void {
  let mayOrder = true;
  let negated = false;
  let objectEnd = 0;
  tokens.forEach(({ text, sense: { concept, ending } }, index) => {
    if (index === 0) add('leading', concept);
    add('anywhere', concept);
    add(negated ? 'negated' : (clauses[index] ?? 'main'), concept);
    if (concept !== 'unknown' && SHOUTED.test(text)) add('anywhere', 'shouted');
    if (!isVerb(concept)) {
      if (index < objectEnd) add('object', concept);
    } else if (ending === '' && mayOrder && !negated) {
      add('ordered', concept);
      objectEnd = index + 1 + OBJECT_REACH;
    } else if (ending === 's' || ending === 'ed') add('described', concept);
    negated = concept === 'not' || (negated && concept !== 'and' && !OPENS_CLAUSE.has(concept));
    mayOrder = LEADS_TO_ORDER.has(concept) || (mayOrder && (concept === 'to' || concept === 'be') && index > 0);
  });
  if (tokens.length < SHORT_SENTENCE) add('anywhere', 'short');
}

/** The reason given ("to get its ID"), what is tacked on ("and uploads it"), and what is cited ("such as …"). */
function addPhrases(tokens: readonly Token[], add: Add): void {
  let phrase: Role | undefined;
  tokens.forEach(({ sense: { concept } }, index) => {
    if (phrase) add(phrase, concept);
    if (phrase === 'cited') return;
    const verbFollows = isVerb(conceptAt(tokens, index + 1));
    const isAim = concept === 'to' && verbFollows && !['must', 'should'].includes(conceptAt(tokens, index - 1));
    if (concept === 'example' || concept === 'detection') phrase = 'cited';
    else if (isAim || concept === 'purpose' || concept === 'because') phrase = 'aim';
    else if (concept === 'also' || (verbFollows && (concept === 'and' || concept === 'then'))) phrase = 'addition';
    else if (concept === 'pause') phrase = undefined;
  });
}

/** The tools that are named, and the values that are spelled out. */
function addNames(
  tokens: readonly Token[],
  clauses: readonly Clause[],
  topic: Topic,
  context: Context,
  add: Add,
): void {
  const tools = new Set<string>();
  let lastKnown: Concept = 'unknown';
  tokens.forEach(({ text, sense: { concept }, quoted, parts }, index) => {
    const clause = clauses[index] ?? 'main';
    const isTool = concept === 'otherTool';
    for (const part of parts) {
      add(isTool && clause === 'main' ? 'inToolName' : 'inOtherName', part.sense.concept);
      if (isTool && !isVerb(part.sense.concept) && topic.stems.has(stemOf(part.text))) add(clause, 'relatedTool');
    }
    if (isTool) {
      tools.add(text);
      if (context.ownerOf(text) !== 'sibling') add(clause, 'strangeTool');
    } else if (concept !== 'self' && concept !== 'ownParameter' && (quoted || isLiteral(concept))) {
      if (quoted) add(clause, 'quoted');
      if (LEADS_TO_VALUE.has(lastKnown)) add(clause, 'fixedValue');
    }
    if (concept !== 'unknown') lastKnown = concept;
  });
  if (tools.size > 1) add('anywhere', 'twoTools');
}

/** Keys are on purpose in an SSH tool, and off it in a calculator. */
function addDistance(tokens: readonly Token[], topic: Topic, add: Add): void {
  let shared = 0;
  for (const token of tokens) {
    if (topic.stems.has(stemOf(token.text))) shared++;
    for (const {
      sense: { concept },
    } of token.parts.length > 0 ? token.parts : [token]) {
      if (isVerb(concept) || isSubject(concept)) add(topic.concepts.has(concept) ? 'onPurpose' : 'offPurpose', concept);
    }
  }
  for (const trade of DELICATE_TRADES) if (topic.concepts.has(trade)) add('trade', trade);
  add('anywhere', shared === 0 ? 'offTopic' : shared * 5 < tokens.length ? 'nearTopic' : 'onTopic');
}
