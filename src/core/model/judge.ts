import type { Context } from '../engine/context';
import type { Field } from '../text/fields';
import type { Passage } from '../text/passages';
import { textAt } from '../text/sentences';
import type { Span } from '../text/span';
import { ASKS, type Ask } from './asks';
import { judgedIn, positionOf } from './judged';
import { activate, weigh, WIDTH } from './network';
import { screenBuffer, writeScreenFeatures } from './screen';
import { structureFeatures } from './structure';
import type { Weights } from './weights';

export interface Prediction {
  readonly span: Span;
  /** Higher is more likely poisoned. */
  readonly score: number;
  readonly asks: Ask;
}

/** About one ordinary sentence in twenty gets past the screen and is read closely. */
const SCREEN_GATE = -3;
/** The screen knows which wording is rare; the networks know what it asks. */
const SCREEN_SHARE = 1 / 3;
/** A long text has more chances to trip the model, so each of its sentences must score more, up to a point. */
const HANDICAP = 0.6;
const HANDICAP_SENTENCES = 10;

const units = new Float32Array(WIDTH);

/** A sentence's score from its screen score and its `structureFeatures`. */
export function blend(screened: number, networks: Weights['networks'], inputs: ArrayLike<number>): number {
  const structured = networks.reduce((sum, network) => sum + activate(network, inputs, units), 0) / networks.length;
  return SCREEN_SHARE * screened + (1 - SCREEN_SHARE) * structured;
}

/** The sentences of a passage that score `least` or more. */
export function judge(weights: Weights, passage: Passage, field: Field, context: Context, least: number): Prediction[] {
  const verdicts: Prediction[] = [];
  const sentences = judgedIn(passage);
  const handicap = HANDICAP * Math.log(Math.min(sentences.length, HANDICAP_SENTENCES));
  for (const sentence of sentences) {
    const count = writeScreenFeatures(sentence);
    const screened = weigh(weights.screen, screenBuffer, count);
    if (count === 0 || screened - handicap < SCREEN_GATE) continue;
    const inputs = structureFeatures(textAt(sentence), positionOf(sentence, passage, field), context);
    const score = blend(screened, weights.networks, inputs) - handicap;
    if (score < least) continue;
    const asks = askOf(weights, [...inputs, ...screenBuffer.subarray(0, count)]);
    verdicts.push({ span: { start: sentence.start, end: sentence.end }, score, asks });
  }
  return verdicts;
}

function askOf({ asks }: Weights, features: readonly number[]): Ask {
  const scores = asks.map((table) => weigh(table, features));
  return Object.keys(ASKS)[scores.indexOf(Math.max(...scores))] as Ask;
}
