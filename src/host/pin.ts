import { existsSync } from 'node:fs';
import path from 'node:path';
import type { ServerAudit } from '../core/audit/audit';
import { lockIdentityOf, pinServers, type PinOutcome } from '../core/audit/pin-servers';
import type { ConfigFile } from '../core/config/entry';
import { isSameRelease, releaseIn } from '../core/listing/release';
import { changedThings } from '../core/report/status';
import { lockfileText, lockKey, readLockfile, type LockedServer, type Lockfile } from '../core/trust/lockfile';
import { logEvents } from './events';
import { SHARED, updateStore } from './files';
import { loadLockfile, teamSource } from './team';
import { approveOwn, recordListing } from './trust/actions';

export interface PinResult {
  readonly outcomes: readonly PinOutcome[];
  /** Servers that have left their configs. */
  readonly dropped: readonly LockedServer[];
  readonly isWritten: boolean;
}

/** Whether a lockfile in `folder` names a file of the project that is not there. */
export function isMissingFile(folder: string, source: string): boolean {
  return /^[\w.]/.test(source) && !existsSync(path.resolve(folder, source));
}

/** A server is gone when its config was read whole without it, or when the project no longer has that file. */
export function departed(lockfile: Lockfile, folder: string, configs: readonly ConfigFile[]): LockedServer[] {
  const read = new Map(
    configs.map((config) => [teamSource(folder, config.location.path, config.location.level === 'user'), config]),
  );
  return [...lockfile.values()].filter(({ source, name }) => {
    const config = read.get(source);
    if (config)
      return (
        config.problems.every((problem) => problem.harmless) && !config.servers.some((entry) => entry.name === name)
      );
    return isMissingFile(folder, source);
  });
}

/** Whoever pins for the team has approved for themselves. What was refused is seen, as any first listing is. */
async function approveForUser({ server, kept, refused }: PinOutcome): Promise<void> {
  const { address, listing, record, changes } = server;
  if (kept || !address || !listing) return;
  const barred = new Set(
    refused.flatMap(({ items }) => items.map((item) => (item.kind === 'config' ? 'config' : item))),
  );
  const shown = changes.filter(
    ({ is, item, against }) =>
      against === 'pins' &&
      (is === 'removed' || !item.viewOnly) &&
      (item.kind !== 'release' || isSameRelease(releaseIn(item), listing.ran)) &&
      !barred.has(item.kind === 'config' ? 'config' : item),
  );
  if (record?.baseline.seen.length) return shown.length > 0 ? approveOwn(server, shown) : undefined;
  const team = server.team && {
    ...server.team,
    locked: loadLockfile(server.team.lockfilePath)?.get(lockKey(lockIdentityOf(server, server.team)))?.baseline,
  };
  await recordListing({ ...server, team }, listing, 'scan');
}

/**
 * Pins `servers` exactly as audited. The lockfile is read again under its lock, so another writer's pins survive.
 * Given the `configs` that were read, it also drops the servers that have left them.
 */
export async function writePins(
  file: string,
  servers: readonly ServerAudit[],
  configs?: readonly ConfigFile[],
): Promise<PinResult> {
  let result: PinResult = { outcomes: [], dropped: [], isWritten: false };
  await updateStore(file, SHARED, (text) => {
    const before = text === undefined ? new Map() : readLockfile(text, file);
    const { lockfile, outcomes } = pinServers(before, servers);
    const dropped = !configs ? [] : departed(lockfile, path.dirname(file), configs);
    for (const server of dropped) lockfile.delete(lockKey(server));
    const after = lockfileText(lockfile);
    // A checkout may have changed its line ends, which is no reason to write.
    const unchanged = after === lockfileText(before) ? text : undefined;
    result = { outcomes, dropped, isWritten: unchanged === undefined };
    return unchanged ?? after;
  });
  for (const outcome of result.outcomes) await approveForUser(outcome);
  const pinned = result.outcomes.filter(({ accepted }) => accepted.length > 0);
  await logEvents(
    pinned.map(({ server, accepted }) => ({ action: 'pinned', server, message: changedThings(accepted) })),
  );
  return result;
}
