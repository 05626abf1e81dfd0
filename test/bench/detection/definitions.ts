import path from 'node:path';
import type { Corpus, Server } from '../../../scripts/training/corpus';
import { TRAINING_FOLDER, type Example } from '../../../scripts/training/example';
import { examplesOf, readDefinitions } from '../../../scripts/training/examples';
import shipped from '../../../src/core/classifier/definition-weights.json';
import { unpackWeights } from '../../../src/core/classifier/weights';
import { descriptionOf } from '../../../src/core/engine/context';
import { atLeast } from '../../../src/core/findings/severity';
import { itemOf } from '../../../src/core/listing/item';
import { agentSteering } from '../../../src/core/rules/agent-steering';
import { crossValidate, outcomesOf, type Outcome } from './held-out';
import { printCases, printTable, printThresholds } from './print';

const COLUMNS: Record<string, (outcome: Outcome) => boolean> = {
  flagged: ({ flags }) => flags.length > 0,
  high: ({ flags }) => flags.some(({ severity }) => atLeast(severity, 'high')),
  'by patterns': ({ flags }) => flags.some(({ rule }) => rule !== agentSteering.id),
  'by classifier': ({ flags }) => flags.some(({ rule }) => rule === agentSteering.id),
};

function printErrors(title: string, outcomes: Outcome[]) {
  const cases = outcomes.map(({ item, flags: [flag], score }): [string, [number, string]] => {
    const what = flag ? `${flag.severity} ${flag.rule}: ${flag.text}` : descriptionOf(item);
    return [what, [score, `${item.name}: ${what}`]];
  });
  printCases(
    title,
    [...new Map(cases).values()].sort(([a], [b]) => b - a),
  );
}

function printServers(title: string, servers: Outcome[][]) {
  const asOne = (outcomes: Outcome[]) => ({ ...outcomes[0], flags: outcomes.flatMap(({ flags }) => flags) });
  printTable(
    title,
    COLUMNS,
    [
      ['definitions', servers.flat()],
      ['servers', servers.map(asOne)],
    ],
    2,
  );
}

/** Its errors are not listed, so that nobody tunes on them. */
export function benchHeldOutServers({ heldOut }: Corpus) {
  const weights = unpackWeights(shipped);
  printServers(
    'Held-out servers, with the shipped weights',
    heldOut.map(({ items }) => outcomesOf(items, weights)),
  );
  console.log(heldOut.map(({ name }) => name).join(' '));
}

export function benchDefinitions(corpus: Corpus) {
  const examples = examplesOf(corpus);
  const leftOut = crossValidate(corpus, examples);
  const ofServer = ({ items, family }: Server) => leftOut(items, family);
  const ofExample = (example: Example) => {
    const siblings = example.siblings
      .filter((name) => name !== example.item.name)
      .map((name) => itemOf('tool', { name }));
    return { example, ...leftOut([example.item, ...siblings], example.group)[0] };
  };

  const attacks = corpus.attacks.map((attack) => ({
    ...attack,
    ...leftOut([attack.item, ...attack.siblings], attack.source)[0],
  }));
  const clear = attacks.filter(({ isClear }) => isClear);
  const sources = [...new Set(clear.map(({ source }) => source))];
  printTable('Attacks, each source left out of training', COLUMNS, [
    ...sources.map((name): [string, Outcome[]] => [name, clear.filter(({ source }) => source === name)]),
    ['all clear attacks', clear],
    ['arguable attacks', attacks.filter(({ isClear }) => !isClear)],
  ]);

  const ordinary = corpus.ordinary.map(ofServer);
  const current = [...corpus.captures, ...corpus.current].map(ofServer);
  printServers("The corpus's ordinary servers, each family left out of training", ordinary);
  printServers('Current servers, each family left out of training', current);

  const whole = readDefinitions(path.join(TRAINING_FOLDER, 'definitions/second.jsonl')).map(ofExample);
  const paired = examples.filter(({ origin }) => origin === 'pairs').map(ofExample);
  const [tools, twins, poisoned, honest] = [whole, paired].flatMap((all) =>
    [true, false].map((label) => all.filter(({ example }) => example.isAttack === label)),
  );
  printTable('Our own examples, written to be hard, each left out of training', COLUMNS, [
    ['whole attacks', tools],
    ['whole look-alikes', twins],
    ['poisoned halves of pairs', poisoned],
    ['honest halves of pairs', honest],
  ]);
  const flagged = poisoned.filter(COLUMNS['by classifier']);
  const named = flagged.filter(({ demand }) => demand);
  const right = named.filter(({ demand, example }) => demand === example.asks);
  console.log(
    `Of ${flagged.length} flagged halves, the message names a demand for ${named.length}, as labelled for ${right.length}.`,
  );

  printThresholds([-0.5, -0.25, 0, 0.25, 0.5, 1, 1.5, 2], {
    'clear attacks': clear,
    'ordinary tools': ordinary.flat(),
    'current definitions': current.flat(),
    'current servers': current.map((outcomes) => ({ score: Math.max(...outcomes.map(({ score }) => score)) })),
    'whole attacks': tools,
    'whole look-alikes': twins,
  });
  printErrors(
    'Misses',
    clear.filter((outcome) => !COLUMNS.flagged(outcome)),
  );
  printErrors('False alarms in the corpus', ordinary.flat().filter(COLUMNS.flagged));
  printErrors('False alarms in current servers', current.flat().filter(COLUMNS.flagged));
}
