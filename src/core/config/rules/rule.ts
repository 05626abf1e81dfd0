import type { Finding } from '../../findings/finding';
import type { RuleInfo } from '../../findings/rule';
import type { Severity } from '../../findings/severity';
import type { ServerEntry, Word } from '../entry';
import { spanOf } from '../words';

export type EntryHit = Pick<Finding, 'path' | 'span' | 'inKey' | 'message'> & { readonly severity?: Severity };

export interface ConfigRule extends RuleInfo {
  readonly check: (entry: ServerEntry) => readonly EntryHit[];
  /** Entries of `.vscode/mcp.json` that it flags, with each expected span marked «so». */
  readonly flags: readonly string[];
  /** Near misses. */
  readonly allows: readonly string[];
}

export function hitOn(word: Word, message: string, severity?: Severity): EntryHit {
  return { path: word.path, span: spanOf(word), message, severity };
}
