import type { Network, Table } from './network';

export interface Weights {
  /** Over the features of `writeScreenFeatures`. */
  readonly screen: Table;
  /** Over `structureFeatures`. Their mean varies less from one training run to the next than any one does. */
  readonly networks: readonly Network[];
  /** Over both kinds of feature: one table for each of `ASKS`, in order. */
  readonly asks: readonly Table[];
}

/** Weights as signed bytes in base64, each to be multiplied by `unit`. */
interface Packed {
  readonly unit: number;
  readonly bytes: string;
}

export interface StoredWeights {
  readonly screen: Packed;
  readonly networks: readonly Packed[];
  readonly asks: readonly Packed[];
}

export function packWeights({ screen, networks, asks }: Weights): StoredWeights {
  return { screen: pack(screen), networks: networks.map(pack), asks: asks.map(pack) };
}

export function unpackWeights({ screen, networks, asks }: StoredWeights): Weights {
  return { screen: unpack(screen), networks: networks.map(unpack), asks: asks.map(unpack) };
}

function pack(weights: Float32Array): Packed {
  const unit = weights.reduce((largest, weight) => Math.max(largest, Math.abs(weight)), 0) / 127;
  return {
    unit,
    bytes: Buffer.from(Int8Array.from(weights, (weight) => Math.round(weight / unit)).buffer).toString('base64'),
  };
}

function unpack({ unit, bytes }: Packed): Float32Array {
  const weights = new Float32Array(new Int8Array(Buffer.from(bytes, 'base64')));
  for (let i = 0; i < weights.length; i++) weights[i] = (weights[i] ?? 0) * unit;
  return weights;
}
