import type { Allowance } from '../calls/allowance';
import { groupBy } from '../collections';
import { digestOf, type Digest } from '../digest';
import type { Finding } from '../findings/finding';
import type { Json } from '../json';
import { keyOf, type Item, type Listing, type Source } from '../listing/item';
import type { Offer } from '../listing/release';
import type { StoredItem } from '../listing/stored';
import { NO_BASELINE, pinOf, type Baseline, type Pin } from './baseline';
import type { Change } from './compare';

/** A finding in text that was redacted when it was stored, where no rule can find it again. */
export interface HiddenFinding extends Pick<Finding, 'severity' | 'message' | 'inKey' | 'decoded'> {
  readonly rule: string;
  readonly path: readonly string[];
}

/** A definition as a source got it. */
export interface Sighting extends StoredItem {
  /** ISO 8601: since when it has been the same. Empty for what VS Code had in its cache. */
  readonly since: string;
  readonly hidden?: readonly HiddenFinding[];
}

export interface Observation extends Listing {
  readonly source: Source;
  /** ISO 8601. */
  readonly time: string;
  readonly items: readonly Sighting[];
  /** The fingerprint of the launch entry that gave it, where that is known. */
  readonly launch?: Digest;
}

/** A change that no longer waits: a person approved it, or the server took it back. */
export interface PastChange {
  readonly time: string;
  readonly outcome: 'approved' | 'gone';
  readonly is: Change['is'];
  readonly item: StoredItem;
  readonly before?: Pin;
}

/** A client selects the first for its user. */
export const ANSWERS = ['no', 'once', 'always'] as const;
export type Answer = (typeof ANSWERS)[number];

/** Calls that were stopped for one reason, on the same evidence. Its text is hostile, and holds no secret. */
export interface Refusal {
  readonly rule: string;
  readonly tool: string;
  /** The file or destination. */
  readonly subject?: string;
  readonly message: string;
  /** Its arguments were at fault, so an allowance lifts it. */
  readonly allowable: boolean;
  /** The user was asked, the last time. */
  readonly asked?: true;
  /** A guard that only observes let it pass, the last time. */
  readonly observed?: true;
  /** What they answered, if that is known. */
  readonly answer?: Answer;
  readonly count: number;
  /** ISO 8601. */
  readonly first: string;
  readonly last: string;
  /** A person has seen it and wants the rule to stand. */
  readonly dismissed?: true;
}

/** How the last guard ran. */
export interface GuardMode {
  readonly observe: boolean;
  /** Absolute. It takes the place of the baseline. */
  readonly lockfile?: string;
}

/** All that this user knows and has decided of one server. What waits and what is withheld is derived from it. */
export interface TrustRecord {
  /** Tells a record from one that was begun afresh in its place. */
  readonly id: string;
  /** `config` is the file that declares it. A server in no known config has only the folder where it was met. */
  readonly server: { readonly name: string; readonly config?: string; readonly folder: string };
  readonly baseline: Baseline;
  /** What the server last listed to a scan or a guard. */
  readonly listed?: Observation;
  /** What its package's registry last offered. */
  readonly offer?: Offer;
  /** When a guard last asked for that (ISO 8601), and for which package and versions. */
  readonly looked?: { readonly time: string; readonly wanted: string };
  /** The tools that VS Code holds of it. */
  readonly held: readonly Sighting[];
  /** Oldest first. */
  readonly history: readonly PastChange[];
  readonly allowances: readonly Allowance[];
  /** Oldest first. */
  readonly refusals: readonly Refusal[];
  readonly guard?: GuardMode;
}

/** Where a server's record is kept. */
export interface RecordAddress {
  readonly key: string;
  readonly server: TrustRecord['server'];
  /** The keys under which its guard, or that of 0.1.0, may have kept a record of its own. */
  readonly aliases: readonly string[];
  /** These lead to the record that was last written for the same name and launch, in any folder. */
  readonly twins?: readonly string[];
}

export function recordKeyOf(parts: Json): string {
  return digestOf(parts).slice(-32);
}

export function emptyRecord(id: string, server: TrustRecord['server']): TrustRecord {
  return { id, server, baseline: NO_BASELINE, held: [], history: [], allowances: [], refusals: [] };
}

const MOST_PAST = { ofOneName: 6, inAll: 1000 };

/** A server that keeps changing one definition cannot push the others out. */
export function historyWith(
  history: readonly PastChange[],
  changes: readonly Change[],
  outcome: PastChange['outcome'],
  time: string,
): readonly PastChange[] {
  if (changes.length === 0) return history;
  const added = changes.map(({ is, item, before }) => ({ time, outcome, is, item: pinOf(item), before }));
  const all = [...history.slice(-MOST_PAST.inAll), ...added];
  const byName = groupBy(all, (past) => past.outcome + keyOf(past.item));
  const kept = new Set([...byName.values()].flatMap((alike) => alike.slice(-MOST_PAST.ofOneName)));
  return all.filter((past) => kept.has(past));
}

/** Empty where it is not known. */
export function sinceOf(item: Item): string {
  return (item as Partial<Sighting>).since ?? '';
}
