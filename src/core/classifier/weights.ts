import type { Weighted } from './network';

/** One classifier: of definitions, or of results. */
export interface Weights<Part = Weighted> {
  /** Over the features of `writeScreenFeatures`. */
  readonly screen: Part;
  readonly phrases: Part;
  readonly order: Part;
  /** Over `structureFeatures`. Their mean varies less from one training run to the next than any one does. */
  readonly networks: readonly Part[];
  /** One table for each of `DEMANDS`, in order. Results have none. */
  readonly demands: readonly Part[];
}

/** Signed bytes in base64. */
interface Packed {
  readonly unit: number;
  readonly bytes: string;
}

export type StoredWeights = Weights<Packed>;

export function packWeights(weights: Weights): StoredWeights {
  return convert(weights, pack);
}

export function unpackWeights(stored: StoredWeights): Weights {
  return convert(stored, ({ unit, bytes }) => ({ unit, values: new Int8Array(Buffer.from(bytes, 'base64')) }));
}

function convert<From, To>(weights: Weights<From>, change: (part: From) => To): Weights<To> {
  return {
    screen: change(weights.screen),
    phrases: change(weights.phrases),
    order: change(weights.order),
    networks: weights.networks.map(change),
    demands: weights.demands.map(change),
  };
}

function pack({ values, unit }: Weighted): Packed {
  const step = [...values].reduce((largest, weight) => Math.max(largest, Math.abs(weight)), 0) / 127;
  const bytes = Int8Array.from(values, (weight) => Math.round(weight / step));
  return { unit: unit * step, bytes: Buffer.from(bytes.buffer).toString('base64') };
}
