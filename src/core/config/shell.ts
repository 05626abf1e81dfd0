import type { Word } from './entry';
import { sliceWord } from './words';

/** One simple command of a script. */
export interface Statement {
  /** The operator before it, such as `|`, `&&` or `$(`. */
  readonly joint: string;
  readonly words: readonly Word[];
}

const PIECE = /(\d?>&\d|\$\{[^\s{}]{0,256}\}|"[^"]*"?|'[^']*'?|[^\s"'|&;()`$<]+|[$<](?!\())|&&|\|\||[$<]\(|[|&;()`\n]/g;

/** Enough of sh, cmd and PowerShell to tell which programs a script runs. Each word keeps its place. */
export function statementsOf(script: readonly Word[]): Statement[] {
  let words: Word[] = [];
  const statements = [{ joint: '', words }];
  for (const source of script) {
    if (script.length > 1 && /^[a-z]:\\[^&|]*$/i.test(source.text)) {
      words.push(source);
      continue;
    }
    let start = 0;
    let end = -1;
    for (const { 0: piece, 1: part, index } of source.text.matchAll(PIECE)) {
      if (part === undefined) {
        if (piece !== '\n' || words.length > 0) statements.push({ joint: piece, words: (words = []) });
        continue;
      }
      if (index === end) words.pop();
      else start = index;
      end = index + piece.length;
      const quoted = start === index && /^["']/.test(piece) && piece.length > 1 && piece.endsWith(piece.charAt(0));
      words.push(quoted ? sliceWord(source, start + 1, end - 1) : sliceWord(source, start, end));
    }
  }
  return statements;
}
