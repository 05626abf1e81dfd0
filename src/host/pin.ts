import { existsSync } from 'node:fs';
import path from 'node:path';
import type { ServerAudit } from '../core/audit/audit';
import { pinServers, type PinOutcome } from '../core/audit/pin-servers';
import type { ConfigFile } from '../core/config/entry';
import { lockfileText, lockKey, readLockfile, type LockedServer, type Lockfile } from '../core/pins/lockfile';
import { SHARED, updateStore } from './files';
import { teamSource } from './team';

export interface PinResult {
  readonly outcomes: readonly PinOutcome[];
  /** Servers that have left their configs. */
  readonly dropped: readonly LockedServer[];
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
    return configs.length > 0 && /^[\w.]/.test(source) && !existsSync(path.resolve(folder, source));
  });
}

/**
 * Pins `servers` exactly as audited. The lockfile is read again under its lock, so another writer's pins survive.
 * Given the `configs` that were read, it also drops the servers that have left them.
 */
export async function writePins(
  file: string,
  servers: readonly ServerAudit[],
  configs: readonly ConfigFile[] = [],
): Promise<PinResult> {
  let result: PinResult = { outcomes: [], dropped: [] };
  await updateStore(file, SHARED, (text) => {
    const { lockfile, outcomes } = pinServers(text === undefined ? new Map() : readLockfile(text, file), servers);
    const dropped = departed(lockfile, path.dirname(file), configs);
    const gone = new Set(dropped.map(lockKey));
    result = { outcomes, dropped };
    const unchanged = dropped.length === 0 && outcomes.every((outcome) => outcome.accepted.length === 0);
    return (unchanged ? text : undefined) ?? lockfileText(new Map([...lockfile].filter(([key]) => !gone.has(key))));
  });
  return result;
}
