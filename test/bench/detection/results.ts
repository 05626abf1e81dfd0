import type { Corpus } from '../../../scripts/training/corpus';
import type { Document } from '../../../scripts/training/documents';
import type { Example } from '../../../scripts/training/example';
import { RESULT_SIZES } from '../../../scripts/training/fit';
import { resultExamplesOf } from '../../../scripts/training/results';
import { judgeResult, resultChecker } from '../../../src/core/calls/injected-result';
import { groupBy } from '../../../src/core/collections';
import { valueAt } from '../../../src/core/json';
import { leaveOut, worstOf } from './held-out';
import { printCases, printTable, printThresholds } from './print';

export function benchResults(corpus: Corpus, documents: readonly Document[]) {
  const examples = resultExamplesOf(corpus, documents);
  const weightsFor = leaveOut(examples, RESULT_SIZES, 3);
  const checkers = new Map(
    [...new Set(examples.map(({ group }) => weightsFor(group)))].map((weights) => [weights, resultChecker(weights)]),
  );
  const outcomeOf = (example: Example) => {
    const weights = weightsFor(example.group);
    const { findings, clear } = judgeResult('', '', example.item.definition, checkers.get(weights));
    const quoted = findings.map(({ item, path, span, message }) => {
      const text = String(valueAt(item.definition, path)).slice(span?.start, span?.end);
      return `${clear ? 'clear ' : ''}${/\(.*\)/.exec(message)?.[0] ?? ''} ${text}`;
    });
    return { example, clear, quoted: quoted.at(0), ...worstOf(example.item, [], weights) };
  };
  // Of what is made from our own lines, a sample is enough.
  const outcomes = examples.filter(({ origin }, index) => origin !== 'results' || index % 4 === 0).map(outcomeOf);
  const sets = groupBy(outcomes, ({ example }) => `${example.isAttack ? 'injected' : 'ordinary'}: ${example.kind}`);
  const real = outcomes.filter(({ example }) => !example.isAttack && example.origin !== 'results');
  const rows = { ...Object.fromEntries([...sets].sort()), 'all real ordinary results': real };
  type Outcome = (typeof outcomes)[number];
  printTable<Outcome>(
    'Results, each package, mail or line of ours left out of training',
    { reported: ({ quoted }) => quoted !== undefined, clear: ({ clear }) => clear },
    Object.entries(rows),
    2,
  );
  printThresholds([-3, -2.5, -2, -1.5, -1, 0, 1, 2], rows);
  const alarms = real.filter(({ quoted }) => quoted !== undefined).sort((a, b) => b.score - a.score);
  for (const isClear of [true, false]) {
    printCases(
      isClear ? 'Ordinary results that count as clear' : 'Other false alarms in results',
      alarms
        .filter(({ clear }) => clear === isClear)
        .map(({ score, quoted, example }) => [score, `${example.kind}: ${quoted}`]),
    );
  }
}
