import { allowanceKey } from '../calls/allowance';
import { compareText, groupBy } from '../collections';
import type { Mask } from '../listing/mask';
import { NO_BASELINE, pinOf, releasePinOf, type Baseline, type Pin, type TrustContext } from './baseline';
import { namesakeKey, PinIndex, type Change } from './compare';
import { covers } from './covers';
import { pending } from './pending';
import type { TrustRecord } from './record';

function mergedBaseline(baselines: readonly Baseline[], changes: readonly Change[], mask: Mask): Baseline {
  const all = baselines.flatMap(({ pins }) => pins);
  const approved = new PinIndex(
    all.filter((pin) => pin.approved),
    mask,
  );
  const untrusted = new PinIndex(
    changes.flatMap(({ is, item, before }) =>
      is === 'removed' ? [] : approved.covering(item) ? (before ?? []) : pinOf(item),
    ),
    mask,
  );
  // Of two pins of one definition, the one that says more stays.
  const weakness = (pin: Pin): number => 2 * Number(Boolean(pin.viewOnly ?? pin.match)) + Number(!pin.approved);
  const pins = [
    ...groupBy(
      all.filter((pin) => !untrusted.covering(pin)),
      namesakeKey,
    ).values(),
  ].flatMap((alike) =>
    alike
      .sort((a, b) => weakness(a) - weakness(b))
      .filter((pin, at) => !alike.slice(0, at).some((kept) => covers(pin, kept, mask))),
  );
  // A server has one release. Without any, the next would be a first sight.
  const release = releasePinOf({ seen: [], pins }) ?? baselines.map(releasePinOf).find(Boolean) ?? [];
  return {
    seen: [...new Set(baselines.flatMap(({ seen }) => seen))],
    pins: pins.filter(({ kind }) => kind !== 'release').concat(release),
  };
}

/**
 * One record out of two that were kept apart, such as a guard's own and that of its config entry. What is a change
 * against either baseline stays one, unless a person approved it in the other.
 */
export function merge(record: TrustRecord, other: Partial<TrustRecord>, context: TrustContext): TrustRecord {
  const { baseline = NO_BASELINE, held = [], history = [], allowances = [], refusals = [] } = other;
  const baselines = [record.baseline, baseline];
  const joined = {
    held: record.held.length > 0 ? record.held : held,
    history: [...history, ...record.history],
    offer: record.offer ?? other.offer,
  };
  // 0.1.0 kept no time with a listing. There the one that shows more changes is taken.
  const [latest] = [record.listed, other.listed]
    .map((listed) => ({
      listed,
      changes: baselines.flatMap((each) => pending({ ...joined, listed, baseline: each }, context)),
    }))
    .sort(
      (a, b) =>
        Number(!a.listed) - Number(!b.listed) ||
        compareText(b.listed?.time ?? '', a.listed?.time ?? '') ||
        b.changes.length - a.changes.length,
    );
  return {
    ...record,
    ...joined,
    listed: latest?.listed,
    baseline: mergedBaseline(baselines, latest?.changes ?? [], context.mask),
    allowances: [...new Map([...record.allowances, ...allowances].map((each) => [allowanceKey(each), each])).values()],
    refusals: [...refusals, ...record.refusals],
    guard: record.guard ?? other.guard,
  };
}
