import { fingerprintOf, keyOf } from '../../core/listing/item';
import { storedItem } from '../../core/listing/stored';
import { approve, type Change } from '../../core/pins/compare';
import type { ServerPins } from '../../core/pins/pins';
import type { Allowance, GuardIdentity, GuardRecord, Refusal, Withheld } from './record';
import { updateRecord } from './store';

// What a person decides for a guard. A running guard takes each of these up within a quarter of a second.

/** Gives a guard pins that are held elsewhere. It never moves one: only kinds that the guard has not pinned are taken. */
export function seedGuard(identity: GuardIdentity, pins: ServerPins): Promise<void> {
  return updateRecord(identity, (record) => ({ ...record, pins: seeded(record.pins, pins) }));
}

export function seeded(own: ServerPins, other: ServerPins): ServerPins {
  const isOpen = (kind: ServerPins['kinds'][number]): boolean => kind !== 'config' && !own.kinds.includes(kind);
  const held = new Set(own.items.map(keyOf));
  const kinds = other.kinds.filter(isOpen);
  const items = other.items.filter((pin) => isOpen(pin.kind) && !held.has(keyOf(pin)));
  return kinds.length + items.length === 0 ? own : { kinds: [...own.kinds, ...kinds], items: [...own.items, ...items] };
}

/** Pins exactly the definitions that were shown, whether the guard found these changes or a scan did. */
export function approveInGuard(identity: GuardIdentity, shown: readonly Change[]): Promise<void> {
  return updateRecord(identity, (record) => {
    const changes = shown.filter(({ item }) => item.kind !== 'config');
    const pins = approve(record.pins, againstOwnPins(record, changes));
    if (pins === 'stale') return record;
    // A guard with a lockfile goes by that alone.
    return { ...(record.lockfile ? record : withPinned(record, changes)), pins };
  });
}

/** The record once these definitions are pinned. A guard that is not running cannot update it itself. */
export function withPinned(record: GuardRecord, changes: readonly Change[]): GuardRecord {
  const pinned = new Set(changes.map(({ item }) => fingerprintOf(item)));
  const withheld = record.withheld.map((entry) =>
    pinned.has(entry.item.digest) ? { ...entry, unpinned: false, before: undefined } : entry,
  );
  return { ...record, withheld: withheld.filter(isStillWithheld) };
}

function isStillWithheld({ unpinned, rules }: Withheld): boolean {
  return unpinned || rules.length > 0;
}

/** A scan's diff may start from another pin than the guard's. The guard's is the one to replace. */
function againstOwnPins({ pins }: GuardRecord, changes: readonly Change[]): Change[] {
  const byDigest = new Map(pins.items.map((pin) => [pin.digest, pin]));
  const byKey = new Map(pins.items.map((pin) => [keyOf(pin), pin]));
  return changes.map((change) => {
    if (change.is !== 'changed') return change;
    const before = byDigest.get(change.before.digest) ?? byKey.get(keyOf(storedItem(change.item)));
    return before && byDigest.delete(before.digest) ? { ...change, before } : { is: 'added', item: change.item };
  });
}

export function allowInGuard(identity: GuardIdentity, allowances: readonly Allowance[]): Promise<void> {
  return updateRecord(identity, (record) => ({
    ...record,
    allowances: [...record.allowances, ...allowances.filter((allowance) => !isAllowed(record.allowances, allowance))],
    withheld: record.withheld
      .map((entry) => {
        const { name: tool, digest } = entry.item;
        return { ...entry, rules: entry.rules.filter((rule) => !isAllowed(allowances, { rule, tool, digest })) };
      })
      .filter(isStillWithheld),
  }));
}

export function isAllowed(allowances: readonly Allowance[], { rule, tool, digest }: Allowance): boolean {
  return allowances.some((held) => held.rule === rule && held.tool === tool && held.digest === digest);
}

/** The latest refusal of each rule and tool that an allowance would lift. */
export function openRefusals({ refusals, allowances }: GuardRecord): Refusal[] {
  const open = refusals.filter((refusal) => refusal.allowable && !isAllowed(allowances, refusal));
  return [...new Map(open.map((refusal) => [JSON.stringify([refusal.rule, refusal.tool]), refusal])).values()];
}

/** The person has seen these refusals and wants the rule to stand. */
export function dismissRefusals(identity: GuardIdentity, { rule, tool }: Allowance): Promise<void> {
  return updateRecord(identity, (record) => ({
    ...record,
    refusals: record.refusals.filter((held) => held.rule !== rule || held.tool !== tool),
  }));
}
