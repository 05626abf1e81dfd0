import type { Json } from '../../core/json';
import { GapError } from '../../core/listing/gap';
import type { Contents } from '../../core/releases/gains';
import type { Release } from '../../core/listing/release';

/** A release that was found, and the way to its files. */
export interface Resolved {
  readonly release: Release;
  contents(): Promise<Contents>;
  /** What the same registry says of another package, where it can be asked. */
  readonly view?: (name: string) => Promise<Json>;
}

/** One package at its registry, through the user's own package manager. `wanted` is a version, a range or a tag. */
export type Resolve = (wanted: string | undefined) => Promise<Resolved>;

/** Nothing is wrong with the network, but there is no release that Toolvet could pin. */
export class NoRelease extends GapError {
  constructor(message: string) {
    super('registry', message);
  }
}
