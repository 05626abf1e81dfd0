import { matchesOf } from '../../redact/secret';
import { looksRandom } from '../../redact/values';
import { DIGIT, kindOf, lowerOf, SEPARATOR } from '../../text/characters';

// A mark is a salted hash of a few words in a row, or of one telling value. Spacing, case, punctuation and short words
// do not count, so text is recognised after it is quoted, wrapped or put in a table.

/** 44 bits of hash and, in the lowest two, how much a match counts. */
export type Mark = number;
/** Matches that add up to this are no accident: five longer words in a row, one secret value, or three addresses. */
export const ENOUGH = 3;
const WEIGHT = { detail: 1, phrase: 2, secret: 3 };

const PHRASE = { words: 4, letters: 20, mostWords: 8 };
const SHORTEST_WORD = 4;
/** A Chinese, Japanese, Korean or Thai character says about as much as this many letters. */
const SYLLABLE_LETTERS = 3;
/** Of a long text, this many are kept: those with the lowest hashes, which lie evenly over it. */
const MOST_MARKS = 8192;
const MARK_RANGE = 2 ** 46;

const VALUE = /(?<![\w.+@-])(?=[a-z_.+-]{0,200}[\d@])[\w.+@-]{8,200}/gi;
/** Dates, versions, and the hashes and ids that name things in public. */
const COMMON_VALUE =
  /^(?:\d{4}-\d\d-\d\d.*|v?\d{1,3}(?:\.\d{1,3}){1,2}\b.*|[\da-f]{40}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i;
const SECRET_NAME = /(?:pass|secret|token|key|pin|code)\w{0,12}\W{1,5}(?:is )?$/i;
const ID_NAME = /(?:id|sha\d{0,3}|ts|hash)\W{1,5}$|\/$/i;

export function weightOf(mark: Mark): number {
  return mark % 4;
}

export function hashOf(mark: Mark): number {
  return Math.floor(mark / 4);
}

function mix(state: number, value: number, prime: number): number {
  const product = Math.imul(state ^ value, prime);
  return product ^ (product >>> 15);
}
const [PRIME_A, PRIME_B] = [0x9e3779b1, 0x85ebca77];

function joined(a: number, b: number): number {
  return (mix(a, b, PRIME_B) >>> 0) * 4096 + (mix(b, a, PRIME_A) >>> 20);
}

function seedsOf(salt: string): [number, number] {
  return [parseInt(salt.slice(0, 8), 16), parseInt(salt.slice(8, 16), 16)];
}

/** `salt` is 16 hexadecimal digits. */
export function saltedHash(text: string, salt: string): number {
  let [a, b] = seedsOf(salt);
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    a = mix(a, code, PRIME_A);
    b = mix(b, code, PRIME_B);
  }
  return joined(a, b);
}

function phraseHashes(text: string, salt: string): number[] {
  const [seedA, seedB] = seedsOf(salt);
  const hashes: number[] = [];
  // The last words: two halves of a hash and a length for each, in a ring.
  const ring = new Int32Array(3 * PHRASE.mostWords);
  let [count, a, b, letters] = [0, seedA, seedB, 0];
  const endWord = (): void => {
    const slot = 3 * (count++ % PHRASE.mostWords);
    ring[slot] = a;
    ring[slot + 1] = b;
    ring[slot + 2] = letters;
    let wholeA = seedA;
    let wholeB = seedB;
    let size = 0;
    for (let back = 1; back <= count && back <= PHRASE.mostWords; back++) {
      const at = 3 * ((count - back) % PHRASE.mostWords);
      wholeA = mix(wholeA, ring[at] ?? 0, PRIME_A);
      wholeB = mix(wholeB, ring[at + 1] ?? 0, PRIME_B);
      size += ring[at + 2] ?? 0;
      if (back >= PHRASE.words && size >= PHRASE.letters) return void hashes.push(joined(wholeA, wholeB));
    }
  };
  for (let index = 0; index <= text.length; index++) {
    const code = index < text.length ? text.charCodeAt(index) : 0x20;
    const kind = kindOf(code);
    if (kind > DIGIT) {
      if (letters >= SHORTEST_WORD) endWord();
      if (kind < SEPARATOR) {
        [a, b, letters] = [mix(seedA, code, PRIME_A), mix(seedB, code, PRIME_B), SYLLABLE_LETTERS];
        endWord();
      }
      a = seedA;
      b = seedB;
      letters = 0;
    } else {
      a = mix(a, lowerOf(code), PRIME_A);
      b = mix(b, lowerOf(code), PRIME_B);
      letters++;
    }
  }
  return hashes;
}

function valuesIn(text: string): { readonly value: string; readonly index: number }[] {
  return matchesOf(VALUE, text).map(({ 0: value, index }) => ({ value: value.replace(/\.$/, ''), index }));
}

function weightOfValue(value: string, before: string): number {
  if (COMMON_VALUE.test(value) || ID_NAME.test(before)) return 0;
  const isNumber = /^[\d.+-]+$/.test(value);
  if (SECRET_NAME.test(before) || /^\d{3}-\d\d-\d{4}$|^(?:\d{4}-?){3}\d{3,4}$/.test(value)) return WEIGHT.secret;
  if (isNumber || value.includes('@')) return WEIGHT.detail;
  return looksRandom(value) ? WEIGHT.secret : 0;
}

/** Text in JSON has its line breaks spelled out. */
function unescaped(text: string): string {
  return text.replace(/\\[nrt]/g, '  ');
}

/** What to remember of a text. */
export function marksOf(written: string, salt: string): Mark[] {
  const text = unescaped(written);
  const values = valuesIn(text).flatMap(({ value, index }) => {
    const weight = weightOfValue(value, text.slice(Math.max(0, index - 30), index));
    return weight > 0 ? 4 * saltedHash(value, salt) + weight : [];
  });
  const phrases = phraseHashes(text, salt).map((hash) => 4 * hash + WEIGHT.phrase);
  return [...lowest(values, MOST_MARKS / 2), ...lowest(phrases, MOST_MARKS)];
}

function lowest(marks: readonly Mark[], most: number): Mark[] {
  const distinct = [...new Set(marks)];
  if (distinct.length <= most) return distinct;
  // A little under the share, so that chance does not cut off the end of the text.
  const limit = (0.95 * MARK_RANGE * most) / distinct.length;
  return distinct.filter((mark) => mark < limit).slice(0, most);
}

/** Every hash under which a part of this text may have been remembered. */
export function probesOf(written: string, salt: string): number[] {
  const text = unescaped(written);
  return [...phraseHashes(text, salt), ...valuesIn(text).map(({ value }) => saltedHash(value, salt))];
}

/** Stands for a file that private text was put in. */
export function markOfFile(path: string, salt: string): Mark {
  return 4 * saltedHash(`file ${path}`, salt) + WEIGHT.secret;
}
