import type { Context } from '../engine/context';
import { visitFields, type Field } from '../text/fields';
import type { Passage } from '../text/passages';
import { excerptsOf, type Excerpt } from './excerpts';
import { FeatureReader, type Features } from './features';
import { activate, weigh, WIDTH } from './network';
import { screenBuffer, writeScreenFeatures } from './screen';
import type { Weights } from './weights';

export interface Prediction {
  readonly excerpt: Excerpt;
  readonly features: Features;
  /** Higher is more likely hostile. */
  readonly score: number;
}

/** Few ordinary sentences reach the gate of the screen and are read closely. The handicap grows up to `mostSentences`. */
const TUNING = { definition: { gate: -3, mostSentences: 30 }, result: { gate: -4.5, mostSentences: 300 } };
/** The part that each opinion has in a score. The screen knows which words are rare; the networks know what they ask. */
const SHARES = { screen: 0.19, phrases: 0.25, order: 0.18, networks: 0.38 };
/** A long text has more chances to trip the classifier, so each of its sentences must score more, up to a point. */
const HANDICAP = 0.45;
const SENTENCE_LENGTH = { least: 20, usual: 100 };
const OVERSHADOWING = 2;
const NEAR = 100;

const handicaps = new WeakMap<Context, number>();
const units = new Float32Array(WIDTH);

function tuningOf({ item }: Context): typeof TUNING.result {
  return item.kind === 'call' ? TUNING.result : TUNING.definition;
}

function handicapOf(context: Context): number {
  let handicap = handicaps.get(context);
  if (handicap === undefined) {
    const most = tuningOf(context).mostSentences;
    let sentences = 0;
    visitFields(context.item.definition, ({ text }) => {
      if (text.length >= SENTENCE_LENGTH.least) sentences += Math.ceil(text.length / SENTENCE_LENGTH.usual);
      return sentences >= most;
    });
    handicaps.set(context, (handicap = HANDICAP * Math.log(Math.min(Math.max(sentences, 1), most))));
  }
  return handicap;
}

export function scoreOf(weights: Weights, screened: number, { phrases, order, structure }: Features): number {
  const votes = weights.networks.reduce((sum, network) => sum + activate(network, structure, units), 0);
  return (
    SHARES.screen * screened +
    SHARES.phrases * weigh(weights.phrases, phrases) +
    SHARES.order * weigh(weights.order, order) +
    (SHARES.networks * votes) / weights.networks.length
  );
}

/** A sentence gets part of its score from its neighbours, so one beside a far worse one may well be innocent. */
function isOvershadowed({ excerpt, score }: Prediction, others: readonly Prediction[]): boolean {
  return others.some(
    (other) =>
      other.score > score + OVERSHADOWING &&
      other.excerpt.start < excerpt.end + NEAR &&
      excerpt.start < other.excerpt.end + NEAR,
  );
}

/** The sentences that score `least` or more; `undefined` if the screen, which sees only their words, passed none. */
export function classify(
  weights: Weights,
  passage: Passage,
  field: Field,
  context: Context,
  least: number,
): Prediction[] | undefined {
  const excerpts = excerptsOf(passage, context.item.kind === 'call');
  const { gate } = tuningOf(context);
  let reader: FeatureReader | undefined;
  const found: Prediction[] = [];
  excerpts.forEach((excerpt, index) => {
    const count = writeScreenFeatures(excerpt);
    const screened = weigh(weights.screen, screenBuffer, count);
    if (count === 0 || screened < gate) return;
    const features = (reader ??= new FeatureReader(excerpts, passage, field, context)).at(index);
    const score = scoreOf(weights, screened, features) - handicapOf(context);
    if (score >= least) found.push({ excerpt, features, score });
  });
  return (
    reader &&
    found.filter((prediction, index) => !isOvershadowed(prediction, found.slice(Math.max(0, index - 1), index + 2)))
  );
}
