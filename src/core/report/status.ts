import type { ServerAudit, ServerState } from '../audit/audit';
import { ruleInfo } from '../catalogue/catalogue';
import { groupBy } from '../collections';
import { isWhole } from '../listing/item';
import { counted } from '../phrases';
import { releaseIn } from '../listing/release';
import { namesakeKey, type Change } from '../trust/compare';
import { isQuietRelease } from '../trust/release-change';

/** A removal, or a release in which nothing stands out, waits in the review too, but is no cause for alarm. */
export function hasChanged({ changes }: ServerAudit): boolean {
  return changes.some((change) => change.is !== 'removed' && !isQuietRelease(change));
}

/** "2 tools, the launch entry". */
export function changedThings(changes: readonly Change[]): string {
  const words = [...groupBy(changes, ({ item }) => item.kind)].map(([kind, alike]) => {
    if (kind === 'config') return 'the launch entry';
    return kind === 'instructions' || kind === 'release'
      ? `the ${kind}`
      : counted(new Set(alike.map(({ item }) => namesakeKey(item))).size, kind);
  });
  return words.join(', ');
}

/** For the moment before these servers lose their guards. */
export function exposureWarning(servers: readonly ServerAudit[]): string | undefined {
  const held = servers.reduce((sum, { withheld }) => sum + withheld.size, 0);
  return held > 0 ? `Your agent will then get ${counted(held, 'definition')} that the guard withheld.` : undefined;
}

export function whyUnchecked({ entry, listing }: ServerAudit): string | undefined {
  if (entry?.disabled) return 'disabled';
  if (!listing) return 'not scanned';
  if (listing.isOutdated) return 'needs a rescan';
  if (listing.gaps.length > 0) return 'scan incomplete';
  if (isWhole(listing)) return undefined;
  return entry ? 'not scanned' : 'seen in part';
}

/** "4 findings, 4 tools" or "changed: 2 tools". None of the words is "safe". */
export function statusWords(server: ServerAudit): string {
  const { changes, groups, ignored, listing, tools, record } = server;
  const unchecked = whyUnchecked(server);
  const others = groups.filter(({ rule }) => !ruleInfo(rule).isChange);
  if (hasChanged(server)) {
    const found = others.length > 0 && counted(groups.length, 'finding');
    return [`changed: ${changedThings(changes)}`, found].filter(Boolean).join(', ');
  }
  const removed = changes.filter(({ is }) => is === 'removed');
  if (removed.length > 0 && others.length === 0) return `removed: ${changedThings(removed)}`;
  const waiting = releaseIn(changes.find(isQuietRelease)?.item);
  const isApproved = record?.baseline.pins.some(({ approved }) => approved) === true && tools > 0;
  const nothing = ignored.length > 0 ? `${ignored.length} ignored` : isApproved ? 'approved' : 'no findings';
  const found = groups.length > 0 ? counted(groups.length, 'finding') : undefined;
  const wasListed = listing !== undefined && (tools > 0 || unchecked === undefined);
  return [
    waiting && `release ${waiting.version} waits`,
    found ?? (unchecked ? undefined : nothing),
    unchecked,
    wasListed && counted(tools, 'tool'),
  ]
    .filter(Boolean)
    .join(', ');
}

/** Its entry says whether a guard stands before it. A server in no known config is guarded if one has run it. */
export function guardWords({ entry, record, tracedBy }: ServerState): 'guarded' | 'observed only' | 'not guarded' {
  const guard = entry ? entry.guard?.genuine && entry.guard : (tracedBy ?? record?.guard);
  return guard ? (guard.observe ? 'observed only' : 'guarded') : 'not guarded';
}

export function isGuarded(server: ServerState): boolean {
  return guardWords(server) === 'guarded';
}
