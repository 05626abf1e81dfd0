import { printParseErrorCode, visit } from 'jsonc-parser';
import type { Json, JsonPath } from '../json';
import { LIMITS, OVER_LIMIT } from '../limits';
import type { Span } from '../text/span';
import { brokenDocument, spanOfPart, type Document, type Member } from './document';
import { endOfComment, endOfString, membersOf, rootOf } from './jsonc-members';

type ErrorName = ReturnType<typeof printParseErrorCode>;

const LONGEST_BLANKS = 4096;
const MOST_OVERRIDDEN = 100;

const PROBLEMS: Readonly<Partial<Record<ErrorName, string>>> = {
  InvalidSymbol: 'this is not JSON (keys and text need straight double quotes)',
  PropertyNameExpected: 'a key in double quotes is expected',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a colon is missing after the key',
  CommaExpected: 'a comma is missing before this',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more text after the end of the JSON',
  UnexpectedEndOfComment: 'a comment is never closed',
  UnexpectedEndOfString: 'a closing quote is missing',
  InvalidUnicode: 'a \\u needs four hexadecimal digits (write each backslash of a path twice)',
  InvalidEscapeCharacter: 'a backslash starts no valid escape (write each backslash of a path twice)',
  InvalidCharacter: 'a string holds a tab or another control character',
};

class Malformed extends Error {
  constructor(
    problem: string,
    readonly span: Span,
  ) {
    super(problem);
  }
}

/** Reads JSON with comments and trailing commas. Of two equal keys the last wins. Positions are found only on demand. */
export function parseJsonc(source: string): Document {
  const text = withoutBom(source);
  try {
    checkLimits(text);
    return { root: parse(text), locate: locator(text) };
  } catch (error) {
    if (error instanceof Malformed) return brokenDocument(text, error.message, error.span);
    throw error;
  }
}

/** Keeps every offset. */
export function withoutBom(text: string): string {
  return text.startsWith('\uFEFF') ? ` ${text.slice(1)}` : text;
}

/** The first few keys that matter and that a later equal key overrides, in text that `parseJsonc` accepts. */
export function overriddenKeys(text: string, matters: (path: JsonPath) => boolean): { key: string; span: Span }[] {
  const overridden: { key: string; span: Span }[] = [];
  const open: (Map<string, Span> | undefined)[] = [];
  visit(
    withShortBlanks(withoutBom(text)),
    {
      onObjectBegin: (_start, _length, _line, _column, path) =>
        void open.push(overridden.length < MOST_OVERRIDDEN && matters(path()) ? new Map() : undefined),
      onObjectEnd: () => void open.pop(),
      onObjectProperty(key, start, length, _line, _column, parentPath) {
        const span = open.at(-1)?.get(key);
        if (span && overridden.length < MOST_OVERRIDDEN && matters([...parentPath(), key]))
          overridden.push({ key, span });
        open.at(-1)?.set(key, { start, end: start + length });
      },
    },
    { allowTrailingComma: true },
  );
  return overridden;
}

function checkLimits(text: string): void {
  let depth = 0;
  let values = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at) - 1;
    else if (character === '/') at = endOfComment(text, at) - 1;
    else if (character === '}' || character === ']') depth--;
    else if (character === '{' || character === '[' || character === ',') {
      if (character !== ',') depth++;
      const limit = depth > LIMITS.nesting ? 'nesting' : ++values > LIMITS.values && 'values';
      if (limit) throw new Malformed(`the JSON is ${OVER_LIMIT[limit]}`, { start: at, end: at + 1 });
    }
  }
}

/** jsonc-parser takes 32 bytes for each character in a run of blanks, so long runs are broken up. Keeps every offset. */
function withShortBlanks(text: string): string {
  const lines: string[] = [];
  let start = 0;
  for (let at = 0, blanks = 0; at < text.length; at++) {
    const character = text[at];
    blanks = character === ' ' || character === '\t' ? blanks + 1 : 0;
    if (character === '"') at = endOfString(text, at) - 1;
    else if (character === '/') at = endOfComment(text, at) - 1;
    else if (blanks > 0 && blanks % LONGEST_BLANKS === 0) {
      lines.push(text.slice(start, at));
      start = at + 1;
    }
  }
  return [...lines, text.slice(start)].join('\n');
}

/** `JSON.parse` builds every value: it is far faster than jsonc-parser, and keeps a `__proto__` key as data. */
function parse(text: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return JSON.parse(strictForm(text)) as Json;
  }
}

/** Blanks comments and trailing commas in place, which takes no memory for each of them. */
function strictForm(text: string): string {
  const units = Buffer.from(text, 'utf16le');
  const blank = (start: number, length: number): void =>
    void units.fill(' ', start * 2, (start + length) * 2, 'utf16le');
  let comma: number | undefined;
  const beginValue = (): void => (comma = undefined);
  const close = (): void => {
    if (comma !== undefined) blank(comma, 1);
  };
  visit(
    withShortBlanks(text),
    {
      onComment: blank,
      onSeparator: (separator, offset) => void (comma = separator === ',' ? offset : undefined),
      onLiteralValue: beginValue,
      onObjectBegin: beginValue,
      onArrayBegin: beginValue,
      onObjectEnd: close,
      onArrayEnd: close,
      onError(code, start, length) {
        const name = printParseErrorCode(code);
        const pasted = name === 'InvalidSymbol' ? pastingSlip(text.slice(start, start + length)) : undefined;
        throw new Malformed(pasted ?? PROBLEMS[name] ?? 'a number is malformed', { start, end: start + length });
      },
    },
    { allowTrailingComma: true },
  );
  return units.toString('utf16le');
}

function pastingSlip(symbol: string): string | undefined {
  if (symbol.startsWith('```')) return 'a Markdown fence was pasted with the JSON';
  return /[\p{Z}\p{Cf}]/u.test(symbol)
    ? 'a no-break space or an invisible character stands outside a string'
    : undefined;
}

function locator(text: string): Document['locate'] {
  const indexes = new Map<Member, Map<string, Member>>();
  let root: Member | undefined;
  return (path, part) => {
    let member = (root ??= { value: rootOf(text) });
    for (const step of path) {
      let index = indexes.get(member);
      if (!index) {
        indexes.set(member, (index = new Map<string, Member>()));
        for (const child of membersOf(text, member.value)) index.set(child.name, child);
      }
      const child = index.get(String(step));
      if (!child) return member.key ?? member.value;
      member = child;
    }
    return spanOfPart(text, member, part);
  };
}
