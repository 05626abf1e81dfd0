import { launchItem } from '../config/entry-item';
import type { Digest } from '../digest';
import type { Finding } from '../findings/finding';
import { fingerprintOf, type Listing } from '../listing/item';
import { OUTDATED } from '../listing/outdated';
import { carryOver, storedItem } from '../listing/stored';
import type { PendingChange } from '../pins/change-finding';
import { approve, type Change } from '../pins/compare';
import { NO_PINS, recordSeen, type ServerPins } from '../pins/pins';
import type { ServerState } from './audit';
import { snapshotOfServer } from './drift';

/** What the editor remembers of a server between sessions. */
export interface ServerRecord {
  readonly pins?: ServerPins;
  readonly listing?: Listing;
  /** The fingerprint of the launch entry that gave the listing. */
  readonly launch?: Digest;
  /** Findings in text that was redacted when the listing was stored, where no rule can find them again. */
  readonly redacted: readonly Finding[];
}

export const NO_RECORD: ServerRecord = { redacted: [] };

function launchOf({ entry }: ServerState): Digest | undefined {
  return entry && fingerprintOf(launchItem(entry));
}

/** A server that never answered is not yet seen, so repairing its command is no change. */
export function withListing(record: ServerRecord, server: ServerState, fresh: Listing): ServerRecord {
  for (const item of fresh.items) {
    storedItem(item);
  }
  const listing = carryOver(record.listing, fresh);
  const items = new Set(listing.items);
  return {
    pins:
      fresh.complete.length > 0
        ? recordSeen(record.pins ?? NO_PINS, snapshotOfServer({ ...server, listing: fresh }))
        : record.pins,
    listing,
    launch: launchOf(server),
    redacted: record.redacted.filter(({ item }) => items.has(item)),
  };
}

/** A change against the lockfile replaces none of this user's pins. */
export function withApproval(record: ServerRecord, shown: readonly PendingChange[]): ServerRecord | 'stale' {
  const ownChange = (change: PendingChange): Change[] => {
    if (change.against === 'pins') return [change];
    return change.is === 'removed' ? [] : [{ is: 'added', item: change.item }];
  };
  const pins = approve(record.pins ?? NO_PINS, shown.flatMap(ownChange));
  return pins === 'stale' ? pins : { ...record, pins };
}

/** The server with all that is remembered of it. A listing says nothing about another launch, so that is a gap. */
export function recalled(server: ServerState, { pins, listing, launch, redacted }: ServerRecord): ServerState {
  const isOutdated = listing && launch !== launchOf(server);
  return {
    ...server,
    pins,
    listing: isOutdated ? { ...listing, gaps: [OUTDATED.byEntry] } : listing,
    observed: [...(server.observed ?? []), ...redacted],
  };
}
