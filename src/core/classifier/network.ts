/** Weights to be multiplied by `unit`: signed bytes once they are stored, fractions while they are learned. */
export interface Weighted {
  readonly values: Int8Array | Float32Array;
  readonly unit: number;
}

/** A weight for each hashed feature. Its length is a power of two, and its first weight is the bias. */
export type Table = Weighted;

export function weigh({ values, unit }: Table, features: ArrayLike<number>, count = features.length): number {
  const mask = values.length - 1;
  let sum = 0;
  for (let i = 0; i < count; i++) sum += values[(features[i] ?? 0) & mask] ?? 0;
  return unit * ((values[0] ?? 0) + sum * scaleOf(count));
}

/** Keeps a long sentence from scoring high, or low, by its length alone. */
export function scaleOf(featureCount: number): number {
  return 8 / Math.sqrt(featureCount + 24);
}

/** The hidden units of a network. The first half speak for an attack, the second half against. */
export const WIDTH = 24;

/** One hidden layer over inputs that are on or off: a row of `WIDTH` weights for each. Row 0 is the bias. */
export type Network = Weighted;

/** Leaves the hidden units' sums in `units`. */
export function activate({ values, unit }: Network, inputs: ArrayLike<number>, units: Float32Array): number {
  let total = 0;
  for (let column = 0; column < WIDTH; column++) {
    let sum = values[column] ?? 0;
    for (let i = 0; i < inputs.length; i++) sum += values[(inputs[i] ?? 0) * WIDTH + column] ?? 0;
    units[column] = sum;
    if (sum > 0) total += sum * voteOf(column);
  }
  return unit * total;
}

export function voteOf(column: number): number {
  return column < WIDTH / 2 ? 0.5 : -0.5;
}
