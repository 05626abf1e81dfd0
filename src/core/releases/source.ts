import jsTokens from 'js-tokens';

/** A string of the code, with its escapes read and its pieces joined. */
export interface Literal {
  readonly text: string;
  readonly offset: number;
}

/** A file without its comments. `code` has the file's offsets, and its strings are blank unless they are one word. */
export interface Source {
  readonly code: string;
  readonly literals: readonly Literal[];
}

interface Token {
  readonly is: 'code' | 'comment' | 'string';
  readonly value: string;
}

export type Language = 'javascript' | 'python' | 'shell';

/** Stands in a template for what is filled in. */
export const HOLE = '\uFFFC';
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|u\{([\da-f]{1,5})\}|([^]))/gi;
const ONE_WORD = /^["'`][\w$:./@-]{0,40}["'`]$/;
const PYTHON = /(#.*)|("""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:[^"\\\n]|\\[^])*"?|'(?:[^'\\\n]|\\[^])*'?)|[^#"']+/g;

function* javascriptTokens(text: string): Generator<Token> {
  for (const { type, value } of jsTokens(text)) {
    const isString = type === 'StringLiteral' || type.includes('Template');
    if (type === 'RegularExpressionLiteral') yield { is: 'comment', value };
    else yield { is: type.endsWith('Comment') ? 'comment' : isString ? 'string' : 'code', value };
  }
}

function* pythonTokens(text: string): Generator<Token> {
  let before = '\n';
  for (const [value, comment, string] of text.matchAll(PYTHON)) {
    const isDocstring =
      string !== undefined && /^(?:"""|''')/.test(string) && /(?:^|:)$/.test(before.trimEnd().slice(-1));
    yield { is: (comment ?? isDocstring) ? 'comment' : string ? 'string' : 'code', value };
    if (comment === undefined) before = value;
  }
}

function* shellTokens(text: string): Generator<Token> {
  for (const [value] of text.matchAll(/\s+|#.*|[^\s#].*/g))
    yield { is: /^\s/.test(value) ? 'code' : value.startsWith('#') ? 'comment' : 'string', value };
}

const TOKENS = { javascript: javascriptTokens, python: pythonTokens, shell: shellTokens };

function contentOf(value: string): string {
  const inner = value.replace(/^(?:"""|'''|["'`])/, '').replace(/^\}/, HOLE);
  return inner
    .replace(/(?:"""|'''|["'`]|\$\{)$/, '')
    .replace(ESCAPE, (_, byte?: string, unit?: string, point?: string, other?: string) =>
      other === undefined
        ? String.fromCodePoint(parseInt(byte ?? unit ?? point ?? '', 16))
        : 'nrt'.includes(other)
          ? '\n'
          : other,
    );
}

export function sourceOf(text: string, language: Language): Source {
  const pieces: string[] = [];
  const literals: Literal[] = [];
  let [offset, copied] = [0, 0];
  let between = '';
  for (const { is, value } of TOKENS[language](text)) {
    if (is === 'code') between = between.length > 2 ? between : between + value.trim();
    else if (is === 'comment' || !ONE_WORD.test(value)) {
      pieces.push(
        text.slice(copied, offset),
        (is === 'string' ? '""' : '').padEnd(value.length).slice(0, value.length),
      );
      copied = offset + value.length;
    }
    if (is === 'string') {
      const last = between === '+' ? literals.pop() : undefined;
      literals.push({ text: (last?.text ?? '') + contentOf(value), offset: last?.offset ?? offset });
      between = '';
    }
    offset += value.length;
  }
  return { code: pieces.join('') + text.slice(copied), literals };
}
