import type { ServerAudit } from '../../core/audit/audit';
import { pinServers } from '../../core/audit/pin-servers';
import { pastAsChange } from '../../core/audit/recorded';
import { ruleInfo } from '../../core/catalogue/catalogue';
import type { FindingGroup } from '../../core/catalogue/passages';
import { groupBy } from '../../core/collections';
import { fingerprintOf, keyOf } from '../../core/listing/item';
import { storedItem } from '../../core/listing/stored';
import { counted } from '../../core/phrases';
import { timesWords } from '../../core/report/facts';
import { pendingChange, type PendingChange } from '../../core/trust/change-finding';
import type { Change } from '../../core/trust/compare';
import type { Refusal } from '../../core/trust/record';
import { loadLockfile } from '../../host/team';
import { approveChanges, canApprove } from '../../host/trust/actions';
import type { Dialogue } from './dialogue';

function sameChangeKey({ item }: Change): string {
  return keyOf(storedItem(item)) + fingerprintOf(item);
}

/** What `toolvet pin` would accept of a server that was just listed. */
function changesForLockfile(server: ServerAudit): { changes: PendingChange[]; refused: readonly FindingGroup[] } {
  const lockfile = server.team && loadLockfile(server.team.lockfilePath);
  const [outcome] = lockfile ? pinServers(lockfile, [server]).outcomes : [];
  const findingsOn = groupBy(
    server.findings.filter(({ rule }) => !ruleInfo(rule).isChange),
    ({ item }) => item,
  );
  const context = { server: server.id, against: 'lockfile' as const, teamApproved: false };
  return {
    changes:
      outcome?.accepted
        .filter(({ item, is }) => item.kind !== 'release' || is === 'added')
        .map((change) => pendingChange(change, findingsOn.get(change.item) ?? [], context)) ?? [],
    refused: outcome?.refused ?? [],
  };
}

/**
 * Asks once about each change. With `forTeam` the server was just listed, and an approval goes into the lockfile as well
 * as into this user's record.
 */
export async function reviewChanges(server: ServerAudit, forTeam: boolean, dialogue: Dialogue): Promise<void> {
  const shared = forTeam ? changesForLockfile(server) : { changes: [], refused: [] };
  const own = server.changes.filter(({ against, item }) => item.kind !== 'release' && (!forTeam || against === 'pins'));
  const alike = groupBy([...own, ...shared.changes], sameChangeKey);
  const all = [...alike.values()].flatMap((same) => same.slice(0, 1));
  const changes = all.filter((change) => canApprove(change, server));
  if (all.length + shared.refused.length === 0) return;
  dialogue.heading(headingOf(server));
  // What cannot be pinned still belongs in the summary, and first.
  const refusedItems = new Set(shared.refused.flatMap(({ items }) => items));
  const refused = server.changes.filter((change) => refusedItems.has(change.item) && !alike.has(sameChangeKey(change)));
  const shown = [...refused, ...all];
  const brought = new Set(shown.flatMap(({ brings }) => brings));
  dialogue.showChanges(shown, server.listing?.items);
  dialogue.showFindings(shared.refused.filter(({ findings }) => !findings.some((finding) => brought.has(finding))));
  if (shared.refused.length > 0 || changes.length < all.length) {
    dialogue.say(
      'A definition with a high finding cannot be pinned. Fix it, or ignore the finding in toolvet.json with a reason.',
    );
    dialogue.count.left++;
  }
  const lockfile = [...own, ...shared.changes].some(({ against }) => against === 'lockfile')
    ? server.team?.lockfilePath
    : undefined;
  if (lockfile !== undefined && changes.length > 0) dialogue.say(`An approval is written to ${lockfile}.`);
  const approved = await dialogue.choose(changes);
  if (approved.length === 0) return;
  await approveChanges(
    server,
    approved.flatMap((change) => alike.get(sameChangeKey(change)) ?? []),
  );
  dialogue.say(`Approved ${counted(approved.length, 'change')}${lockfile === undefined ? '' : ` in ${lockfile}`}.`);
}

export function headingOf({ name, source, entry, address, record }: ServerAudit): string {
  const where = entry || !address ? `of ${source}` : `in ${address.server.folder}`;
  return `Server "${name}" ${where}${record?.guard?.observe ? ', whose guard only observes' : ''}`;
}

export function refusalWords(refusal: Refusal): string {
  const { rule, tool, subject, message } = refusal;
  const stopped = `${refusal.observed ? 'would have been' : 'was'} stopped ${timesWords(refusal)}`;
  return `A call to ${tool}${subject === undefined ? '' : ` with ${subject}`} ${stopped}. ${message} [${rule}]`;
}

export function showHistory(server: ServerAudit, dialogue: Dialogue): void {
  const history = server.record?.history ?? [];
  const refusals = server.record?.refusals ?? [];
  if (history.length + refusals.length > 0) dialogue.heading(headingOf(server));
  for (const refusal of refusals) dialogue.say(refusalWords(refusal));
  for (const past of history) {
    dialogue.say(
      `${past.time}: ${past.outcome === 'gone' ? 'the server took this change back' : 'you approved this change'}.`,
    );
    dialogue.showChanges([pastAsChange(server, past)], server.listing?.items);
  }
}
