import path from 'node:path';
import type { ConfigFile, ServerEntry } from '../../core/config/entry';
import { entryCopiedBy } from '../../core/config/read-guard';
import { digestOf } from '../../core/digest';
import { recordKeyOf, type RecordAddress } from '../../core/trust/record';
import { findConfigs } from '../config/discover';
import { loadConfig } from '../config/load';
import { workingFolderOf } from '../config/working-folder';
import { realPath } from '../paths';
import { guardFileKeys, readGuardFileAt } from './store';
import { twinKeysOf } from './twins';

/** All that a guard knows of which server it guards. Its command is no part of it, so a changed one resets nothing. */
export interface GuardIdentity {
  readonly name: string;
  /** The guard's working folder, with links resolved. */
  readonly folder: string;
  readonly id?: string;
}

export function keyOfGuard({ name, folder, id }: GuardIdentity): string {
  return recordKeyOf([name, folder, id ?? null]);
}

/** For `--id`. Only a folder's own .vscode/mcp.json has its working folder to itself. It is opaque, so it names no path. */
export function guardIdFor({ id, file, launch }: ServerEntry): string | undefined {
  const isFolders = file.level === 'project' && file.path === path.join(file.folder ?? '', '.vscode', 'mcp.json');
  return isFolders && (launch.transport !== 'stdio' || launch.cwd === undefined) ? undefined : digestOf(id).slice(-8);
}

/** Of the entry's guard, or of the one that it would get. Undefined if its `cwd` needs an input or a setting. */
export function guardIdentityOf(entry: ServerEntry): GuardIdentity | undefined {
  const { name, id } = entry.guard ?? { name: entry.name, id: guardIdFor(entry) };
  const folder = workingFolderOf(entry);
  return folder === undefined ? undefined : { name, id, folder: realPath(folder) };
}

/** 0.1.0 began afresh in each folder where a client started a user's server. A project's own guard of that name is another. */
function keysInOtherFolders({ name, id }: GuardIdentity): string[] {
  const hasOwn = (folder: string): boolean =>
    id === undefined &&
    findConfigs(folder).some((location) =>
      loadConfig(location).servers.some((entry) => entry.name === name || entry.guard?.name === name),
    );
  return guardFileKeys().filter((key) => {
    try {
      const file = readGuardFileAt(key);
      return file?.record.server.name === name && file.guardId === id && !hasOwn(file.record.server.folder);
    } catch {
      return false; // It is reported where all records are read.
    }
  });
}

/** A server is its config file plus its name. */
export function addressOfEntry(entry: ServerEntry, config: ConfigFile): RecordAddress {
  const { path: file, folder = path.dirname(file), level } = entry.file;
  const guard = entryCopiedBy(entry, config.servers) ? undefined : guardIdentityOf(entry);
  const elsewhere = guard && level === 'user' ? keysInOtherFolders(guard) : [];
  return {
    key: recordKeyOf(['entry', realPath(path.dirname(file)), path.basename(file), entry.name]),
    server: { name: entry.name, config: file, folder: realPath(folder) },
    aliases: [...new Set(guard ? [keyOfGuard(guard), ...elsewhere] : [])],
    twins: twinKeysOf(entry),
  };
}

/** For a guard that stands in no config that Toolvet can find. */
export function addressOfGuard(identity: GuardIdentity): RecordAddress {
  const key = keyOfGuard(identity);
  return { key, server: { name: identity.name, folder: identity.folder }, aliases: [key] };
}
