import type { ServerRecord } from '../../core/audit/record';
import type { Digest } from '../../core/digest';
import { fingerprintOf, keyOf, LISTED_KINDS, type Item } from '../../core/listing/item';
import { NO_PINS, type Pin, type ServerPins } from '../../core/pins/pins';
import { seeded } from './decisions';
import type { GuardRecord, Withheld } from './record';

// How what a guard knows joins what the editor knows of the same server.

/** What has happened to a guard since the editor last looked. */
export interface GuardNews {
  /** By a person, in the editor or in a terminal. */
  readonly approved: readonly Pin[];
  readonly withheld: readonly Withheld[];
  /** The guard's pins before that. */
  readonly earlier: ServerPins;
}

/** A server's definitions, and the pins to compare them with. */
export interface Definitions {
  readonly items?: readonly Item[];
  readonly pins?: ServerPins;
}

function digestsOf(items: readonly (Item | undefined)[] = []): Set<Digest> {
  return new Set(items.flatMap((item) => (item ? fingerprintOf(item) : [])));
}

/** `items` with each of `others` in the place of its namesake, or at the end. */
function replacing<Value extends Item>(items: readonly Value[], others: readonly Value[]): readonly Value[] {
  const keys = new Set(others.map(keyOf));
  return others.length === 0 ? items : [...items.filter((item) => !keys.has(keyOf(item))), ...others];
}

/** Tells whether a scan has found a change of its own to an item: one that is not among `known`. */
function contestedIn(listed: readonly Item[], known: readonly (Item | undefined)[]): (item: Item) => boolean {
  const digests = digestsOf(known);
  const keys = new Set(listed.filter((item) => !digests.has(fingerprintOf(item))).map(keyOf));
  return (item) => keys.has(keyOf(item));
}

/**
 * Takes up approvals, and the guard's pins of kinds that the editor has never seen. A definition that the guard only saw
 * never moves a pin of the editor's. With nothing to take up it returns `record`.
 */
export function withGuardNews(record: ServerRecord, guard: ServerPins, news: GuardNews): ServerRecord {
  const own = record.pins ?? NO_PINS;
  const listed = record.listing?.items ?? [];
  const withheld = news.withheld.map(({ item }) => item);
  // Of two pending versions of a definition, the later is the one to review.
  const later = withheld.filter(contestedIn(listed, [...own.items, ...guard.items, ...withheld]));
  const filled = seeded(own, guard);
  if (filled === own && news.approved.length + later.length === 0) return record;

  const [held, keys] = [digestsOf(own.items), new Set(listed.map(keyOf))];
  const firstSeen = filled.items.slice(own.items.length).filter((pin) => !keys.has(keyOf(pin)));
  // The server may have changed again while its review was open here.
  const isContested = contestedIn(listed, news.earlier.items);
  const approved = news.approved.filter((pin) => !held.has(pin.digest) || !isContested(pin));
  const complete = LISTED_KINDS.filter((kind) => guard.kinds.includes(kind));
  return {
    ...record,
    pins: { kinds: filled.kinds, items: replacing(filled.items, news.approved) },
    listing: { complete, gaps: [], ...record.listing, items: [firstSeen, approved, later].reduce(replacing, listed) },
  };
}

/** Adds what the guard withholds, so that each such change waits for review for as long as the server offers it. */
export function withWithheld({ items = [], pins }: Definitions, { withheld, lockfile }: GuardRecord): Definitions {
  const isContested = contestedIn(items, [...(pins?.items ?? []), ...withheld.map(({ before }) => before)]);
  const offered = withheld.flatMap(({ item }) => (isContested(item) ? [] : item));
  // Where only the editor trusts a definition, the guard's pin is the one that a person has to move.
  const held = digestsOf(pins?.items);
  const disputed = lockfile ? [] : withheld.filter(({ unpinned, item }) => unpinned && held.has(item.digest));
  return { items: replacing(items, offered), pins: pins && disputed.length > 0 ? withPinsOf(pins, disputed) : pins };
}

function withPinsOf({ kinds, items }: ServerPins, disputed: readonly Withheld[]): ServerPins {
  const digests = digestsOf(disputed.map(({ item }) => item));
  const others = items.filter(({ digest }) => !digests.has(digest));
  return { kinds, items: [...others, ...disputed.flatMap(({ before }) => before ?? [])] };
}
