import type { Digest } from '../digest';
import { fingerprintOf, keyOf, type ItemKind, type ListedKind } from '../listing/item';
import { releaseItem, type Offer } from '../listing/release';
import {
  hasSeenListOf,
  isPinnedKind,
  listName,
  pinOf,
  releasePinOf,
  type Baseline,
  type Pin,
  type TrustContext,
} from './baseline';
import { PinIndex } from './compare';
import { pending } from './pending';
import { historyWith, type Observation, type Sighting, type TrustRecord } from './record';

/** A definition that is still the same keeps the time at which it first came. */
function withTimesOf(earlier: readonly Sighting[], items: readonly Sighting[]): Sighting[] {
  const times = new Map(earlier.map(({ digest, since }) => [digest, since]));
  return items.map((item) => (times.has(item.digest) ? { ...item, since: times.get(item.digest) ?? '' } : item));
}

/** What the new listing does not tell about is kept, so that neither a crash nor another era can clear a warning. */
function laterListing(earlier: Observation | undefined, now: Observation): Observation {
  if (!earlier) return now;
  const [relisted, digests] = [new Set(now.items.map(keyOf)), new Set(now.items.map(({ digest }) => digest))];
  const complete = new Set<ItemKind>(now.complete);
  const isUntold = (item: Sighting): boolean =>
    item.era && now.eras && !now.eras.includes(item.era)
      ? !digests.has(item.digest)
      : !complete.has(item.kind) && !relisted.has(keyOf(item));
  const items = [...withTimesOf(earlier.items, now.items), ...earlier.items.filter(isUntold)];
  if (now.source === 'scan')
    return { ...now, items, ran: now.ran ?? (now.complete.length === 0 ? earlier.ran : undefined) };
  // A guard learns one list at a time. Until it has the tools, the rest of what the last scan said stands.
  const rest = complete.has('tool') ? { ...now, unread: earlier.unread } : earlier;
  return { ...rest, items, complete: [...new Set([...earlier.complete, ...now.complete])] };
}

/** Pins the lists that are seen for the first time, and completes the pins that knew only a part. It trusts no change. */
function withFirstSight(
  trusted: Baseline,
  observation: Observation,
  context: TrustContext,
  { waiting, opening }: { readonly waiting: ReadonlySet<Digest>; readonly opening: readonly ListedKind[] },
): Baseline {
  const { source, items, complete, gaps, eras = ['legacy'] } = observation;
  // A server that never answered is not yet seen, so repairing its command is no change.
  if (complete.length + opening.length === 0 && (gaps.length > 0 || items.length === 0)) return trusted;
  // What the team has pinned is no first sight either.
  const baseline = trusted.seen.length === 0 ? (context.locked ?? context.twin ?? trusted) : trusted;
  const kinds = new Set<ItemKind>([...complete, ...opening, ...(context.launch ? (['config'] as const) : [])]);
  const index = new PinIndex(baseline.pins, context.mask);
  const pins = new Map<Pin | Digest, Pin>(baseline.pins.map((pin) => [pin, pin]));
  for (const item of [...(context.launch ? [context.launch] : []), ...items]) {
    if (!isPinnedKind(item.kind, context)) continue;
    const pin = index.covering(item);
    const isFirst = hasSeenListOf(baseline, item, eras)
      ? opening.some((kind) => kind === item.kind) && index.namesakesOf(item).length === 0
      : kinds.has(item.kind);
    if (!pin && isFirst && !waiting.has(fingerprintOf(item))) pins.set(fingerprintOf(item), pinOf(item));
    else if (pin && !item.viewOnly && (pin.viewOnly ?? pin.match ?? pin.refused))
      pins.set(pin, { ...pinOf(item), approved: pin.approved });
  }
  const lists = [...kinds]
    .filter((kind) => isPinnedKind(kind, context))
    .flatMap((kind) => (source === 'editor' ? listName(kind, 'editor') : eras.map((era) => listName(kind, era))));
  const next = { seen: [...new Set([...baseline.seen, ...lists])], pins: [...pins.values()] };
  const isSame = next.seen.length === trusted.seen.length && next.pins.every((pin, at) => pin === trusted.pins[at]);
  return isSame ? trusted : next;
}

/** The first release that is seen to run is pinned, unless the team has pinned one. */
function withFirstRelease(baseline: Baseline, { ran, offer }: Observation, { locked, twin }: TrustContext): Baseline {
  if (baseline.seen.length === 0 || releasePinOf(baseline) || !(ran ?? offer)) return baseline;
  const pin = releasePinOf(locked) ?? releasePinOf(twin) ?? (ran && pinOf(releaseItem(ran)));
  return pin ? { ...baseline, pins: [...baseline.pins, pin] } : baseline;
}

/** Takes in what a registry offers for the launch. */
export function withOffer(record: TrustRecord, offer: Offer, { launch }: TrustContext): TrustRecord {
  return { ...record, offer: { ...offer, launch: launch && fingerprintOf(launch) } };
}

/**
 * Takes in what a source has seen. `opening` are the lists whose first sight a guard has begun and not finished: there a
 * new name is not yet a change.
 */
export function observe(
  record: TrustRecord,
  observation: Observation,
  context: TrustContext,
  opening: readonly ListedKind[] = [],
): TrustRecord {
  const waited = pending(record, context).filter(({ is }) => is !== 'removed');
  const waiting = new Set(waited.map(({ item }) => fingerprintOf(item)));
  const { offer, ...listing } = observation;
  const baseline = withFirstSight(record.baseline, observation, context, { waiting, opening });
  const next = {
    ...(offer ? withOffer(record, offer, context) : record),
    baseline: withFirstRelease(baseline, observation, context),
    ...(observation.source === 'editor'
      ? { held: withTimesOf(record.held, observation.items) }
      : { listed: laterListing(record.listed, listing) }),
  };
  if (waited.length === 0) return next;
  const still = new PinIndex(
    pending(next, context).map(({ item }) => pinOf(item)),
    context.mask,
  );
  const gone = waited.filter(({ item }) => !still.covering(item));
  return { ...next, history: historyWith(record.history, gone, 'gone', observation.time) };
}
