import { parse, TomlError } from 'smol-toml';
import { nestsDeeperThan, type Json, type JsonPath } from '../json';
import { LIMITS, OVER_LIMIT } from '../limits';
import type { Span } from '../text/span';
import { brokenDocument, spanOfPart, START, type Document, type Member } from './document';
import { withoutBom } from './jsonc';
import { endOfString } from './jsonc-members';
import { PathMap } from './path-map';

/** smol-toml limits the depth of brackets, but builds a table for each part of a dotted key. */
const DEEP_KEY = new RegExp(
  String.raw`(?:\.[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.){0,64}"|'[^'\n]{0,64}')[ \t]*){${LIMITS.nesting}}`,
);

export function parseToml(source: string): Document {
  const text = withoutBom(source);
  const tooDeep = (span: Span): Document => brokenDocument(text, `the TOML is ${OVER_LIMIT.nesting}`, span);
  const deepKey = text.search(DEEP_KEY);
  if (deepKey !== -1) return tooDeep(clamp(deepKey, text));
  let table: Json;
  try {
    table = parse(text, { maxDepth: LIMITS.nesting }) as Json;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const start = text.split('\n', error.line - 1).reduce((offset, line) => offset + line.length + 1, error.column - 1);
    // The lines after the first quote the file, secrets and all.
    const problem = error.message.split('\n', 1).join('').replace('Invalid TOML document: ', '');
    return brokenDocument(text, `this is not valid TOML (${problem})`, clamp(start, text));
  }
  if (nestsDeeperThan(table, LIMITS.nesting)) return tooDeep(START);
  let members: PathMap<Member> | undefined;
  const locate: Document['locate'] = (path, part) => {
    members ??= new TomlIndex(text).members;
    for (let length = path.length; length > 0; length--) {
      const member = members.get(path.slice(0, length));
      if (member) return spanOfPart(text, member, length === path.length ? part : { inKey: true });
    }
    return START;
  };
  // The round trip turns dates into strings.
  return { root: JSON.parse(JSON.stringify(table)) as Json, locate };
}

function clamp(start: number, text: string): Span {
  return { start: Math.min(start, text.length), end: Math.min(start + 1, text.length) };
}

/** smol-toml keeps no positions, so text that it has accepted is walked once more for them. */
class TomlIndex {
  readonly members = new PathMap<Member>();
  private at = 0;

  constructor(private readonly text: string) {
    let table: JsonPath = [];
    while (this.peek() !== '') {
      if (this.peek() === '[') {
        this.skip(/\[+/y);
        table = this.key([]);
        this.skip(/\]+/y);
      } else this.assignment(table);
    }
  }

  private assignment(table: JsonPath): void {
    const path = this.key(table);
    this.at++;
    this.value(path);
  }

  private key(table: JsonPath): JsonPath {
    const path = [...table];
    for (;;) {
      const key = this.scalar(/[\w-]+/y);
      const written = this.text.slice(key.start, key.end);
      path.push(/^["']/.test(written) ? Object.keys(parse(`${written}=0`)).join('') : written);
      if (!this.members.get(path)) this.members.set(path, { key, value: key });
      if (this.peek() !== '.') return path;
      this.at++;
    }
  }

  private value(path: JsonPath): void {
    const opener = this.peek();
    const start = this.at;
    if (opener === '[' || opener === '{') {
      this.at++;
      for (let index = 0; !']}'.includes(this.peek()); index++) {
        if (opener === '[') this.value([...path, index]);
        else this.assignment(path);
        if (this.peek() === ',') this.at++;
      }
      this.at++;
    } else this.scalar(/[^\n\r#,\]}]+/y);
    this.members.set(path, { key: this.members.get(path)?.key, value: { start, end: this.at } });
  }

  private scalar(bare: RegExp): Span {
    const quote = this.peek();
    const start = this.at;
    if (this.text.startsWith('"""', start)) {
      this.at = endOfString(this.text, start + 2);
      while (this.at < this.text.length && !this.text.startsWith('""', this.at))
        this.at = endOfString(this.text, this.at - 1);
      this.skip(/"{2,4}/y);
    } else if (quote === '"') this.at = endOfString(this.text, start);
    else this.skip(quote === "'" ? /'''[\s\S]*?'{3,5}|'[^']*'/y : bare);
    return { start, end: this.at };
  }

  /** The next character that is neither white space nor comment. */
  private peek(): string {
    while (/[\s#]/.test(this.text.charAt(this.at))) this.skip(/\s+|#[^\n]*/y);
    return this.text.charAt(this.at);
  }

  private skip(pattern: RegExp): void {
    pattern.lastIndex = this.at;
    this.at = pattern.test(this.text) ? pattern.lastIndex : this.at + 1;
  }
}
