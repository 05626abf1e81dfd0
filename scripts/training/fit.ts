import { scoreOf } from '../../src/core/classifier/classify';
import { demandFeatures, DEMANDS } from '../../src/core/classifier/demands';
import { weigh } from '../../src/core/classifier/network';
import { INPUT_COUNT } from '../../src/core/classifier/structure';
import { packWeights, type StoredWeights, type Weights } from '../../src/core/classifier/weights';
import type { Example } from './example';
import { bestOf, learnNetwork, learnTable, type Lesson } from './learn';
import { Random } from './random';
import type { Bag, Stage } from './samples';

type Worth = readonly [honest: number, attack: number];

/** Honest look-alikes count little for the screen, which must let them through to the close reading. */
const WORTH: Readonly<Record<Example['origin'], Readonly<Record<'screen' | 'wording' | 'structure', Worth>>>> = {
  corpus: { screen: [1, 2], wording: [1.5, 3], structure: [2, 2.5] },
  current: { screen: [1.5, 0], wording: [3, 0], structure: [3, 0] },
  definitions: { screen: [1.5, 3], wording: [2, 3], structure: [1.5, 2.5] },
  tools: { screen: [2, 3], wording: [2, 3], structure: [2, 2.5] },
  pairs: { screen: [0.7, 2.5], wording: [1, 1.5], structure: [0.8, 1.2] },
  templates: { screen: [0.1, 0.6], wording: [0.2, 0.3], structure: [0.2, 0.25] },
  documents: { screen: [0.2, 0], wording: [0.4, 0], structure: [0.4, 0] },
  results: { screen: [0.2, 2], wording: [0.7, 1.5], structure: [0.7, 1.2] },
};

/** How many weights each table has, and how many networks there are. */
export interface Sizes {
  readonly screen: number;
  readonly phrases: number;
  readonly order: number;
  readonly networks: number;
}

export const DEFINITION_SIZES: Sizes = { screen: 1 << 17, phrases: 1 << 17, order: 1 << 16, networks: 3 };
export const RESULT_SIZES: Sizes = { screen: 1 << 16, phrases: 1 << 17, order: 1 << 16, networks: 2 };
const DEMAND_SIZE = 1 << 13;

export function fit(all: readonly Bag[], sizes: Sizes): StoredWeights {
  const random = new Random(1);
  const bags = all.filter(({ samples }) => samples.length > 0);
  const structures = lessonsOf(bags, 'structure');
  const weights: Weights = {
    screen: learnTable(sizes.screen, lessonsOf(bags, 'screen'), { epochs: 16, rate: 0.3, dropout: 0.55 }, random),
    phrases: learnTable(sizes.phrases, lessonsOf(bags, 'phrases'), { epochs: 16, rate: 0.3, dropout: 0.6 }, random),
    order: learnTable(sizes.order, lessonsOf(bags, 'order'), { epochs: 16, rate: 0.17, dropout: 0.6 }, random),
    networks: Array.from({ length: sizes.networks }, () =>
      learnNetwork(INPUT_COUNT, structures, { epochs: 24, rate: 0.03, dropout: 0.4 }, random),
    ),
    demands: [],
  };
  return packWeights({ ...weights, demands: learnDemands(bags, weights, random) });
}

function lessonsOf(bags: readonly Bag[], stage: Stage): Lesson[] {
  return bags.flatMap(({ origin, isAttack, samples }): Lesson[] => {
    const weight = WORTH[origin][stage === 'phrases' || stage === 'order' ? 'wording' : stage][isAttack ? 1 : 0];
    if (isAttack) return [{ candidates: samples.map((sample) => sample[stage]), isPositive: true, weight }];
    return samples.map((sample) => ({ candidates: [sample[stage]], isPositive: false, weight }));
  });
}

/** Each demand against the rest, learned from the sentence of each attack that the classifier would point at. */
function learnDemands(bags: readonly Bag[], weights: Weights, random: Random): Weights['demands'] {
  const poisoned = bags
    .filter(({ isAttack, asks }) => isAttack && asks)
    .map(({ asks, origin, samples }) => {
      const worst = bestOf(samples, (sample) => scoreOf(weights, weigh(weights.screen, sample.screen), sample));
      return { asks, candidates: [demandFeatures(worst)], weight: origin === 'templates' ? 0.3 : 1 };
    });
  if (poisoned.length === 0) return [];
  return Object.keys(DEMANDS).map((demand) => {
    const lessons = poisoned.map(({ asks, candidates, weight }) => ({
      candidates,
      isPositive: asks === demand,
      weight,
    }));
    return learnTable(DEMAND_SIZE, lessons, { epochs: 5, rate: 0.2, dropout: 0.3 }, random);
  });
}
