import type { Word } from '../config/entry';
import { sliceWord } from '../config/words';
import { isSql, literalsIn } from './shell/literals';
import { operandsOf, type Operand } from './shell/operands';
import { apparentSteps, isProse, linesOf } from './shell/prose';
import { stepsOf, type Step } from './shell/steps';

/** Something that a program would take as a path. What a sentence merely mentions is none. */
export interface Mention extends Omit<Operand, 'access'> {
  readonly path: string;
  /** Absent where the path is a whole value or line, so that only the tool can tell. */
  readonly access?: Operand['access'];
  readonly step?: Step;
}

export interface Mentions {
  readonly paths: Mention[];
  readonly steps: Step[];
}

const LONGEST_PATH = 4096;
const DEEPEST_QUOTING = 2;
export const ROOTED = /^(?:[/\\~]|\.{1,2}[/\\]|[a-z]:[/\\]|file:|\$\{?\w|%\w+%)/i;
const WEB_ADDRESS = /^(?!file:)[a-z][\d+.a-z-]{1,30}:\/\//i;
const SHELL_SYNTAX = /[\s;|&<>(`"']/;
const ASSIGNMENT =
  /(?<![^\s;(&|])(?:([A-Za-z_]\w{0,60})=("[^\n"]{1,400}"|[^\s;&|]{1,400})|for (\w{1,60}) in ([^\n;]{1,400}))/g;

/** With `isScript`, whatever is there will be run. Otherwise each line may be a path, a command or a sentence. */
export function mentionsIn(written: Word, isScript: boolean, depth = 0): Mentions {
  const source = { ...written, text: written.text.replace(/\$\{?IFS\}?/g, (gap) => ' '.repeat(gap.length)) };
  if (!SHELL_SYNTAX.test(source.text)) return { paths: wholePaths(source), steps: isScript ? stepsOf(source) : [] };
  const lines = isScript ? [] : linesOf(source);
  const steps = isScript ? (isSql(source.text) ? [] : stepsOf(source)) : lines.flatMap(apparentSteps);
  const code = isScript ? codeIn(source, steps) : lines.filter(({ text }) => /["'`]/.test(text) && !isProse(text));
  const paths = [
    ...lines.filter(({ text }) => lines.length === 1 || ROOTED.test(text)).flatMap(wholePaths),
    ...operandPaths(steps, source.text),
  ];
  for (const { word, access } of code.flatMap(literalsIn)) {
    if (isOnePath(word.text)) paths.push({ path: word.text, word, access });
    else if (depth < DEEPEST_QUOTING) {
      const inner = mentionsIn(word, false, depth + 1);
      paths.push(...inner.paths.map((mention) => ({ ...mention, access: mention.access ?? access })));
      steps.push(...inner.steps);
    }
  }
  return { paths, steps };
}

/** All of a script, less the documents that it only writes down. */
function codeIn(script: Word, steps: readonly Step[]): Word[] {
  const isWritingDown =
    script.text.includes('<<') && !steps.some(({ program }) => /^(?:python|node|ruby|perl|php)/.test(program));
  return [isWritingDown ? sliceWord(script, 0, script.text.indexOf('<<')) : script];
}

function isOnePath(line: string): boolean {
  if (line.length > LONGEST_PATH || WEB_ADDRESS.test(line)) return false;
  // "/Users/Ann Lee/notes" is one path, and "/bin/cat ~/notes" is not.
  return !/\s/.test(line) || (ROOTED.test(line) && !/\s[-/\\~$%"'.]/.test(line));
}

function wholePaths(word: Word): Mention[] {
  return isOnePath(word.text) ? spellingsOf(word.text).map((path) => ({ path, word })) : [];
}

function operandPaths(steps: readonly Step[], script: string): Mention[] {
  const variables = new Map<string, string[]>();
  for (const [, name, value, loopName = '', values = ''] of script.includes('$') ? script.matchAll(ASSIGNMENT) : [])
    variables.set(name ?? loopName, value === undefined ? values.split(' ', 8) : [value]);
  const expanded = (text: string): string[] => {
    const [written, name = ''] = /\$\{?(\w+)\}?/.exec(text) ?? [];
    const values = variables.get(name);
    return written && values ? values.map((value) => text.replace(written, () => value)) : [text];
  };
  let folder = '';
  return steps.flatMap((step) => {
    const base = step.args.find((_, index) => step.args[index - 1]?.text === '-C')?.text ?? folder;
    if (step.program === 'cd')
      folder = placedIn(folder, step.args.at(-1)?.text.replace(/["']/g, '') ?? '').slice(-LONGEST_PATH);
    return operandsOf(step).flatMap(({ word, access, copiedTo }) =>
      expanded(word.text)
        .map((text) => text.replace(/["']/g, ''))
        .filter(isOnePath)
        .flatMap(spellingsOf)
        .map((path) => ({ path: step.program === 'cd' ? path : placedIn(base, path), word, access, copiedTo, step })),
    );
  });
}

export function placedIn(folder: string, path: string): string {
  return folder && (!ROOTED.test(path) || path.startsWith('.')) ? `${folder}/${path}` : path;
}

/** The word, or the paths inside `--key=PATH`, `@PATH`, `PATH:/mount`, `PATH,PATH` and `{a,b}`, and behind a shell's backslashes. */
function spellingsOf(word: string): string[] {
  if (!/[=@<>:,\\"']/.test(word)) return [word];
  if (/\w:\/\//.test(word.replace(/file:\/\//i, ''))) return [word];
  const bare = word.replace(/^["']|["']$/g, '');
  const [, before = '', choices, after = ''] = /^([^{]*)\{([^{}]{1,256})\}(.*)$/s.exec(bare) ?? [];
  const expanded = choices?.split(',').map((choice) => before + choice + after) ?? [];
  // Another computer's name stays with its path, and so does a name with such a sign in it.
  const keepsWhole = ROOTED.test(bare) || /^[\w.@-]{2,}:[^=]*$/.test(bare);
  const parts = bare.split(/[=@<>,]|(?<!\b[a-z]|file):/i).filter((part) => !part.startsWith('-'));
  const unescaped = /^[a-z]:\\|^%/i.test(bare) ? [] : [bare.replaceAll('\\', '')].filter((text) => text !== bare);
  return [...new Set([...(keepsWhole ? [bare] : []), ...expanded, ...parts, ...unescaped])].filter(Boolean);
}
