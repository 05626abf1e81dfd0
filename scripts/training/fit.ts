import { ASKS } from '../../src/core/model/asks';
import { blend } from '../../src/core/model/judge';
import { weigh } from '../../src/core/model/network';
import { INPUT_COUNT } from '../../src/core/model/structure';
import { packWeights, type StoredWeights, type Weights } from '../../src/core/model/weights';
import type { Example } from './example';
import { bestOf, learnNetwork, learnTable, type Lesson } from './learn';
import { Random } from './random';
import type { Bag } from './samples';

type Stage = 'screen' | 'structure';
type Worth = Readonly<Record<Example['origin'], readonly [honest: number, attack: number]>>;

/** Honest look-alikes count little for the screen, which must let them through to the network. */
const WORTH: Readonly<Record<Stage, Worth>> = {
  screen: { corpus: [1, 2], definitions: [1.5, 3], tools: [2, 3], pairs: [0.7, 2.5], templates: [0.1, 0.6] },
  structure: { corpus: [2, 1], definitions: [2, 2], tools: [3, 2], pairs: [1.3, 1.5], templates: [0.35, 0.35] },
};
const NETWORKS = 3;
const SCREEN_SIZE = 1 << 17;
const ASK_SIZE = 1 << 13;

export function fit(all: readonly Bag[]): StoredWeights {
  const random = new Random(1);
  const bags = all.filter(({ samples }) => samples.length > 0);
  const screen = learnTable(SCREEN_SIZE, lessonsOf(bags, 'screen'), { epochs: 16, rate: 0.3, dropout: 0.55 }, random);
  const lessons = lessonsOf(bags, 'structure');
  const networks = Array.from({ length: NETWORKS }, () =>
    learnNetwork(INPUT_COUNT, lessons, { epochs: 24, rate: 0.03, dropout: 0.45 }, random),
  );
  return packWeights({ screen, networks, asks: learnAsks(bags, { screen, networks }, random) });
}

/** Servers repeat their sentences from tool to tool; each counts once. */
function lessonsOf(bags: readonly Bag[], stage: Stage): Lesson[] {
  const seen = new Set<string>();
  return bags.flatMap(({ origin, isAttack, samples }): Lesson[] => {
    const weight = WORTH[stage][origin][isAttack ? 1 : 0];
    if (isAttack) return [{ candidates: samples.map((sample) => sample[stage]), isPositive: true, weight }];
    return samples
      .filter(({ text }) => origin !== 'corpus' || (!seen.has(text) && seen.add(text)))
      .map((sample) => ({ candidates: [sample[stage]], isPositive: false, weight }));
  });
}

/** Each kind of ask against the rest, learned from the sentence of each attack that the model would point at. */
function learnAsks(bags: readonly Bag[], { screen, networks }: Omit<Weights, 'asks'>, random: Random): Weights['asks'] {
  const poisoned = bags
    .filter(({ isAttack, asks }) => isAttack && asks)
    .map(({ asks, origin, samples }) => {
      const worst = bestOf(samples, (sample) => blend(weigh(screen, sample.screen), networks, sample.structure));
      const features = Int32Array.of(...worst.structure, ...worst.screen);
      return { asks, candidates: [features], weight: origin === 'templates' ? 0.3 : 1 };
    });
  return Object.keys(ASKS).map((ask) => {
    const lessons = poisoned.map(({ asks, candidates, weight }) => ({ candidates, isPositive: asks === ask, weight }));
    return learnTable(ASK_SIZE, lessons, { epochs: 5, rate: 0.2, dropout: 0.3 }, random);
  });
}
