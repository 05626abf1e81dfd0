import { existsSync } from 'node:fs';
import path from 'node:path';
import type { ServerState } from '../core/audit/audit';
import type { ConfigFile, ConfigLocation, ServerEntry } from '../core/config/entry';
import { entryCopiedBy } from '../core/config/read-guard';
import { recordKeyOf, type RecordAddress } from '../core/trust/record';
import { findConfigs, findUserConfigs } from '../host/config/discover';
import { loadConfig } from '../host/config/load';
import { foldersUpFrom } from '../host/paths';
import type { Target } from '../host/target';
import {
  addressOfEntry,
  addressOfGuard,
  guardIdentityOf,
  guardIdFor,
  keyOfGuard,
  type GuardIdentity,
} from '../host/trust/identity';
import { unconfiguredState } from '../host/trust/servers';
import { hasRecord } from '../host/trust/store';
import { dependsOnFolder } from '../host/trust/twins';

/** Which server a guard stands before. */
export interface GuardedServer extends ServerState {
  readonly address: RecordAddress;
}

const VARIABLE = /[$%~{]/;

function wordsOf(target: Target): readonly string[] {
  return target.transport === 'stdio' ? [target.command, ...target.args] : [target.url];
}

/** A word with a variable in it could have become anything. */
function runs({ written }: ServerEntry, target: Target): boolean {
  const words = wordsOf(target);
  return (
    written.words.length === words.length &&
    written.words.every(({ text }, at) => text === words[at] || VARIABLE.test(text))
  );
}

/** How well the entry's plain variables or headers agree with those that the guard was given. */
function agreement({ written }: ServerEntry, target: Target): number {
  const [own, given] = target.transport === 'stdio' ? [written.env, target.env] : [written.headers, target.headers];
  const plain = own.filter(({ text }) => !VARIABLE.test(text));
  return plain.every(({ name, text }) => given[name] === text) ? plain.length : -1;
}

function projectFolders(folder: string): string[] {
  const folders = foldersUpFrom(folder);
  const top = folders.findIndex((each) => existsSync(path.join(each, '.git')));
  return top === -1 ? folders : folders.slice(0, top + 1);
}

/** The entry that a client has started this guard for. Failing that, a project's plain entry for the very same command. */
function findEntry(
  { name, folder, id }: GuardIdentity,
  target: Target,
): { entry: ServerEntry; config: ConfigFile } | undefined {
  const entriesIn = (locations: readonly ConfigLocation[]): { entry: ServerEntry; config: ConfigFile }[] =>
    locations
      .map((location) => loadConfig(location))
      .flatMap((config) => config.servers.map((entry) => ({ entry, config })));
  const fitOf = ({ entry }: { entry: ServerEntry }): number => {
    const isOwnFolder = (): boolean => guardIdentityOf(entry)?.folder === folder;
    if (!entry.guard)
      return Number(
        entry.name === name &&
          id === undefined &&
          entry.file.level === 'project' &&
          runs(entry, target) &&
          isOwnFolder(),
      );
    if (entry.guard.name !== name || entry.guard.id !== id) return 0;
    // No project can take over a user's guard by copying its name: the id is made from the entry's own path.
    const isProved = id !== undefined && id === guardIdFor(entry);
    if (id === undefined && !runs(entry, target) && !isOwnFolder()) return 0;
    return 2 + 8 * Number(runs(entry, target)) + 4 * Number(isProved) + 2 * Number(isOwnFolder());
  };
  const all = entriesIn([...projectFolders(folder).flatMap((each) => findConfigs(each)), ...findUserConfigs()]);
  return all
    .map((found) => ({ ...found, fit: fitOf(found), agrees: agreement(found.entry, target) }))
    .filter(({ fit }) => fit > 0)
    .sort(
      (a, b) => b.fit - a.fit || b.agrees - a.agrees || Number(b.entry.name === name) - Number(a.entry.name === name),
    )[0];
}

/** Equal in two folders unless what runs depends on the folder. */
function launchKeyOf({ name, folder, id }: GuardIdentity, target: Target, entry?: ServerEntry): string {
  const words = wordsOf(target);
  const given =
    target.transport === 'stdio'
      ? entry?.written.env.map((variable) => [variable.name, target.env[variable.name] ?? null])
      : undefined;
  return recordKeyOf([
    'launch',
    name,
    entry ? null : (id ?? null),
    words,
    given ?? [],
    dependsOnFolder(words, folder) ? folder : null,
  ]);
}

/** A guard is told only its name, folder and id. With them it finds its config entry, and so the record that all share. */
export function findServer(identity: GuardIdentity, target: Target): GuardedServer {
  const found = findEntry(identity, target);
  const launchKey = launchKeyOf(identity, target, found?.entry);
  if (!found) {
    const own = addressOfGuard(identity);
    const address = {
      ...own,
      twins: [launchKey],
      ...(!hasRecord(own.key) && hasRecord(launchKey) && { key: launchKey }),
    };
    return { ...unconfiguredState(address), address };
  }
  const { entry, config } = found;
  const address = addressOfEntry(entry, config);
  const own = entryCopiedBy(entry, config.servers) ? [] : [keyOfGuard(identity)];
  const aliases = [...new Set([...address.aliases, ...own])];
  return {
    id: entry.id,
    name: entry.name,
    source: entry.file.path,
    entry,
    address: { ...address, aliases, twins: [launchKey, ...(address.twins ?? [])] },
  };
}
