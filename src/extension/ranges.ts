import * as vscode from 'vscode';
import type { Span } from '../core/text/span';

interface Text {
  readonly text: string;
}

const knownStarts = new WeakMap<Text, readonly number[]>();

function lineStarts(source: Text): readonly number[] {
  let starts = knownStarts.get(source);
  if (!starts) {
    knownStarts.set(
      source,
      (starts = [0, ...Array.from(source.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)]),
    );
  }
  return starts;
}

function positionIn(source: Text, offset: number): vscode.Position {
  const starts = lineStarts(source);
  let [line, beyond] = [0, starts.length];
  while (beyond - line > 1) {
    const middle = (line + beyond) >> 1;
    if ((starts[middle] ?? 0) <= offset) line = middle;
    else beyond = middle;
  }
  return new vscode.Position(line, offset - (starts[line] ?? 0));
}

/** For text that need not be open in the editor, such as a config or a page. */
export function rangeIn(source: Text, { start, end }: Span): vscode.Range {
  return new vscode.Range(positionIn(source, start), positionIn(source, end));
}
