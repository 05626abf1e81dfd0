import { ERAS, type Era, type Item, type ItemKind } from '../listing/item';
import type { Mask } from '../listing/mask';
import { storedItem, type StoredItem } from '../listing/stored';
import { editorWouldHold } from '../listing/view';
import type { Release } from '../listing/release';

/** Resources are often the user's own files or rows, so they are pinned only where the policy asks. */
export const PINNED_KINDS: readonly ItemKind[] = ['config', 'instructions', 'tool', 'prompt', 'template'];

/**
 * For a pin whose digest does not say all. Such a pin gives way to the first whole definition that it covers.
 * - `view-and-rest`: a person approved a change to the view; the other fields are those of the earlier pin.
 * - `digest-and-text`: a lockfile's pin with a secret's marker, whose digest nobody can check against its text.
 * - `text`: 0.1.0 pinned less of it, so it is compared by its text, as far as neither side is masked.
 */
export const PIN_MATCHES = ['view-and-rest', 'digest-and-text', 'text'] as const;

export interface Pin extends StoredItem {
  /** A person approved this digest. Without it the definition was only seen. */
  readonly approved?: true;
  readonly match?: (typeof PIN_MATCHES)[number];
  /** `pin` saw it and left it out for its findings. Only its digest is kept. */
  readonly refused?: true;
}

/** What is trusted of a server. */
export interface Baseline {
  /** The lists that have had their first sight, as `listName` gives them. Only there is a new definition a change. */
  readonly seen: readonly string[];
  readonly pins: readonly Pin[];
}

export const NO_BASELINE: Baseline = { seen: [], pins: [] };

/** A server may list differently in each era, and VS Code holds only some of its tools. A bare kind stands for any. */
export function listName(kind: ItemKind, via?: Era | 'editor'): string {
  return via && kind !== 'config' ? `${via} ${kind}` : kind;
}

export function releasePinOf(baseline: Baseline | undefined): Pin | undefined {
  return baseline?.pins.find(({ kind }) => kind === 'release');
}

/** Whether the list that holds `item` has had its first sight. `eras` are those in which it was asked for. */
export function hasSeenListOf(baseline: Baseline, item: Item, eras: readonly Era[] = ERAS): boolean {
  if (item.kind === 'release') return releasePinOf(baseline) !== undefined;
  const { seen } = baseline;
  const has = (via?: Era | 'editor'): boolean => seen.includes(listName(item.kind, via));
  const own = item.era ? [item.era] : eras;
  if (own.some(has) || (item.era !== 'modern' && has())) return true;
  return own.includes('legacy') && has('editor') && (item.viewOnly ?? editorWouldHold(item));
}

/** All else that a comparison depends on. */
export interface TrustContext {
  readonly mask: Mask;
  readonly pinsResources?: boolean;
  /** The launch that the server's config entry has now. */
  readonly launch?: Item;
  /** The release that a guard has started. */
  readonly runs?: Release;
  /** The team's pins of it. */
  readonly locked?: Baseline;
  /** What the user trusts of the same launch in another folder. */
  readonly twin?: Baseline;
}

export function isPinnedKind(kind: ItemKind, { pinsResources = false }: TrustContext): boolean {
  return PINNED_KINDS.includes(kind) || kind === 'release' || (kind === 'resource' && pinsResources);
}

/** Only what a pin keeps of an item. */
export function pinOf(item: Item): Pin {
  const { kind, name, digest, definition, era, unredacted, masked, viewOnly } = storedItem(item);
  return { kind, name, digest, definition, era, unredacted, masked, viewOnly };
}
