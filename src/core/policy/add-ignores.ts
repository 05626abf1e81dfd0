import { applyEdits, modify } from 'jsonc-parser';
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
