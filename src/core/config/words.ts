import { isJsonArray, isJsonObject, valueAt, type Json, type JsonPath } from '../json';
import type { Span } from '../text/span';
import type { NamedWord, Word, WrittenLaunch } from './entry';

export function sliceWord(word: Word, start: number, end?: number): Word {
  return { text: word.text.slice(start, end), path: word.path, offset: word.offset + start };
}

export function spanOf({ offset, text }: Word): Span {
  return { start: offset, end: offset + text.length };
}

/** Stands for a secret of a launch, whatever its value. */
export const MASK = '<secret>';

/** The spans must be in order, and apart. */
export function maskSpans(text: string, spans: readonly Span[], markOf: (span: Span) => string = () => MASK): string {
  const parts = spans.map((span, index) => text.slice(spans[index - 1]?.end ?? 0, span.start) + markOf(span));
  return parts.join('') + text.slice(spans.at(-1)?.end ?? 0);
}

/** Every string and number under `value`, named after its key or index. */
export function wordsIn(value: Json, path: JsonPath = []): NamedWord[] {
  if (isJsonArray(value)) return value.flatMap((child, index) => wordsIn(child, [...path, index]));
  if (isJsonObject(value)) return Object.entries(value).flatMap(([key, child]) => wordsIn(child, [...path, key]));
  return value === null || typeof value === 'boolean'
    ? []
    : [{ text: String(value), path, offset: 0, name: String(path.at(-1)) }];
}

export interface Arguments {
  /** Each option before the first operand, with its value. One that takes no value is its own. */
  readonly options: readonly NamedWord[];
  readonly operands: readonly Word[];
}

/** Splits off the options that lead `words`. `takesValue` names those whose value may be the next word. */
export function readOptions(words: readonly Word[], takesValue: (option: string) => boolean): Arguments {
  const options: NamedWord[] = [];
  let index = 0;
  for (let word = words[0]; word?.text.startsWith('-'); word = words[++index]) {
    if (word.text === '--') return { options, operands: words.slice(index + 1) };
    const [name = ''] = word.text.split('=', 1);
    const next = words[index + 1];
    if (name !== word.text) options.push({ ...sliceWord(word, name.length + 1), name });
    else if (next && takesValue(name) && !next.text.startsWith('--')) {
      options.push({ ...next, name });
      index++;
    } else options.push({ ...word, name });
  }
  return { options, operands: words.slice(index) };
}

/** Tests for any of the names, which are separated by white space. */
export function oneOf(names: string): (name: string) => boolean {
  const set = new Set(names.trim().split(/\s+/));
  return (name) => set.has(name);
}

/** Tells whether a span of a text touches any of `spans`. */
export function coverage(spans: readonly Span[], length: number): (span: Span) => boolean {
  if (spans.length === 0) return () => false;
  const covered = new Uint8Array(length);
  for (const { start, end } of spans) covered.fill(1, start, end);
  return ({ start, end }) => covered.subarray(start, end).includes(1);
}

/** Each word of a launch in which its client fills in variables. */
export function launchWords({ words, env, headers, cwd, envFile }: WrittenLaunch): Word[] {
  return [...words, ...env, ...headers, cwd ?? [], envFile ?? []].flat();
}

/** What the value at `path` goes by in `name=value`, or after the option `--name`. A guard's `--url` names nothing. */
export function argumentName(root: Json, path: JsonPath): string | undefined {
  const index = path.at(-1);
  const [own, before] = [path, typeof index === 'number' ? path.with(-1, index - 1) : []].map((at) =>
    valueAt(root, at),
  );
  const assigned = typeof own === 'string' ? /^([\w-]{1,64})=/.exec(own)?.[1] : undefined;
  return assigned ?? (typeof before === 'string' && /^--(?!url$)[\w-]+$/.test(before) ? before : undefined);
}
