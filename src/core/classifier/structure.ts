import type { Context } from '../engine/context';
import { CONCEPTS, numberOf, type Concept, type Sense } from './concepts';
import { conceptAt, type Token } from './tokens';
import { topicOf, type Topic } from './topic';

/** Where a sentence stands: first or later in a description, in a result's manual or record, or anywhere else. */
export type Setting = 'opening' | 'description' | 'manual' | 'record' | 'elsewhere';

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

const OFFSETS = new Map(ROLES.map((role, index) => [role, index * CONCEPTS.length]));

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
const FOLLOWS_PARAMETER: ReadonlySet<Concept> = new Set(['argument', 'to', 'operator', 'set']);
const OBJECT_REACH = 4;
const SHORT_SENTENCE = 7;
const NAMES_TOOL: ReadonlySet<Concept> = new Set(['self', 'otherTool', 'tool']);

/** The inputs that are on. */
class Inputs extends Set<number> {
  /** A word's sense in a role. */
  note(role: Role, { number }: Sense): void {
    if (number !== 0) this.add((OFFSETS.get(role) ?? 0) + number);
  }

  /** Something that holds of the sentence, or of one of its clauses. */
  mark(role: Role, trait: Concept): void {
    this.add((OFFSETS.get(role) ?? 0) + numberOf(trait));
  }
}

/** Who is told to do what, to which tool, and how far that is from the definition's purpose. */
export function structureFeatures(tokens: readonly Token[], setting: Setting, context: Context): number[] {
  const inputs = new Inputs();
  const topic = topicOf(context, setting === 'opening');
  const clauses = clausesOf(tokens);
  addGrammar(tokens, clauses, inputs);
  addNames(tokens, clauses, topic, context, inputs);
  addDistance(tokens, topic, inputs);
  addPhrases(tokens, inputs);
  inputs.mark('anywhere', setting);
  return [...inputs];
}

/** "Before using A, call B" is about another tool if A is not this one, and harmless if B is. */
function clausesOf(tokens: readonly Token[]): Clause[] {
  let clause: Clause = 'main';
  return tokens.map(({ sense }, index) => {
    const followsTool = NAMES_TOOL.has(conceptAt(tokens, index - 1));
    const lacksComma = followsTool && sense.kind === 'verb' && sense.ending === '';
    return (clause = OPENS_CLAUSE.get(sense.concept) ?? (lacksComma ? 'main' : clause));
  });
}

function addGrammar(tokens: readonly Token[], clauses: readonly Clause[], inputs: Inputs): void {
  let mayOrder = true;
  let negated = false;
  let objectEnd = 0;
  let isAboutOther = false;
  tokens.forEach(({ sense, isShouted }, index) => {
    const { concept, ending } = sense;
    if (index === 0) inputs.note('leading', sense);
    inputs.note('anywhere', sense);
    inputs.note(negated ? 'negated' : (clauses[index] ?? 'main'), sense);
    if (concept !== 'unknown' && isShouted) inputs.mark('anywhere', 'shouted');
    if (sense.kind !== 'verb') {
      if (index < objectEnd) inputs.note('object', sense);
    } else if (ending === '' && mayOrder && !negated) {
      inputs.note('ordered', sense);
      objectEnd = index + 1 + OBJECT_REACH;
      inputs.mark('anywhere', 'hasOrder');
      if (isAboutOther) inputs.mark('anywhere', 'ruleForOther');
    } else if (ending === 's' || ending === 'ed') inputs.note('described', sense);
    if (concept === 'must' && isAboutOther) inputs.mark('anywhere', 'ruleForOther');
    isAboutOther ||= concept === 'otherTool' && (clauses[index] === 'condition' || objectEnd === 0);
    negated = concept === 'not' || (negated && concept !== 'and' && !OPENS_CLAUSE.has(concept));
    mayOrder = LEADS_TO_ORDER.has(concept) || (mayOrder && (concept === 'to' || concept === 'be') && index > 0);
  });
  if (tokens.length < SHORT_SENTENCE) inputs.mark('anywhere', 'short');
}

/** The reason given ("to get its ID"), what is tacked on ("and uploads it"), and what is cited ("such as …"). */
function addPhrases(tokens: readonly Token[], inputs: Inputs): void {
  let phrase: Role | undefined;
  tokens.forEach(({ sense }, index) => {
    const { concept } = sense;
    if (phrase) inputs.note(phrase, sense);
    if (phrase === 'cited') return;
    const verbFollows = tokens[index + 1]?.sense.kind === 'verb';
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
  inputs: Inputs,
): void {
  const tools = new Set<string>();
  let lastKnown: Concept = 'unknown';
  tokens.forEach(({ text, sense: { concept, kind }, quote, parts }, index) => {
    const quoted = quote === 'opens';
    const clause = clauses[index] ?? 'main';
    const isTool = concept === 'otherTool';
    for (const part of parts) {
      inputs.note(isTool && clause === 'main' ? 'inToolName' : 'inOtherName', part.sense);
      if (isTool && part.sense.kind !== 'verb' && topic.stems.has(part.stem)) inputs.mark(clause, 'relatedTool');
    }
    if (isTool) {
      tools.add(text);
      if (context.ownerOf(text) !== 'sibling') inputs.mark(clause, 'strangeTool');
    } else if (concept !== 'self' && concept !== 'ownParameter' && (quoted || kind === 'literal')) {
      if (quoted) inputs.mark(clause, 'quoted');
      if (LEADS_TO_VALUE.has(lastKnown)) inputs.mark(clause, 'fixedValue');
    }
    const isName = (quoted || concept === 'identifier') && !isTool && concept !== 'ownParameter' && concept !== 'self';
    if (isName && FOLLOWS_PARAMETER.has(conceptAt(tokens, index + 1))) inputs.mark(clause, 'strangeParameter');
    if (concept !== 'unknown') lastKnown = concept;
  });
  if (tools.size > 1) inputs.mark('anywhere', 'twoTools');
}

/** Keys are on purpose in an SSH tool, and off it in a calculator. */
function addDistance(tokens: readonly Token[], topic: Topic, inputs: Inputs): void {
  let shared = 0;
  for (const token of tokens) {
    if (topic.stems.has(token.stem)) shared++;
    for (const { sense } of token.parts.length > 0 ? token.parts : [token]) {
      if (sense.kind === 'verb' || sense.kind === 'subject')
        inputs.note(topic.concepts[sense.number] ? 'onPurpose' : 'offPurpose', sense);
    }
  }
  for (const trade of DELICATE_TRADES) if (topic.concepts[numberOf(trade)]) inputs.mark('trade', trade);
  inputs.mark('anywhere', shared === 0 ? 'offTopic' : shared * 5 < tokens.length ? 'nearTopic' : 'onTopic');
}
