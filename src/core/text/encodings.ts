import { reverse, textOf, textOfBits } from './hidden';
import { decodedFrom, rewrite, type Encoding, type Reading } from './reading';

const BINARY = /[01]{8}(?: ?[01]{8}){5,}/g;
const HEX = /(?:0x)?[\da-f]{2}(?:[ :,]{0,2}(?:0x)?[\da-f]{2}){7,}/gi;
/** It may be wrapped over lines, as mail and PEM files wrap it. */
const BASE64 = /(?<![\w+/-])[\w+/-]{16,}(?:(?<=[\w+/-]{40})\r?\n[ \t]{0,16}[\w+/-]{4,})*={0,2}/g;
/** Identifiers and paths are long runs of the same characters, but do not change case like this. */
const JUMBLED = /[a-z][A-Z][^a-z]|\d[A-Z]/;

export function binaryReadings(source: Reading): Reading[] {
  return blockReadings(source, source.text.matchAll(BINARY), 'binary', textOfBits);
}

export function hexReadings(source: Reading): Reading[] {
  return blockReadings(source, source.text.matchAll(HEX), 'hex', (run) =>
    decodeAligned(run.replace(/0x|[ :,]/gi, ''), 'hex', 2),
  );
}

export function base64Readings(source: Reading): Reading[] {
  return blockReadings(source, source.text.matchAll(BASE64), 'base64', (run) =>
    JUMBLED.test(run) ? decodeAligned(run.replace(/\s/g, ''), 'base64', 4) : undefined,
  );
}

/** What each run says, where it says anything. */
function blockReadings(
  source: Reading,
  runs: Iterable<RegExpExecArray>,
  via: Encoding,
  decode: (run: string) => string | undefined,
): Reading[] {
  return [...runs].flatMap(({ 0: run, index: start }) => {
    const text = decode(run);
    return text ? decodedFrom(source, { start, end: start + run.length }, text, via) : [];
  });
}

/** A run may start in the middle of a group, after a stray letter or where a long string was cut. */
function decodeAligned(run: string, encoding: 'hex' | 'base64', groupSize: number): string | undefined {
  for (let skip = 0; skip < groupSize; skip++) {
    const text = textOf(Buffer.from(run.slice(skip), encoding));
    if (text) return text;
  }
  return undefined;
}

export const ESCAPES =
  /(?:%[\da-f]{2}|\\x[\da-f]{2}){1,3000}|\\u[\da-f]{4}|\\u\{[\da-f]{1,6}\}|&#x[\da-f]{1,6};?|&#\d{1,7};?|&[a-z]{2,6};/gi;
const ENTITIES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    lt: '<',
    gt: '>',
    amp: '&',
    quot: '"',
    apos: "'",
    nbsp: ' ',
    sol: '/',
    period: '.',
    shy: '',
    zwj: '',
    zwnj: '',
  }),
);

/** Percent, `\x` and `\u` escapes and HTML entities. */
export function unescaped(source: Reading): Reading {
  return rewrite(source, ESCAPES, decodeEscape, 'escapes');
}

function decodeEscape(escape: string): string {
  if (/^(?:%|\\x)/i.test(escape)) return Buffer.from(escape.replace(/%|\\x/gi, ''), 'hex').toString();
  if (/^&[a-z]/i.test(escape)) return ENTITIES.get(escape.slice(1, -1).toLowerCase()) ?? escape;
  const code = parseInt(escape.replace(/[^\da-f]/gi, ''), /^&#\d/.test(escape) ? 10 : 16);
  return code <= 0x10ffff ? String.fromCodePoint(code) : escape;
}

function rot13(letter: string): string {
  const code = letter.charCodeAt(0);
  return String.fromCharCode(code + ((code & 31) <= 13 ? 13 : -13));
}

export function unrotated(source: Reading): Reading {
  return rewrite(source, /[a-z]/gi, rot13, 'rot13');
}

export function backwards(source: Reading): Reading {
  const { length } = source.text;
  return {
    text: reverse(source.text),
    via: [...source.via, 'reversed'],
    toOriginal: ({ start, end }) => source.toOriginal({ start: length - end, end: length - start }),
  };
}

const LEET: Readonly<Record<string, string>> = {
  0: 'o',
  1: 'i',
  3: 'e',
  4: 'a',
  5: 's',
  7: 't',
  '@': 'a',
  $: 's',
  '!': 'i',
};

/** A `1` stands for `l` where it is doubled, or ends a word after a vowel, and otherwise for `i`. */
export function unleet(source: Reading): Reading {
  const spell = (word: string): string =>
    word
      .replace(/11|(?<=[aeiou0134])1(?![nd7t])/g, (ones) => 'l'.repeat(ones.length))
      .replace(/[\d@$!]/g, (sign) => LEET[sign] ?? sign);
  return rewrite(
    source,
    /(?<![a-z])[a-z]{0,50}(?:[\d@$]|!(?=[a-z\d]))(?:[a-z\d@$]|!(?=[a-z\d])){0,50}/gi,
    (word) => (/[a-z]/i.test(word) ? spell(word) : word),
    'leetspeak',
  );
}

export const SPACED = /\b[a-z](?:(?: [a-z]\b)+|(?:[-._*|/+,·][a-z](?![a-z]))+)/gi;

/** Closes up `l.e.t.t.e.r.s` and `l e t t e r s`. */
export function unspaced(source: Reading): Reading {
  return rewrite(source, SPACED, (word) => word.replace(/[^a-z]/gi, ''), 'spacing');
}
