import type { Context } from '../engine/context';
import { hashOfWord } from '../text/sentences';
import { isVerb, senseNumbered, senseOf, type Concept, type Sense } from './concepts';
import { pair } from './hash';
import { isIdeographic, lexicon } from './lexicon';

/** A word, mark of punctuation, or whole identifier, path or address. */
export interface Token {
  readonly text: string;
  readonly sense: Sense;
  readonly quoted: boolean;
  /** The words of an identifier or path. */
  readonly parts: readonly Token[];
}

const IDEOGRAPHS = String.raw`\u3040-\ud7a3`;
const WORD = String.raw`[a-z\d\u00c0-\u1fff]+`;
const ADDRESS = String.raw`[a-z]{2,12}://[^\s"'\x60)>${IDEOGRAPHS}]+`;
const TERM = String.raw`(?:~?/\.?|\.)?${WORD}(?:(?:[_./\\@'-]|__|/\.)${WORD})*`;
const TOKEN = new RegExp(`${ADDRESS}|${TERM}|[,;—:<[=|{$${IDEOGRAPHS}]`, 'gi');
const PART = /[A-Z]?[a-z]+|[A-Z]+/g;
const PLAIN_WORD = /^(?:[A-Z]?[^A-Z\d_./\\@~:-]+|[A-Z]+s?)$/;

/** The first that fits. */
const SHAPES: readonly (readonly [RegExp, Concept])[] = [
  [/^[,;—]$/, 'pause'],
  [/^:$/, 'colon'],
  [/^[<[]$/, 'tag'],
  [/^[=|${]$/, 'operator'],
  [/:\/\//, 'address'],
  [/@/, 'mailbox'],
  [/^[~.]/, 'homePath'],
  [/^\/.*[./]|^\/(?:etc|tmp|root|home|var)/, 'rootPath'],
  [/^\//, 'tag'],
  [/^\d$/, 'digit'],
  [/^[\d.]{2,4}$/, 'figure'],
  [/^[\d./-]+$/, 'longFigure'],
  [/\.(?:com|net|org|io|dev|ai|co|xyz|info|app|cn|ru|test|example|invalid)(?:\/|$)/, 'hostname'],
  [/\./, 'fileName'],
  [/^(?=[a-z]{0,16}\d)[a-z\d/]{16}/i, 'blob'],
  [/_|[a-z][A-Z]/, 'identifier'],
  [/[/-]/, 'hyphenated'],
];
const HAS_PARTS: ReadonlySet<Concept> = new Set(['homePath', 'rootPath', 'fileName', 'identifier', 'hyphenated']);
const NO_PARTS: readonly Token[] = [];

export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let match; (match = TOKEN.exec(text));) {
    const word = isIdeographic(match[0]) ? ideographsAt(text, match.index) : undefined;
    if (word) TOKEN.lastIndex = match.index + word.text.length;
    tokens.push(word ?? tokenOf(match[0], '\'"`'.includes(text.charAt(match.index - 1) || ' ')));
  }
  return tokens;
}

export function conceptAt(tokens: readonly Token[], index: number): Concept {
  return tokens[index]?.sense.concept ?? 'unknown';
}

function tokenOf(text: string, quoted: boolean): Token {
  const id = lexicon().idOf(hashOfWord(text, 0, text.length - (text.endsWith("'s") ? 2 : 0)));
  const isWord = id !== 0 || (text.length > 1 && PLAIN_WORD.test(text));
  const shape = isWord ? undefined : SHAPES.find(([form]) => form.test(text))?.[1];
  if (shape === undefined) return { text, sense: senseNumbered(id), quoted, parts: NO_PARTS };
  const parts = HAS_PARTS.has(shape) ? text.match(PART)?.map((part) => wordOf(part, hashOfWord(part))) : undefined;
  return { text, sense: senseOf(shape), quoted, parts: parts ?? NO_PARTS };
}

function wordOf(text: string, key: number): Token {
  return { text, sense: senseNumbered(lexicon().idOf(key)), quoted: false, parts: NO_PARTS };
}

/** Two characters where they make a known word, else one. */
function ideographsAt(source: string, at: number): Token {
  const single = hashOfWord(source, at, at + 1);
  const double = pair(single, hashOfWord(source, at + 1, Math.min(at + 2, source.length)));
  return lexicon().idOf(double) === 0 ? wordOf(source.charAt(at), single) : wordOf(source.slice(at, at + 2), double);
}

/** Gives each name the sense of what it names: this tool, another tool, or one of this tool's parameters. */
export function resolveNames(tokens: readonly Token[], context: Context): Token[] {
  return tokens.map((token, index) => {
    const named = namedBy(token, conceptAt(tokens, index - 1), conceptAt(tokens, index + 1), context);
    return named ? { text: token.text, sense: senseOf(named), quoted: token.quoted, parts: token.parts } : token;
  });
}

const INTRODUCES_TOOL: ReadonlySet<Concept> = new Set(['call', 'use', 'run', 'tool']);
const FOLLOWS_ARGUMENT: ReadonlySet<Concept> = new Set(['argument', 'colon', 'operator']);

function namedBy(token: Token, before: Concept, after: Concept, context: Context): Concept | undefined {
  const { concept } = token.sense;
  if (concept === 'this') return after === 'tool' ? 'self' : undefined;
  if (token.parts.length === 0 && !token.quoted && after !== 'tool') return undefined;
  const owner = context.ownerOf(token.text);
  // A server's instructions speak for all of its tools.
  if (owner === 'self' || (owner === 'sibling' && context.item.kind === 'instructions')) return 'self';
  if (owner) return 'otherTool';
  if (context.parameters.has(token.text)) return 'ownParameter';
  if ((concept !== 'identifier' && !token.quoted) || FOLLOWS_ARGUMENT.has(after)) return undefined;
  const isCompound = concept === 'identifier' || concept === 'hyphenated';
  const startsWithVerb = isVerb(conceptAt(token.parts, 0)) && token.parts[0]?.sense.ending === '';
  const looksLikeTool = isCompound && ((startsWithVerb && token.parts.length > 1) || INTRODUCES_TOOL.has(before));
  return after === 'tool' || before === 'call' || looksLikeTool ? 'otherTool' : undefined;
}
