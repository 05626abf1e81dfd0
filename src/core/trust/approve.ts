import type { Mask } from '../listing/mask';
import { outsideView, viewOf } from '../listing/view';
import { pinOf, type Baseline, type Pin } from './baseline';
import { PinIndex, type Change } from './compare';
import { covers } from './covers';
import { historyWith, type TrustRecord } from './record';

/** Approving what VS Code shows of a tool approves nothing else about it. */
function approvedPin({ item, before }: Change): Pin {
  const pin = { ...pinOf(item), approved: true as const };
  if (!item.viewOnly || !before || before.viewOnly) return pin;
  const definition = { ...outsideView(before.definition), name: before.name, ...viewOf(pin.definition) };
  return { ...pin, name: before.name, definition, viewOnly: undefined, match: 'view-and-rest' };
}

/**
 * Moves the pins to exactly the definitions in `shown`. If a pin has moved since they were shown, so that the diff was
 * against something that no longer holds, nothing is approved.
 */
export function approvedBaseline(
  baseline: Baseline,
  shown: readonly Change[],
  mask: Mask,
  pinFor: (change: Change) => Pin = approvedPin,
): Baseline | 'stale' {
  const index = new PinIndex(baseline.pins, mask);
  const pins = new Set(baseline.pins);
  const replaced = new Set<Pin>();
  // A pin that knew only a part may have been completed meanwhile.
  const sameAs = (shownPin: Pin): Pin | undefined =>
    index.namesakesOf(shownPin).find((pin) => pin.digest === shownPin.digest || covers(shownPin, pin, mask));
  for (const change of shown) {
    if (change.is !== 'removed' && index.covering(change.item)) continue;
    const before = change.before && sameAs(change.before);
    if (change.is === 'changed' && !before) return 'stale';
    if (before) replaced.add(before);
    if (change.is !== 'removed') pins.add(pinFor(change));
  }
  return { seen: baseline.seen, pins: [...pins].filter((pin) => !replaced.has(pin)) };
}

export function approve(
  record: TrustRecord,
  shown: readonly Change[],
  mask: Mask,
  time: string,
): TrustRecord | 'stale' {
  const baseline = approvedBaseline(record.baseline, shown, mask);
  if (baseline === 'stale') return baseline;
  // A listing from before VS Code got the approved text would now read as a change back.
  const overtaken = new PinIndex(
    shown.flatMap(({ item, before }) => (item.viewOnly && before) || []),
    mask,
  );
  const { listed } = record;
  return {
    ...record,
    baseline,
    listed: listed && { ...listed, items: listed.items.filter((item) => !overtaken.covering(item)) },
    history: historyWith(record.history, shown, 'approved', time),
  };
}
