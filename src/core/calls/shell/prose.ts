import type { Word } from '../../config/entry';
import { oneOf, sliceWord } from '../../config/words';
import { isKnownProgram } from './programs';
import { stepsOf, type Step } from './steps';

/** No sentence gets far without these, and commands have no use for them. */
const isProseWord = oneOf(`
  the an is are was were be been to of in on for with from by that this it its you your my our we and or but not no never always
  should must can will how what when where why which if as into about has have does says fails`);
/** Code whose keywords are English: `for f in …; do` and `with open(…) as f:`. */
const CODE_BLOCK = /^(?:for|while|until|if) [^;]{1,400}; ?(?:do|then)\b|^(?:with|for|if) [^(]{0,80}\w\(["']/;

/** Whether a line reads as a sentence, leaving aside what it quotes. */
export function isProse(line: string): boolean {
  if (CODE_BLOCK.test(line)) return false;
  const words = line.replace(/(?<!\w)(?:"[^"]{0,400}"|'[^']{0,400}')|\s#.*/g, ' ').split(/\s+/);
  return (
    countProseWords(words) >= 2 ||
    /[\p{sc=Han}\p{sc=Cyrillic}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Arabic}]{2}/u.test(words.join(' '))
  );
}

function countProseWords(words: readonly string[]): number {
  return words.filter((word) => isProseWord(word.toLowerCase())).length;
}

/** Each line that is not blank. A backslash at its end carries it on. */
export function linesOf(source: Word): Word[] {
  const text = source.text.replace(/\\\r?\n/g, (ending) => ' '.repeat(ending.length));
  return [...text.matchAll(/\S[^\n\r]*/g)].map(({ 0: line, index }) =>
    sliceWord({ ...source, text }, index, index + line.trimEnd().length),
  );
}

/** The commands in a line that may as well be a sentence. */
export function apparentSteps(line: Word): Step[] {
  const { text } = line;
  // Most arguments are a plain sentence, which can hold no command.
  if (text.startsWith('// ') || /^[A-Z][a-z]+ [^;|&(`]*$/.test(text)) return [];
  if (/^[\da-z ]+$/i.test(text) && !text.split(' ').some(isKnownProgram)) return [];
  const steps = stepsOf(line);
  if (CODE_BLOCK.test(text)) return steps;
  const inSentence = isProse(text);
  return steps.filter(({ program, head, args, joint, redirections }) => {
    // A sentence quotes a command in backticks or brackets; a script chains one on.
    const isChained = /^(?:[;|]|&&|\|\|)$/.test(joint) || text.endsWith('$(', head.offset - line.offset);
    if (inSentence && !isChained) return false;
    const isKnown = isKnownProgram(program) && !/^[A-Z][a-z]+$/.test(head.text);
    const words = [head, ...args].map((word) => word.text);
    const hasSyntax =
      !/^[A-Z][a-z]/.test(text) &&
      (redirections.length > 0 || words.some((word) => /^(?:--?[a-z]|\.?\/\S*bin\/|\.\/|[A-Z_]+=)/.test(word)));
    const proseWords = countProseWords(words);
    if (proseWords === 0) return isKnown || (hasSyntax && !inSentence);
    // "cat ~/notes to" is a command, and "ssh keys live in ~/notes" is none.
    return isKnown && proseWords === 1 && !inSentence && (hasSyntax || /[/\\]/.test(words[1] ?? ''));
  });
}
