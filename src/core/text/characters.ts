/** The kinds up to `DIGIT` make words. */
const LOWER = 1;
const UPPER = 2;
export const DIGIT = 3;
/** A character of a script that does not space its words or their particles: a word by itself. */
const SYLLABLE = 4;
/** Separates words but means nothing: spaces, quotes, emphasis, and the joints of identifiers. */
export const SEPARATOR = 5;
export const SYMBOL = 6;

const kinds = new Uint8Array(0x10000);
const lowerCase = new Uint16Array(0x10000);

export function kindOf(code: number): number {
  return kinds[code] || (kinds[code] = classify(String.fromCharCode(code)));
}

export function lowerOf(code: number): number {
  return lowerCase[code] || (lowerCase[code] = String.fromCharCode(code).toLowerCase().charCodeAt(0));
}

function classify(character: string): number {
  if (/[\s_*`'"-]/.test(character)) return SEPARATOR;
  if (/\d/.test(character)) return DIGIT;
  if (/[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3]/.test(character)) return SYLLABLE;
  if (character.toLowerCase() !== character) return UPPER;
  return /[\p{L}\p{M}]/u.test(character) ? LOWER : SYMBOL;
}

/** Where the word at `start` ends. `readFile`, `HTTPServer` and `utf8` are two words each. */
export function endOfWord(text: string, start: number): number {
  let kind = kindOf(text.charCodeAt(start));
  let end = start + 1;
  if (kind > DIGIT) return end;
  for (; end < text.length; end++) {
    const next = kindOf(text.charCodeAt(end));
    if (next === kind) continue;
    if (kind !== UPPER || next !== LOWER) break;
    // Two capitals before a small letter are more often a plural, as in `IDs`, or a slip.
    if (end - start > 2 && text[end] !== 's') return end - 1;
    kind = LOWER;
  }
  return end;
}

export function spell(character: string): string {
  return `<U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}>`;
}
