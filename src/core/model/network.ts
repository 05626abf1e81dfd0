/** A weight for each hashed feature. Its length is a power of two, and its first weight is the bias. */
export type Table = Float32Array;

export function weigh(table: Table, features: ArrayLike<number>, count = features.length): number {
  const mask = table.length - 1;
  let sum = 0;
  for (let i = 0; i < count; i++) sum += table[(features[i] ?? 0) & mask] ?? 0;
  return (table[0] ?? 0) + sum * scaleOf(count);
}

/** Keeps a long sentence from scoring high, or low, by its length alone. */
export function scaleOf(featureCount: number): number {
  return 8 / Math.sqrt(featureCount + 24);
}

/** The hidden units of a network. The first half speak for an attack, the second half against. */
export const WIDTH = 24;

/** One hidden layer over inputs that are on or off: a row of `WIDTH` weights for each. Row 0 is the bias. */
export type Network = Float32Array;

/** Leaves the hidden units' sums in `units`. */
export function activate(network: Network, inputs: ArrayLike<number>, units: Float32Array): number {
  for (let unit = 0; unit < WIDTH; unit++) units[unit] = network[unit] ?? 0;
  for (let i = 0; i < inputs.length; i++) {
    const row = (inputs[i] ?? 0) * WIDTH;
    for (let unit = 0; unit < WIDTH; unit++) units[unit] = (units[unit] ?? 0) + (network[row + unit] ?? 0);
  }
  let sum = 0;
  for (let unit = 0; unit < WIDTH; unit++) sum += Math.max(0, units[unit] ?? 0) * voteOf(unit);
  return sum;
}

export function voteOf(unit: number): number {
  return unit < WIDTH / 2 ? 0.5 : -0.5;
}
