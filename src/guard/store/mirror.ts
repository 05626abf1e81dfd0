import type { ServerState } from '../../core/audit/audit';
import type { ServerRecord } from '../../core/audit/record';
import type { Digest } from '../../core/digest';
import { fingerprintOf, keyOf, LISTED_KINDS, type Item, type Listing } from '../../core/listing/item';
import { NO_PINS, type Pin, type ServerPins } from '../../core/pins/pins';
import { seeded } from './decisions';
import type { GuardRecord, Withheld } from './record';

// How what a guard knows joins what the editor knows of the same server.

const digestsOf = (items: readonly Item[] = []): Set<Digest> => new Set(items.map(fingerprintOf));

/** `items` with each of `others` in the place of its namesake, or at the end. */
function replacing<Value extends Item>(items: readonly Value[], others: readonly Value[]): readonly Value[] {
  const keys = new Set(others.map(keyOf));
  return others.length === 0 ? items : [...items.filter((item) => !keys.has(keyOf(item))), ...others];
}

/** Those of `fresh` whose namesake in the listing is one of `known`. Any other is a scan's news, which must not be hidden. */
function superseding<Value extends Item>(
  listing: Listing | undefined,
  fresh: readonly Value[],
  known: ReadonlySet<Digest>,
): Value[] {
  const taken = new Set(listing?.items.filter((item) => !known.has(fingerprintOf(item))).map(keyOf));
  return fresh.filter((item) => !taken.has(keyOf(item)));
}

export interface GuardNews {
  /** Pins that a person has approved for the guard since the editor last looked, here or in a terminal. */
  readonly approvals: readonly Pin[];
  /** The guard's pins before that. */
  readonly earlier: ServerPins;
}

/**
 * Takes up approvals, and the guard's pins of kinds that the editor has never seen. A definition that the guard only saw
 * never moves a pin of the editor's. With nothing to take up it returns `record`.
 */
export function withGuardPins(record: ServerRecord, guard: ServerPins, { approvals, earlier }: GuardNews): ServerRecord {
  const own = record.pins ?? NO_PINS;
  const filled = seeded(own, guard);
  if (filled === own && approvals.length === 0) return record;

  const held = digestsOf(own.items);
  const listed = new Set(record.listing?.items.map(keyOf));
  const firstSeen = filled.items.slice(own.items.length).filter((pin) => !listed.has(keyOf(pin)));
  const elsewhere = approvals.filter(({ digest }) => !held.has(digest));
  const here = superseding(
    record.listing,
    approvals.filter(({ digest }) => held.has(digest)),
    digestsOf(earlier.items),
  );
  const listing = record.listing ?? {
    items: [],
    complete: LISTED_KINDS.filter((kind) => guard.kinds.includes(kind)),
    gaps: [],
  };
  return {
    ...record,
    pins: { kinds: filled.kinds, items: replacing(filled.items, approvals) },
    listing: { ...listing, items: replacing(replacing(listing.items, firstSeen), [...elsewhere, ...here]) },
  };
}

/** The server with what its guard withholds, so that the audit holds each such change for review. */
export function withWithheld(
  { listing, pins }: Pick<ServerState, 'listing' | 'pins'>,
  { withheld, lockfile }: GuardRecord,
): Pick<ServerState, 'listing' | 'pins'> {
  if (withheld.length === 0) return { listing, pins };
  const held = digestsOf(pins?.items);
  const known = new Set([...held, ...withheld.flatMap(({ before }) => before?.digest ?? [])]);
  const items = replacing(
    listing?.items ?? [],
    superseding(
      listing,
      withheld.map(({ item }) => item),
      known,
    ),
  );
  // Where only the editor trusts a definition, the guard's pin is the one that a person has to move.
  const disputed = lockfile ? [] : withheld.filter(({ unpinned, item }) => unpinned && held.has(item.digest));
  return { listing: { complete: [], gaps: [], ...listing, items }, pins: pins && withPinsOf(pins, disputed) };
}

function withPinsOf(pins: ServerPins, disputed: readonly Withheld[]): ServerPins {
  const digests = digestsOf(disputed.map(({ item }) => item));
  const items = [
    ...pins.items.filter(({ digest }) => !digests.has(digest)),
    ...disputed.flatMap(({ before }) => before ?? []),
  ];
  return disputed.length === 0 ? pins : { kinds: pins.kinds, items };
}
