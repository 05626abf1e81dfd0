import * as vscode from 'vscode';
import { regionsIn, type Region } from '../core/text/region';
import type { Span } from '../core/text/span';

const indexes = new WeakMap<object, (span: Span) => Region>();

/** For text that need not be open in the editor, such as a config or a page. */
export function rangeIn(source: { readonly text: string }, span: Span): vscode.Range {
  let regionOf = indexes.get(source);
  if (!regionOf) indexes.set(source, (regionOf = regionsIn(source.text)));
  const { startLine, startColumn, endLine, endColumn } = regionOf(span);
  return new vscode.Range(startLine - 1, startColumn - 1, endLine - 1, endColumn - 1);
}
