import type { Word } from '../../config/entry';
import { isInterpreter, programOf } from '../../config/commands';
import { sliceWord } from '../../config/words';

export interface Redirection extends Word {
  readonly isOutput: boolean;
}

/** A script with all that is no simple command blanked out of its text, so that every word keeps its place. */
export interface ScriptParts extends Word {
  readonly redirections: readonly Redirection[];
  /** What stands in `$(…)`, `<(…)` and backticks. */
  readonly substitutions: readonly ScriptParts[];
  /** The here-documents that are fed to an interpreter. Any other is only text. */
  readonly fedScripts: readonly Word[];
}

const DEEPEST = 8;
const SPECIAL = /\\\r?\n|\\["'`$#<>]|[$<]\(|[\n"'`()]|#(?<!\S#)|<<<|<<-? ?\\?(["']?)([A-Za-z_]\w{0,60})\1|&?>[>|]?|</g;
const TARGET = /[ \t]{0,8}((?:"[^"\n]{0,4096}"|'[^'\n]{0,4096}'|\$\([^\n()]{0,80}\)|[^\s"&'();<>|`]){1,4096})/y;

/** Reads `source` from `start` up to `closer`, or to its end. */
export function takeApart(source: Word, start = 0, closer = '', depth = 0): ScriptParts {
  const { text } = source;
  const redirections: Redirection[] = [];
  const substitutions: ScriptParts[] = [];
  const fedScripts: Word[] = [];
  let [plain, position, brackets, lineStart, inQuotes] = ['', start, 0, start, false];
  let delimiters: string[] = [];
  const blank = (from: number, to: number, filler = ' '): void => {
    plain += text.slice(start + plain.length, from) + filler.padEnd(to - from, filler.at(-1));
    position = to;
  };
  const next = (wanted: string, from: number): number => (text.indexOf(wanted, from) + 1 || text.length + 1) - 1;

  let end = text.length;
  for (;;) {
    SPECIAL.lastIndex = position;
    const match = SPECIAL.exec(text);
    if (!match) break;
    const { 0: sign, 2: delimiter, index } = match;
    position = index + sign.length;
    if (sign === closer && (sign === '`' || (!inQuotes && brackets === 0))) {
      end = index;
      break;
    }
    if (sign.startsWith('\\')) blank(index, position);
    else if (sign === '"') inQuotes = !inQuotes;
    else if ((sign === '$(' || sign === '`' || (sign === '<(' && !inQuotes)) && depth < DEEPEST) {
      const inner = takeApart(source, position, sign === '`' ? sign : ')', depth + 1);
      substitutions.push(inner);
      blank(index, Math.min(text.length, position + inner.text.length + 1), '$_');
    } else if (inQuotes) continue;
    else if (sign === "'") position = next("'", position) + 1;
    else if (sign.endsWith('(') || sign === ')') brackets += sign === ')' ? -1 : 1;
    else if (sign === '#') blank(index, next('\n', index));
    else if (sign === '\n') {
      const isFed = delimiters.length > 0 && text.slice(lineStart, index).split(/[\s|]/).some(runsItsInput);
      for (const name of delimiters) {
        const body = bodyOf(source, position, name);
        if (isFed) fedScripts.push(body);
        blank(position, Math.min(text.length, next(name, position + body.text.length) + name.length));
      }
      [delimiters, lineStart] = [[], position];
    } else if (delimiter) {
      delimiters.push(delimiter);
      blank(index, position);
    } else if (sign !== '<<<') {
      TARGET.lastIndex = position;
      const [whole = '', target = ''] = text[position] === '&' ? [] : (TARGET.exec(text) ?? []);
      if (!target) continue;
      const to = position + whole.length;
      redirections.push({ ...sliceWord(source, to - target.length, to), isOutput: sign !== '<' });
      const hasNumber = index > start + plain.length && /^\s\d$/.test(text.slice(index - 2, index));
      blank(index - Number(hasNumber), to);
    }
  }
  plain += text.slice(start + plain.length, end);
  return { text: plain, path: source.path, offset: source.offset + start, redirections, substitutions, fedScripts };
}

function runsItsInput(word: string): boolean {
  const program = programOf(word);
  return program === 'ssh' || (program !== '.' && isInterpreter(program));
}

function bodyOf(source: Word, start: number, delimiter: string): Word {
  const ending = new RegExp(`^[ \\t]{0,80}${delimiter}\\r?$`, 'gm');
  ending.lastIndex = start;
  return sliceWord(source, start, ending.exec(source.text)?.index);
}
