import type { Span } from './span';

/** Counted from 1, in UTF-16 units; `endColumn` is exclusive. */
export interface Region {
  readonly startLine: number;
  readonly startColumn: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** Turns spans of `text` into regions. The lines are indexed once, on first use. */
export function regionsIn(text: string): (span: Span) => Region {
  let starts: number[] | undefined;
  const positionOf = (offset: number): [number, number] => {
    starts ??= [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (lineEnd) => lineEnd.index + lineEnd[0].length)];
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return [low + 1, offset - (starts[low] ?? 0) + 1];
  };
  return ({ start, end }) => {
    const [[startLine, startColumn], [endLine, endColumn]] = [positionOf(start), positionOf(end)];
    return { startLine, startColumn, endLine, endColumn };
  };
}
