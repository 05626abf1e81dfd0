import type { ServerAudit } from '../audit/audit';
import { digestOf } from '../digest';
import type { ServerId } from '../findings/finding';
import { fingerprintOf, type Item } from '../listing/item';
import type { PendingChange } from '../pins/change-finding';
import type { Change } from '../pins/compare';
import { changedFields } from '../pins/difference';
import { ownerOf, type Claim } from './claims';
import type { Group } from './groups';
import { sureNameOf, viewOf, type HeldTool } from './held';

// The watch and a scan or guard can see the same tool. Each finding and change is told by one of them alone.

const SEEN_BY_EDITOR: readonly unknown[] = ['name', 'description', 'inputSchema'];

/** What the configured servers that claim a held tool hold of the very same definition. */
interface Twin {
  readonly isApproved: boolean;
  readonly pending: readonly PendingChange[];
}

export interface Overlap {
  /** The tools that only the watch can tell about. */
  readonly shown: readonly Item[];
  /** Approved for a configured server, so the watch's pins follow. */
  readonly settled: readonly Item[];
  /** A configured server's changes that a person has approved in full already, as the watch showed them. */
  readonly decided: readonly PendingChange[];
}

/** Names one definition of one server in the same way, whoever found it. */
export function echoOf(server: ServerId, item: Item): string {
  return digestOf([server, sureNameOf(item.name), viewOf(item)]).slice(-16);
}

function isWhollyVisible(change: Change): boolean {
  if (change.is === 'added')
    return Object.keys(change.item.definition ?? {}).every((key) => SEEN_BY_EDITOR.includes(key));
  return change.is === 'changed' && changedFields(change).every(({ path }) => SEEN_BY_EDITOR.includes(path[0]));
}

function twinsOf(claims: readonly Claim<ServerAudit>[]): Map<HeldTool, Twin> {
  const twins = new Map<HeldTool, Twin>();
  for (const { server, namesakes } of claims) {
    const locked =
      typeof server.team?.locked === 'object' && server.entry?.guard?.lockfile ? server.team.locked.items : [];
    const approved = new Set(
      [...locked, ...(server.pins?.items.filter((pin) => pin.approved) ?? [])].map(fingerprintOf),
    );
    const changes = new Map(server.changes.filter(({ is }) => is !== 'removed').map((change) => [change.item, change]));
    for (const [tool, items] of namesakes) {
      const equal = items.filter((item) => viewOf(item) === viewOf(tool));
      const { isApproved = false, pending = [] } = twins.get(tool) ?? {};
      if (equal.length === 0) continue;
      twins.set(tool, {
        isApproved: isApproved || equal.some((item) => approved.has(fingerprintOf(item))),
        pending: [...pending, ...equal.flatMap((item) => changes.get(item) ?? [])],
      });
    }
  }
  return twins;
}

/** `claims` are those on the group's tools. A definition that a scan has only seen does not settle a change. */
export function overlapOf({ items, known }: Group, claims: readonly Claim<ServerAudit>[]): Overlap {
  const twins = twinsOf(claims);
  const pins = new Map(known?.pins.map((pin) => [pin.digest, pin]));
  const owner = ownerOf(claims);
  const overlap = { shown: new Array<Item>(), settled: new Array<Item>(), decided: new Array<PendingChange>() };
  for (const [tool, item] of items) {
    const [twin, pin] = [twins.get(tool), pins.get(fingerprintOf(item))];
    const hasChanged = known !== undefined && !pin;
    if (!twin || (hasChanged && !twin.isApproved && twin.pending.length === 0)) overlap.shown.push(item);
    else if (twin.isApproved && (hasChanged || pin?.approved)) overlap.settled.push(item);
    else if (pin?.approved) {
      overlap.decided.push(
        ...twin.pending.filter(
          (change) => change.server === owner?.id && change.against === 'pins' && isWhollyVisible(change),
        ),
      );
    }
  }
  return overlap;
}
