import { applyEdits, modify } from 'jsonc-parser';
import { parseJsonc } from '../config/jsonc';
import { canonical } from '../digest';
import { isJsonArray, valueAt, type Json } from '../json';
import type { Ignore } from './ignore';

/** The text of a valid `toolvet.json`, or of a new one, with more ignores. Its comments and indentation stay. */
export function withIgnores(text: string | undefined, ignores: readonly Ignore[]): string {
  const policy = text ?? '{\n  "version": 1\n}\n';
  const indent = /^[ \t]+(?=")/m.exec(policy)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent.startsWith(' '), tabSize: indent.length };
  return ignores.reduce(
    (sofar, ignore) => applyEdits(sofar, modify(sofar, ['ignores', -1], ignore, { formattingOptions })),
    policy,
  );
}

/** The place of an ignore in a policy's list, or -1. */
export function indexOfIgnore(root: Json, ignore: Ignore): number {
  const written = valueAt(root, ['ignores']);
  const wanted = canonical(JSON.parse(JSON.stringify(ignore)) as Json);
  return isJsonArray(written) ? written.findIndex((each) => canonical(each) === wanted) : -1;
}

export function withoutIgnore(text: string, ignore: Ignore): string {
  const index = indexOfIgnore(parseJsonc(text).root, ignore);
  return index === -1 ? text : applyEdits(text, modify(text, ['ignores', index], undefined, {}));
}
