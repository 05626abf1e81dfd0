import * as z from 'zod/mini';
import { groupBy } from '../collections';
import { digestOf } from '../digest';
import { LISTED_KINDS } from '../listing/item';
import { STORED_ITEM } from '../listing/stored';
import { parseStored } from '../stored';
import { listName, pinOf, type Baseline, type Pin, type TrustContext } from './baseline';
import { PinIndex } from './compare';
import { hasMarker } from './covers';
import { emptyRecord, type Refusal, type TrustRecord } from './record';
import { ALLOWANCE, HIDDEN_FINDING } from './record-text';
import { refusalsWith } from './refusals';

// The two stores in which 0.1.0 kept a user's pins, each read as a part of today's record.

const PINS = z.object({
  kinds: z.array(z.string()),
  items: z.array(z.extend(STORED_ITEM, { approved: z.optional(z.literal(true)) })),
});

/** 0.1.0 pinned less of a launch. Where it masked a path in a redacted text, it took the digest of that text. */
export function version1Pin(pin: Pin): Pin {
  const isByText = pin.kind === 'config' || (hasMarker(pin.definition) && digestOf(pin.definition) === pin.digest);
  return isByText ? { ...pin, match: 'text' } : pin;
}

function baselineOf({ kinds, items }: z.infer<typeof PINS>): Baseline {
  return { seen: kinds, pins: items.map(version1Pin) };
}

const GUARD_FILE = z.object({
  identity: z.object({ name: z.string(), folder: z.string(), id: z.optional(z.string()) }),
  pins: PINS,
  withheld: z.array(
    z.object({ item: STORED_ITEM, before: z.optional(STORED_ITEM), fromTheStart: z.optional(z.boolean()) }),
  ),
  allowances: z.array(ALLOWANCE),
  refusals: z.array(
    z.object({ time: z.string(), rule: z.string(), tool: z.string(), message: z.string(), allowable: z.boolean() }),
  ),
  observing: z.optional(z.boolean()),
  lockfile: z.optional(z.string()),
});

export function readGuardFile(
  text: string,
  store: string,
): { readonly guardId?: string; readonly record: TrustRecord } {
  const {
    identity,
    pins,
    withheld,
    allowances,
    refusals,
    observing = false,
    lockfile,
  } = parseStored(text, 1, GUARD_FILE, store);
  const replaced = new Set(withheld.flatMap(({ item, before }) => [item.digest, before?.digest]));
  const items = [...pins.items.filter(({ digest }) => !replaced.has(digest)), ...withheld.map(({ item }) => item)];
  // It did not pin what had a finding in the first listing. Today that is seen like the rest, and the finding withholds it.
  const flagged = withheld.flatMap(({ item, fromTheStart }) => (fromTheStart ? item : []));
  const record: TrustRecord = {
    ...emptyRecord(digestOf(store), { name: identity.name, folder: identity.folder }),
    baseline: baselineOf({ ...pins, items: [...pins.items, ...flagged] }),
    listed: {
      source: 'guard',
      time: '',
      items: items.map((item) => ({ ...pinOf(item), since: '' })),
      complete: pins.kinds.includes('tool') ? ['tool'] : [],
      gaps: [],
    },
    allowances,
    refusals: refusals.reduce<readonly Refusal[]>((all, { time, ...refusal }) => refusalsWith(all, refusal, time), []),
    guard: { observe: observing, lockfile },
  };
  return { guardId: identity.id, record };
}

const EDITOR_RECORD = z.object({
  pins: z.optional(PINS),
  listing: z.optional(
    z.object({ items: z.array(STORED_ITEM), complete: z.array(z.enum(LISTED_KINDS)), gaps: z.array(z.string()) }),
  ),
  redacted: z.array(z.extend(HIDDEN_FINDING, { item: z.int() })),
});

/** From workspace state. With `viewOnly` it is what the watch kept of a group of VS Code's tools. */
export function readEditorRecord(
  text: string,
  store: string,
  viewOnly = false,
): Pick<TrustRecord, 'baseline' | 'listed'> {
  const { pins = { kinds: [], items: [] }, listing, redacted } = parseStored(text, 1, EDITOR_RECORD, store);
  if (viewOnly) {
    const seen = pins.kinds.length > 0 ? [listName('tool', 'editor')] : [];
    return { baseline: { seen, pins: pins.items.map((pin) => ({ ...pin, viewOnly })) } };
  }
  const hidden = groupBy(redacted, ({ item }) => item);
  return {
    baseline: baselineOf(pins),
    listed: listing && {
      source: 'scan',
      time: '',
      items: listing.items.map((item, index) => ({ ...item, since: '', hidden: hidden.get(index) })),
      complete: listing.complete,
      gaps: listing.gaps.map((reason) => ({ kind: 'server', reason })),
    },
  };
}

/** The record with the lockfile's pin in the place of each that differs from it and was never approved. */
export function withoutUnapproved(record: TrustRecord, locked: Baseline, { mask }: TrustContext): TrustRecord {
  const lock = new PinIndex(locked.pins, mask);
  const pins = record.baseline.pins.flatMap((pin) =>
    pin.approved || lock.covering(pin) ? pin : lock.namesakesOf(pin),
  );
  return { ...record, baseline: { ...record.baseline, pins: [...new Set(pins)] } };
}
