import type { Network, Table } from './network';

export interface Weights {
  /** Over `screenFeatures`. */
  readonly screen: Table;
  /** Over `structureFeatures`. */
  readonly network: Network;
  /** Over `structureFeatures`: one table for each of `ASKS`, in order. */
  readonly asks: readonly Table[];
}

/** Weights as signed bytes in base64, each to be multiplied by `unit`. */
interface Packed {
  readonly unit: number;
  readonly bytes: string;
}

export interface StoredWeights {
  readonly screen: Packed;
  readonly network: Packed;
  readonly asks: readonly Packed[];
}

export function packWeights({ screen, network, asks }: Weights): StoredWeights {
  return { screen: pack(screen), network: pack(network), asks: asks.map(pack) };
}

export function unpackWeights({ screen, network, asks }: StoredWeights): Weights {
  return { screen: unpack(screen), network: unpack(network), asks: asks.map(unpack) };
}

function pack(weights: Float32Array): Packed {
  const unit = weights.reduce((largest, weight) => Math.max(largest, Math.abs(weight)), 0) / 127;
  return { unit, bytes: Buffer.from(Int8Array.from(weights, (weight) => Math.round(weight / unit)).buffer).toString('base64') };
}

function unpack({ unit, bytes }: Packed): Float32Array {
  const weights = new Float32Array(new Int8Array(Buffer.from(bytes, 'base64')));
  for (let i = 0; i < weights.length; i++) weights[i] = (weights[i] ?? 0) * unit;
  return weights;
}
