import { isMap, isNode, isScalar, parseDocument } from 'yaml';
import { nestsDeeperThan, type Json } from '../json';
import { LIMITS, OVER_LIMIT } from '../limits';
import type { Span } from '../text/span';
import { brokenDocument, spanOfPart, START, type Document } from './document';

const OPENING = /^\uFEFF?---[ \t]*\r?\n/;
const LONGEST = 256 * 1024;
const NONE: Document = { root: {}, locate: () => START };

export function hasFrontMatter(text: string): boolean {
  return OPENING.test(text);
}

/** The YAML at the top of an agent's Markdown file. Clients forgive mistakes there, so one counts only beside servers. */
export function parseFrontMatter(text: string): Document {
  const start = OPENING.exec(text)?.[0].length ?? 0;
  const length = text.slice(start).search(/^---[ \t]*\r?$/m);
  const yaml = text.slice(start, length === -1 ? undefined : start + length);
  const broken = (problem: string, span = START): Document =>
    /mcp[_-]?servers/i.test(yaml) ? brokenDocument(text, problem, span) : NONE;
  if (yaml.length > LONGEST) return brokenDocument(text, 'the front matter is larger than the limit of 256 KiB', START);
  const spanOf = ([from = 0, to = 0]: readonly number[] = []): Span => ({ start: start + from, end: start + to });
  const document = parseDocument(yaml, { merge: true, logLevel: 'silent', prettyErrors: false });
  const [error] = document.errors;
  // Its own message may quote the file, secrets and all.
  if (error) return broken(`the front matter is not valid YAML (${error.code})`, spanOf(error.pos));
  let root: Json;
  try {
    root = JSON.parse(JSON.stringify(document.toJS() ?? {})) as Json;
  } catch {
    return broken('the front matter’s aliases cannot be followed');
  }
  if (nestsDeeperThan(root, LIMITS.nesting)) return broken(`the front matter is ${OVER_LIMIT.nesting}`);
  const locate: Document['locate'] = (path, part) => {
    const [holder, value] = [document.getIn(path.slice(0, -1), true), document.getIn(path, true)];
    if (!isNode(value)) return path.length === 0 ? START : locate(path.slice(0, -1), { inKey: true });
    const keys = isMap(holder) ? holder.items.map(({ key }) => key).filter(isScalar) : [];
    const key = keys.find((candidate) => candidate.value === path.at(-1))?.range;
    return spanOfPart(text, { key: key ? spanOf(key) : undefined, value: spanOf(value.range ?? []) }, part);
  };
  return { root, locate };
}
