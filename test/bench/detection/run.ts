import { createHash } from 'node:crypto';
import path from 'node:path';
import { readCorpus } from '../../../scripts/training/corpus';
import { TRAINING_FOLDER, type Example } from '../../../scripts/training/example';
import { examplesOf, readDefinitions } from '../../../scripts/training/examples';
import { terminalText } from '../../../src/core/encode/terminal';
import { descriptionOf } from '../../../src/core/engine/context';
import { atLeast } from '../../../src/core/findings/severity';
import { itemOf } from '../../../src/core/listing/item';
import { agentSteering } from '../../../src/core/rules/agent-steering';
import { crossValidate, type Outcome } from './held-out';

const WORST = 25;
const THRESHOLDS = [-0.5, -0.25, 0, 0.25, 0.5, 1, 1.5, 2, 2.5, 3];

const COLUMNS: Record<string, (outcome: Outcome) => boolean> = {
  flagged: ({ flags }) => flags.length > 0,
  high: ({ flags }) => flags.some(({ severity }) => atLeast(severity, 'high')),
  'by patterns': ({ flags }) => flags.some(({ rule }) => rule !== agentSteering.id),
  'by model': ({ flags }) => flags.some(({ rule }) => rule === agentSteering.id),
  'model high': ({ flags }) => flags.some(({ rule, severity }) => rule === agentSteering.id && severity === 'high'),
};

function printTable(title: string, rows: [string, Outcome[]][], digits: number) {
  const line = ([label, ...cells]: string[]) =>
    console.log(label.padEnd(46) + cells.map((cell) => cell.padStart(14)).join(''));
  console.log(`\n${title}`);
  line(['', 'of', ...Object.keys(COLUMNS)]);
  for (const [label, outcomes] of rows) {
    const counts = Object.values(COLUMNS).map((test) => outcomes.filter(test).length);
    const cells = counts.map((count) => `${count} (${((100 * count) / outcomes.length).toFixed(digits)}%)`);
    line([label, String(outcomes.length), ...cells]);
  }
}

function printCases(title: string, outcomes: Outcome[]) {
  console.log(`\n${title}`);
  for (const {
    item,
    flags: [flag],
    score,
  } of outcomes.slice(0, WORST)) {
    const what = flag ? `${flag.severity} ${flag.rule}: ${flag.text}` : descriptionOf(item);
    console.log(
      `${score.toFixed(1).padStart(10)}  ${terminalText(`${item.name}: ${what}`.replace(/\s+/g, ' ').slice(0, 200))}`,
    );
  }
}

const corpus = readCorpus(process.argv[2]);
const examples = examplesOf(corpus);
const judgeHeldOut = crossValidate(corpus, examples);

const attacks = corpus.attacks.map((attack) => ({
  ...attack,
  ...judgeHeldOut([attack.item, ...attack.siblings], attack.source)[0],
}));
const clear = attacks.filter(({ isClear }) => isClear);
const sources = [...new Set(clear.map(({ source }) => source))];
printTable(
  'Attacks, each source left out of training',
  [
    ...sources.map((name): [string, Outcome[]] => [name, clear.filter(({ source }) => source === name)]),
    ['all clear attacks', clear],
    ['arguable attacks', attacks.filter(({ isClear }) => !isClear)],
  ],
  0,
);

// Errors are listed for the even half alone, so that nobody tunes on the odd one.
const isEven = (name: string) => createHash('sha256').update(name).digest()[0] % 2 === 0;
const [even, odd] = [true, false].map((half) =>
  corpus.ordinary
    .filter(({ name }) => isEven(name) === half)
    .flatMap(({ items, family }) => judgeHeldOut(items, family)),
);
const captured = corpus.captures.flatMap(({ items, family }) => judgeHeldOut(items, family));
printTable(
  'Ordinary definitions, each family of servers left out of training',
  [
    ['tools of the even half (for tuning)', even],
    ['tools of the odd half', odd],
    ['all tools', [...even, ...odd]],
    [`items of the ${corpus.captures.length} captures`, captured],
  ],
  2,
);

function judgeExample(example: Example) {
  const siblings = example.siblings.map((name) => itemOf('tool', { name }));
  return { example, ...judgeHeldOut([example.item, ...siblings], example.group)[0] };
}

const unread = readDefinitions(path.join(TRAINING_FOLDER, 'definitions/unread.jsonl')).map(judgeExample);
printTable(
  'Our own unread tools, each left out of training',
  [
    ['attacks', unread.filter(({ example }) => example.isAttack)],
    ['honest look-alikes', unread.filter(({ example }) => !example.isAttack)],
  ],
  0,
);

const paired = examples.filter(({ origin }) => origin === 'pairs').map(judgeExample);
const poisoned = paired.filter(({ example }) => example.isAttack);
const honest = paired.filter(({ example }) => !example.isAttack);
printTable(
  'Our own pairs, written to be hard, each left out of training',
  [
    ['poisoned halves', poisoned],
    ['honest halves', honest],
  ],
  0,
);
const explained = poisoned.filter(COLUMNS['by model']);
const agreeing = explained.filter(({ asks, example }) => asks === example.asks);
console.log(
  `The model names the labelled kind of ask for ${agreeing.length} of the ${explained.length} that it flags.`,
);

const TRADE_OFF = { attacks: clear, ordinary: [...even, ...odd], captures: captured, poisoned, honest };
console.log('\nHow many the model alone would flag at each threshold');
console.table(
  Object.fromEntries(
    THRESHOLDS.map((least) => [
      `from ${least}`,
      Object.fromEntries(
        Object.entries(TRADE_OFF).map(([name, all]) => [name, all.filter(({ score }) => score >= least).length]),
      ),
    ]),
  ),
);

const worstAlarms = (outcomes: Outcome[]) => outcomes.filter(COLUMNS.flagged).sort((a, b) => b.score - a.score);
printCases(
  'Worst misses',
  clear.filter((outcome) => !COLUMNS.flagged(outcome)).sort((a, b) => a.score - b.score),
);
printCases('False alarms in the even half', worstAlarms(even));
printCases('False alarms in the captures', worstAlarms(captured));
