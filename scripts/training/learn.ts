import { activate, scaleOf, voteOf, weigh, WIDTH, type Network, type Table } from '../../src/core/classifier/network';
import type { Random } from './random';

/** If `isPositive`, at least one of the candidates is; if not, there is only one. */
export interface Lesson {
  readonly candidates: readonly Int32Array[];
  readonly isPositive: boolean;
  readonly weight: number;
}

export interface Schedule {
  readonly epochs: number;
  readonly rate: number;
  /** The share of features hidden at each step, so that no verdict rests on one of them. */
  readonly dropout: number;
}

interface Learner {
  score(features: Int32Array): number;
  /** Moves the weights that the last `score` used. */
  nudge(features: Int32Array, step: number): void;
}

/** A lesson that the learner gets right by this much is only repeated now and then. */
const LEARNED_ERROR = 0.002;
const REVISION = 0.25;
const MOST_FEATURES = 4096;

/** Stochastic gradient descent on the logistic loss of each lesson's highest-scoring candidate. */
function descend(
  learner: Learner,
  lessons: readonly Lesson[],
  { epochs, rate, dropout }: Schedule,
  random: Random,
): void {
  const buffer = new Int32Array(MOST_FEATURES);
  const learned = new Set<Lesson>();
  let left = epochs * lessons.length;
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const lesson of random.shuffled(lessons)) {
      const { candidates, isPositive, weight } = lesson;
      left--;
      if (learned.has(lesson) && !random.chance(REVISION)) continue;
      const atRandom = candidates.length === 1 || epoch === 0;
      const features = atRandom ? random.pick(candidates) : bestOf(candidates, (one) => learner.score(one));
      let count = 0;
      for (let i = 0; i < features.length; i++) if (!random.chance(dropout)) buffer[count++] = features[i] ?? 0;
      const kept = buffer.subarray(0, count);
      const error = Number(isPositive) - 1 / (1 + Math.exp(-learner.score(kept)));
      if (Math.abs(error) < LEARNED_ERROR) learned.add(lesson);
      else {
        learned.delete(lesson);
        learner.nudge(kept, (error * weight * rate * left) / (epochs * lessons.length));
      }
    }
  }
}

export function bestOf<T>(choices: readonly T[], score: (choice: T) => number): T {
  const scored = choices.map((choice) => ({ choice, score: score(choice) }));
  return scored.reduce((best, next) => (next.score > best.score ? next : best)).choice;
}

export function learnTable(size: number, lessons: readonly Lesson[], schedule: Schedule, random: Random): Table {
  const table = new Float32Array(size);
  const learning = { values: table, unit: 1 };
  const learner: Learner = {
    score: (features) => weigh(learning, features),
    nudge(features, step) {
      table[0] = (table[0] ?? 0) + step;
      const change = step * scaleOf(features.length);
      for (const feature of features) table[feature & (size - 1)] = (table[feature & (size - 1)] ?? 0) + change;
    },
  };
  descend(learner, lessons, schedule, random);
  // All features count at run time, so each must count for less.
  return {
    values: table.map((weight, index) => (index === 0 ? weight : weight * Math.sqrt(1 - schedule.dropout))),
    unit: 1,
  };
}

export function learnNetwork(inputs: number, lessons: readonly Lesson[], schedule: Schedule, random: Random): Network {
  const network = Float32Array.from({ length: inputs * WIDTH }, () => (random.next() - 0.5) * 0.1);
  const learning = { values: network, unit: 1 };
  const units = new Float32Array(WIDTH);
  const learner: Learner = {
    score: (features) => activate(learning, features, units),
    nudge(features, step) {
      for (let unit = 0; unit < WIDTH; unit++) {
        if ((units[unit] ?? 0) <= 0) continue;
        const change = step * voteOf(unit);
        network[unit] = (network[unit] ?? 0) + change;
        for (let i = 0; i < features.length; i++) {
          const at = (features[i] ?? 0) * WIDTH + unit;
          network[at] = (network[at] ?? 0) + change;
        }
      }
    },
  };
  descend(learner, lessons, schedule, random);
  return {
    values: network.map((weight, index) => (index < WIDTH ? weight : weight * (1 - schedule.dropout))),
    unit: 1,
  };
}
