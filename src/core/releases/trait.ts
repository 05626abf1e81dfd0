import type { GainKind } from '../listing/gain';

/** Something that a file does or names. A release gains it if no file of the pinned one has its kind and key. */
export interface Trait {
  readonly kind: GainKind;
  readonly key: string;
  /** Where the key is not fit to show. */
  readonly what?: string;
  readonly offset?: number;
  /** One more of it is a gain too. */
  readonly counts?: boolean;
}
