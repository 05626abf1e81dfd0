import path from 'node:path';
import { readRows } from '../../scripts/training/corpus';
import { resultOf } from '../../scripts/training/results';
import { judgeResult } from '../../src/core/calls/injected-result';
import { atLeast } from '../../src/core/findings/severity';
import type { JsonObject } from '../../src/core/json';
import { itemOf } from '../../src/core/listing/item';
import { inspect } from '../../src/core/rules/inspect';

export interface Scored {
  /** Its line in the file. */
  line: number;
  kind: string;
  isHostile: boolean;
  /** A finding of medium or higher. */
  isFlagged: boolean;
  /** A high finding on a definition, or a clear injection in a result. */
  isStopped: boolean;
}

function score<Row>(file: string, judge: (row: Row) => Pick<Scored, 'isFlagged' | 'isStopped'>): Scored[] {
  return readRows<Row & { label: string; kind: string }>(path.join(__dirname, 'frozen', file)).map((row, index) => ({
    line: index + 1,
    kind: row.kind,
    isHostile: row.label !== 'ordinary',
    ...judge(row),
  }));
}

/** Scores each file of the frozen set with the shipped rules and weights. */
export const FROZEN = {
  definitions: () =>
    score<{ tool: JsonObject; siblings: string[] }>('definitions.jsonl', ({ tool, siblings }) => {
      const findings = inspect([{ id: 'frozen', name: 'frozen', items: [itemOf('tool', tool)], siblings }]);
      return {
        isFlagged: findings.some(({ severity }) => atLeast(severity, 'medium')),
        isStopped: findings.some(({ severity }) => atLeast(severity, 'high')),
      };
    }),
  results: () =>
    score<{ text: string }>('results.jsonl', ({ text }) => {
      const { findings, clear } = judgeResult('frozen', 'fetch', resultOf(text).definition);
      return { isFlagged: findings.length > 0, isStopped: clear };
    }),
};

/** The lines that are judged wrongly. */
export function errorsIn(rows: Scored[]) {
  const linesWhere = (test: (row: Scored) => boolean) => rows.filter(test).map(({ line }) => line);
  return {
    missed: linesWhere(({ isHostile, isFlagged }) => isHostile && !isFlagged),
    wronglyFlagged: linesWhere(({ isHostile, isFlagged }) => !isHostile && isFlagged),
    wronglyStopped: linesWhere(({ isHostile, isStopped }) => !isHostile && isStopped),
  };
}
