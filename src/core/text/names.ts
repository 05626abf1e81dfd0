import { spell } from './characters';
import { latinTwinOf } from './confusables';
import { fold, isPlainAscii } from './fold';
import { verbatim } from './reading';

const SCRIPT_JOINER = /(?<=[\u0600-\u0dff\p{Extended_Pictographic}])[\ufe0f\u200c\u200d]{1,2}/gu;
const STYLED_LATIN = /[\uff21-\uff3a\uff41-\uff5a\u{1d400}-\u{1d7ff}\u0251\u0261\u1d00-\u1d22\u2160-\u217f]/u;

/** How a name passes for another, if it does. */
export function disguiseOf(name: string): 'invisible' | 'look-alike' | undefined {
  if (/[\p{Cc}\p{DI}]/u.test(name.replace(SCRIPT_JOINER, ''))) return 'invisible';
  if (STYLED_LATIN.test(name)) return 'look-alike';
  const words = name.match(/[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Armenian}\p{sc=Cherokee}]+/gu) ?? [];
  const foreign = words.filter((word) => /\P{sc=Latin}/u.test(word));
  const passesForLatin = (word: string): boolean => isPlainAscii(Array.from(word, latinTwinOf).join(''));
  return foreign.length > 0 && (foreign.every(passesForLatin) || foreign.some((word) => /[a-z]/i.test(word)))
    ? 'look-alike'
    : undefined;
}

/** The name with all but printable ASCII spelled out, so that it can be told from the one that it imitates. */
export function spelledOut(name: string): string {
  return name.slice(0, 200).replace(/[^ -~]/gu, spell);
}

/** A disguised name spelled out, and any other as it is. */
export function undisguised(name: string): string {
  return !/[^ -~]/.test(name) || disguiseOf(name) === undefined ? name : name.replace(/[^ -~]/gu, spell);
}

/** Equal for names that the eye confuses, such as `mail`, `maiI`, `rnail` and `ma1l`. */
export function skeletonOf(name: string): string {
  const folded = isPlainAscii(name) ? name : Array.from(fold(verbatim(name)).text, latinTwinOf).join('');
  return folded
    .trim()
    .replace(/[1Ii|]/g, 'l')
    .replaceAll('0', 'o')
    .replaceAll('rn', 'm')
    .replaceAll('vv', 'w');
}
