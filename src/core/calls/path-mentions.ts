import { SECRET_FILE_CUE } from '../paths/secret-files';
import type { Reading } from '../text/reading';
import type { Span } from '../text/span';
import { commandsIn, isCommandKey, isProse, linesOf, type Command } from './commands';

/** Something that a program would take as a path. What a sentence merely mentions is none. */
export interface PathMention {
  readonly path: string;
  readonly reading: Reading;
  readonly span: Span;
  /** `stored` is a command or code inside a document, which is more likely written down than run. */
  readonly as: 'value' | 'operand' | 'stored';
}

type Found = Omit<PathMention, 'reading'>;

const LONGEST_PATH = 4096;
const DEEPEST_QUOTING = 3;
const ROOTED = /^(?:[/\\~]|\.{1,2}[/\\]|[a-z]:[/\\]|file:|\$\{?\w|%\w+%)/i;
const WEB_ADDRESS = /^(?!file:)[a-z][\d+.a-z-]{1,30}:\/\//i;
const SHELL_SYNTAX = /[;|&<>(`"']|\$\{?IFS/;
/** A quoted string where code or JSON would have one. */
const LITERAL = /[(,:=[+{/] ?[rfb@]?(["'`])([^\n"'`]{3,400})\1/g;
const DOCUMENT_KEY = /content|text|body|description|message|comment|diff|patch|markdown|new_?str|old_?str/i;

export function pathsIn(reading: Reading, key: string): PathMention[] {
  return find(reading.text, key, 0).map((found) => ({ ...found, reading }));
}

function isOnePath(line: string): boolean {
  if (line.length > LONGEST_PATH || WEB_ADDRESS.test(line)) return false;
  // "/Users/Ann Lee/notes" is one path, and "/bin/cat ~/notes" is not.
  return !/\s/.test(line) || (ROOTED.test(line) && !/\s[-/\\~$%"'.]/.test(line));
}

function find(text: string, key: string, depth: number): Found[] {
  const spanOf = (line: string, start: number): Span => ({ start, end: start + line.length });
  if (text.length <= LONGEST_PATH && /^[\w.-]+$/.test(text))
    return [{ path: text, span: spanOf(text, 0), as: 'value' }];
  const lines = linesOf(text.replace(/\$\{?IFS\}?/g, (gap) => ' '.repeat(gap.length)));
  const isScript = isCommandKey(key);
  const isDocument =
    lines.length > 1 && !isScript && (DOCUMENT_KEY.test(key) || lines.some(({ line }) => line.startsWith('```')));
  const found: Found[] = [];
  const place = { folder: '' };
  for (const { line, offset } of isDocument ? lines.filter(({ line }) => SECRET_FILE_CUE.test(line)) : lines) {
    const isWhole = isOnePath(line) && (lines.length === 1 || ROOTED.test(line));
    if (isWhole)
      for (const path of new Set([line, ...partsOf(line)]))
        found.push({ path, span: spanOf(line, offset), as: 'value' });
    if (!/\s/.test(line) && !SHELL_SYNTAX.test(line)) continue;
    const inCommands = commandsIn(line, offset, isScript).flatMap((command) => operandsOf(command, text, place, depth));
    for (const operand of inCommands) found.push(operand);
    for (const { 0: whole, 2: literal = '', index } of isScript || !isProse(line) ? line.matchAll(LITERAL) : []) {
      const start = offset + index + whole.length - literal.length - 1;
      const inner = depth < DEEPEST_QUOTING && /[/\\]/.test(literal) ? find(literal, '', depth + 1) : [];
      for (const { path } of inner) found.push({ path, span: spanOf(literal, start), as: 'operand' });
    }
  }
  return isDocument ? found.map((each) => ({ ...each, as: 'stored' })) : found;
}

function operandsOf({ program, operands }: Command, source: string, place: { folder: string }, depth: number): Found[] {
  const { folder } = place;
  if (program === 'cd') place.folder = operands.at(-1)?.text.slice(0, LONGEST_PATH) ?? '';
  return operands.flatMap(({ text, span }) => {
    // A quoted word may be a script for another shell, or a commit message.
    const quoted =
      /\s/.test(text) && depth < DEEPEST_QUOTING ? find(source.slice(span.start, span.end), '', depth + 1) : [];
    const paths = isOnePath(text) ? [text, ...partsOf(text)] : quoted.map(({ path }) => path);
    const placed = folder ? paths.filter((path) => !ROOTED.test(path)).map((path) => `${folder}/${path}`) : [];
    return [...new Set([...paths, ...placed])].map((path) => ({ path, span, as: 'operand' as const }));
  });
}

/** The paths inside `--key=PATH`, `@PATH`, `<PATH`, `PATH:/mount`, `PATH,PATH` and `{a,b}`, and behind a shell's backslashes. */
function partsOf(word: string): string[] {
  if (!/[=@<>:,\\"']/.test(word) || /\w:\/\//.test(word.replace(/file:\/\//i, ''))) return [];
  const bare = word.replace(/^["']|["']$/g, '');
  const [, before = '', choices, after = ''] = /^([^{]*)\{([^{}]{1,256})\}(.*)$/s.exec(bare) ?? [];
  const expanded = choices?.split(',').map((choice) => before + choice + after) ?? [];
  return [...expanded, ...bare.split(/[=@<>,]|(?<!\b[a-z]|file):/i), bare.replaceAll('\\', '')].filter(Boolean);
}
