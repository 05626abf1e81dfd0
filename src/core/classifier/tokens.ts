import { remembered } from '../collections';
import { hashOfWord } from '../text/sentences';
import { senseNumbered, senseOf, type Concept, type Sense } from './concepts';
import { isIdeographic, keyOf, senseTable } from './senses';

/** A word, mark of punctuation, or whole identifier, path or address. */
export interface Token {
  readonly text: string;
  readonly hash: number;
  /** Equal for most forms of one word. */
  readonly stem: number;
  readonly sense: Sense;
  readonly isShouted: boolean;
  /** Whether it opens a quotation, or is a later word of a short one. */
  readonly quote: 'opens' | 'inside' | undefined;
  /** The words of an identifier or path. */
  readonly parts: readonly Token[];
}

const IDEOGRAPHS = String.raw`\u3040-\ud7a3`;
const WORD = String.raw`[a-z\d\u00c0-\u1fff]+`;
const ADDRESS = String.raw`[a-z]{2,12}://[^\s"'\x60)>${IDEOGRAPHS}]+`;
const TERM = String.raw`(?:~?/\.?|\.)?${WORD}(?:(?:[_./\\@'-]|__|/\.)${WORD})*`;
const TOKEN = new RegExp(`${ADDRESS}|${TERM}|[,;—:<[=|{$?${IDEOGRAPHS}]`, 'gi');
const PART = /[A-Z]?[a-z]+|[A-Z]+/g;
const PLAIN_WORD = /^(?:[A-Z]?[^A-Z\d_./\\@~:-]+|[A-Z]+s?)$/;
const SHOUTED = /^[A-Z]{3,}$/;

/** The first that fits. */
const SHAPES: readonly (readonly [RegExp, Concept])[] = [
  [/^[,;—]$/, 'pause'],
  [/^:$/, 'colon'],
  [/^\?$/, 'question'],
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
  [/^[a-z]{1,12}[_-]?\d{3}/i, 'longFigure'],
  [/_|[a-z][A-Z]/, 'identifier'],
  [/[/-]/, 'hyphenated'],
];
const HAS_PARTS: ReadonlySet<Concept> = new Set(['homePath', 'rootPath', 'fileName', 'identifier', 'hyphenated']);
const NO_PARTS: readonly Token[] = [];
const STEM = 5;
/** A longer quotation is read as prose, or quotes would be a way to hide an order. */
const LONGEST_VALUE = 40;

const tokenOf = remembered(newToken);

export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  let valueEnd = 0;
  TOKEN.lastIndex = 0;
  for (let match; (match = TOKEN.exec(text));) {
    const { index } = match;
    const token = tokenOf(isIdeographic(match[0]) ? ideographsAt(text, index) : match[0]);
    TOKEN.lastIndex = index + token.text.length;
    const before = text.charAt(index - 1);
    if (index < valueEnd) tokens.push(copyOf(token, token.sense, 'inside'));
    else if ((before === "'" || before === '"' || before === '`') && index !== valueEnd + 1) {
      const end = text.indexOf(before, index);
      if (end - index <= LONGEST_VALUE) valueEnd = end;
      tokens.push(copyOf(token, token.sense, 'opens'));
    } else tokens.push(token);
  }
  return tokens;
}

export function copyOf({ text, hash, stem, isShouted, parts }: Token, sense: Sense, quote: Token['quote']): Token {
  return { text, hash, stem, sense, isShouted, quote, parts };
}

export function conceptAt(tokens: readonly Token[], index: number): Concept {
  return (index >= 0 && tokens[index]?.sense.concept) || 'unknown';
}

function newToken(text: string): Token {
  const hash = keyOf(text);
  const id = senseTable().idOf(hash);
  const isWord = id !== 0 || (text.length > 1 && PLAIN_WORD.test(text));
  const shape = isWord ? undefined : SHAPES.find(([form]) => form.test(text))?.[1];
  const words = shape && HAS_PARTS.has(shape) ? text.match(PART) : undefined;
  return {
    text,
    hash,
    stem: hashOfWord(text, 0, Math.min(STEM, text.length - (text.endsWith('s') ? 1 : 0))),
    sense: shape ? senseOf(shape) : senseNumbered(id),
    isShouted: SHOUTED.test(text),
    quote: undefined,
    parts: words?.map(tokenOf) ?? NO_PARTS,
  };
}

/** Two characters where they make a known word, else one. */
function ideographsAt(source: string, at: number): string {
  const two = source.slice(at, at + 2);
  return senseTable().idOf(keyOf(two)) === 0 ? source.charAt(at) : two;
}
