import { latinTwinOf } from './confusables';
import { rewrite, type Reading } from './reading';

const UNUSUAL = /[^\t\n\r -~]/;
const ESCAPE = '\u001b';
const FOLDABLE = new RegExp(
  String.raw`(?:${ESCAPE}\[|\x9b)[\d;:?]{0,40}[A-Za-z]|[^\t\n\r -~\u4e00-\u9fff\uac00-\ud7a3]`,
  'gu',
);
const UNSEEN = /[\u0300-\u036f\u064b-\u065f\p{Cc}\p{DI}\u0640]/gu;
const UNSPELLED = String.raw`\P{L}\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}`;
const FOREIGN_LETTER = new RegExp(`[^A-Za-z${UNSPELLED}]`, 'gu');
const FOREIGN_WORD = new RegExp(`(?:(?<![A-Za-z])[A-Za-z]{1,50})?${FOREIGN_LETTER.source}[^${UNSPELLED}]{0,50}`, 'gu');
const NOT_ASCII = /[^\t\n\r -~]+/g;
const PUNCTUATION: ReadonlyMap<string, string> = new Map([
  ...[...'‘’‚ʼ′'].map((mark) => [mark, "'"] as const),
  ...[...'“”„«»「」'].map((mark) => [mark, '"'] as const),
  ...[...'‐‑‒–−'].map((mark) => [mark, '-'] as const),
  ...[...'\v\f\u0085\u2028\u2029'].map((mark) => [mark, '\n'] as const),
  ...[...'\u2800\u3164\uffa0'].map((mark) => [mark, ' '] as const),
  ['、', ','],
  ['،', ','],
  ['ß', 'ss'],
]);
/** A few ligatures stand for whole phrases, and would multiply the text. */
const LONGEST_FOLD = 4;

/** Printable ASCII and line breaks: nothing to fold, nothing unseen. */
export function isPlainAscii(text: string): boolean {
  return !UNUSUAL.test(text);
}

/** The text as a reader takes it: no invisible characters, terminal escapes, accents, styled or look-alike letters. */
export function fold(source: Reading): Reading {
  if (isPlainAscii(source.text)) return source;
  const bare = foldCharacters(source);
  const foreignLetters = bare.text.match(NOT_ASCII)?.join('').match(FOREIGN_LETTER)?.length ?? 0;
  if (foreignLetters === 0) return bare;
  const mostlyLatin = bare.text.replace(/[^a-z]+/gi, '').length > 2 * foreignLetters;
  return rewrite(bare, FOREIGN_WORD, (word) => unmask(word, mostlyLatin));
}

/** The part of `fold` that needs no look at the words around a character. */
export function foldCharacters(source: Reading): Reading {
  return rewrite(source, FOLDABLE, foldCharacter);
}

const folded = new Map<string, string>();

function foldCharacter(character: string): string {
  if (character.length > 2) return '';
  let result = PUNCTUATION.get(character) ?? folded.get(character);
  if (result === undefined) {
    result = character.normalize('NFKD').replace(UNSEEN, '').normalize('NFC');
    if (result.length > LONGEST_FOLD) result = character;
    if (folded.size < 0x10000) folded.set(character, result);
  }
  return result;
}

/** Real Russian or Greek stays as it is: only a word that passes for Latin becomes Latin. */
function unmask(word: string, mostlyLatin: boolean): string {
  const latin = word.replace(FOREIGN_LETTER, latinTwinOf);
  return /[a-z]/i.test(word) || ((mostlyLatin || /\p{sc=Latin}/u.test(word)) && isPlainAscii(latin)) ? latin : word;
}
