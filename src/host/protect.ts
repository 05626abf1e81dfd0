import { homedir } from 'node:os';
import { applyEdits, type Edit } from 'jsonc-parser';
import { groupBy } from '../core/collections';
import { homeReferenceFor, unwrapEdits, wrapEdits, type Rewrite } from '../core/config/edits/guard-wrapping';
import type { RewriteRefusal } from '../core/config/edits/wrapping-limits';
import type { ConfigFile, ServerEntry } from '../core/config/entry';
import { locationOf } from './config/discover';
import { loadConfig } from './config/load';
import { grant, launchGrant, readGrants } from './consent';
import { logEvents } from './events';
import { isTracked } from './git';
import { launcherPath } from './home';
import { isOnPath } from './launcher/install';
import { realPath } from './paths';
import { changeRecord } from './trust/actions';
import { guardIdFor } from './trust/identity';
import { entryState } from './trust/servers';
import { hasRecord } from './trust/store';

/** The rewrite of some entries of one file, made from one text of it. */
export interface FilePlan {
  readonly config: ConfigFile;
  readonly entries: readonly ServerEntry[];
  readonly edits: readonly Edit[];
}

export interface RefusedRewrite extends RewriteRefusal {
  readonly entry: ServerEntry;
}

export interface RewritePlan {
  readonly files: readonly FilePlan[];
  readonly entries: readonly ServerEntry[];
  readonly refused: readonly RefusedRewrite[];
}

const GONE: RewriteRefusal = { reason: 'The entry is no longer in its file.', instead: 'Try again.' };

/** A path of this computer never goes into a file that git tracks, and into a project's other files only as a last resort. */
async function plainCommandFor(entry: ServerEntry, isOnPathOnce: () => Promise<boolean>): Promise<string | undefined> {
  if (homeReferenceFor(entry) !== undefined) return undefined;
  const isShared = await isTracked(realPath(entry.file.path));
  // Desktop apps get a PATH of their own, so a user's file is better off with the path.
  if ((isShared || entry.file.level === 'project') && (await isOnPathOnce())) return 'toolvet';
  return isShared ? undefined : launcherPath();
}

/** An entry that is as wanted already is left out, so that doing it twice does nothing. */
export async function planRewrite(
  chosen: readonly ServerEntry[],
  action: 'protect' | 'unprotect',
  textOf: (file: string) => string | Promise<string>,
): Promise<RewritePlan> {
  const files: FilePlan[] = [];
  const refused: RefusedRewrite[] = [];
  let found: Promise<boolean> | undefined;
  const rewriteOf = async (config: ConfigFile, entry: ServerEntry): Promise<Rewrite> => {
    if (action === 'unprotect') return unwrapEdits(config, entry);
    const plainCommand = await plainCommandFor(entry, () => (found ??= isOnPath(homedir())));
    return wrapEdits(config, entry, { id: guardIdFor(entry), platform: process.platform, plainCommand });
  };
  for (const [file, inFile] of groupBy(chosen, (entry) => entry.file.path)) {
    const config = loadConfig(inFile[0]?.file ?? locationOf(file), { text: await textOf(file) });
    const plan = { config, entries: new Array<ServerEntry>(), edits: new Array<Edit>() };
    for (const known of inFile) {
      const entry = config.servers.find(({ id }) => id === known.id);
      if (entry && Boolean(entry.guard) === (action === 'protect')) continue;
      const result = entry ? await rewriteOf(config, entry) : GONE;
      if (!('edits' in result)) refused.push({ ...result, entry: known });
      else if (entry) {
        plan.entries.push(entry);
        plan.edits.push(...result.edits);
      }
    }
    if (plan.entries.length > 0) files.push(plan);
  }
  return { files, refused, entries: files.flatMap(({ entries }) => entries) };
}

export function textAfter({ config, edits }: FilePlan): string {
  return applyEdits(config.text, [...edits]);
}

/** A scan starts the same server with or without the guard, so consent to the one entry holds for the other. */
async function carryConsent({ files }: RewritePlan): Promise<void> {
  const granted = readGrants();
  const carried = files.flatMap((plan) => {
    const allowed = new Set(plan.entries.filter((entry) => granted.has(launchGrant(entry))).map(({ id }) => id));
    return loadConfig(plan.config.location, { text: textAfter(plan) }).servers.filter(({ id }) => allowed.has(id));
  });
  if (carried.length > 0) await grant(carried.map(launchGrant));
}

/** What a guard kept under its name and id would be out of reach once the entry no longer has them. */
async function carryRecords({ files }: RewritePlan): Promise<void> {
  for (const { config, entries } of files) {
    for (const server of entries.filter(({ guard }) => guard).map((entry) => entryState(entry, config, '')))
      if (server.address?.aliases.some(hasRecord)) await changeRecord(server, (record) => record);
  }
}

/** For when the edits have been made. */
export async function finishRewrite(plan: RewritePlan): Promise<void> {
  await carryConsent(plan);
  await carryRecords(plan);
  await logEvents(
    plan.entries.map((entry) => ({
      action: entry.guard ? 'unprotected' : 'protected',
      server: { id: entry.id, name: entry.name, entry },
    })),
  );
}
