import { groupBy } from '../../core/collections';
import { describeItem } from '../../core/findings/describe';
import { counted } from '../../core/phrases';
import type { Change } from '../../core/pins/compare';
import { inspect } from '../../core/rules/inspect';
import { allowInGuard, approveInGuard, dismissRefusals, openRefusals, withPinned } from '../../guard/store/decisions';
import { changeOf, type GuardRecord, type Withheld } from '../../guard/store/record';
import { updateRecord } from '../../guard/store/store';
import { lockedEntriesOf, teamFolderOf } from '../../guard/team-files';
import { loadAcceptedPolicy, loadLockfile, maskFor } from '../../host/team';
import { isYes, type Dialogue } from './dialogue';
import { approveInLockfile } from './lockfile';

/** A word that `yes |` does not supply, and that nobody types out of habit. */
const RELEASE = 'release';

export async function reviewGuard(record: GuardRecord, dialogue: Dialogue): Promise<void> {
  const { identity, withheld, observing } = record;
  const refusals = openRefusals(record);
  if (withheld.length + refusals.length === 0) return;
  dialogue.heading(
    `Guard "${identity.name}"${identity.id ? ` (${identity.id})` : ''} in ${identity.folder}${observing ? ', which only observes' : ''}`,
  );

  const subject = { id: identity.name, name: identity.name, items: withheld.map(({ item }) => item) };
  const findingsOn = groupBy(inspect([subject]), ({ item }) => item);
  // What was flagged in the first listing has not changed, so only its findings are asked about.
  const isOnlyFlagged = ({ fromTheStart, rules }: Withheld): boolean =>
    !!fromTheStart && rules.length > 0 && !record.lockfile;
  const changes = withheld.flatMap((entry) => (isOnlyFlagged(entry) ? [] : (changeOf(entry) ?? [])));
  for (const change of changes)
    dialogue.showChange(change, findingsOn.get(change.item) ?? [], subject.id, record.lockfile ? 'lockfile' : 'pins');
  const approved = new Set((await settle(record, changes, dialogue)).map(({ item }) => item));

  for (const entry of withheld) {
    const { item, unpinned, rules } = entry;
    if (rules.length === 0 || (unpinned && !approved.has(item) && !isOnlyFlagged(entry))) continue;
    dialogue.showFindings((findingsOn.get(item) ?? []).filter(({ rule }) => rules.includes(rule)));
    const question = `The ${describeItem(item)} stays withheld for ${rules.join(', ')}. If that is a false alarm, type "${RELEASE}":`;
    if ((await dialogue.answer(question)) !== RELEASE) {
      dialogue.count.left++;
      continue;
    }
    if (isOnlyFlagged(entry)) await approveInGuard(identity, [{ is: 'added', item }]);
    await allowInGuard(
      identity,
      rules.map((rule) => ({ rule, tool: item.name, digest: item.digest })),
    );
  }

  for (const { time, rule, tool, message } of refusals) {
    dialogue.say(`${time}: a call to ${tool} ${observing ? 'would have been' : 'was'} refused. ${message} [${rule}]`);
    const answer = await dialogue.answer(`Allow ${rule} for every call to ${tool}? [y/N]`);
    if (isYes(answer)) await allowInGuard(identity, [{ rule, tool }]);
    else if (answer.startsWith('n')) await dismissRefusals(identity, { rule, tool });
  }
}

/** Asks, and moves the pins that this guard goes by. Returns what was approved. */
async function settle(
  { identity, lockfile, withheld }: GuardRecord,
  changes: readonly Change[],
  dialogue: Dialogue,
): Promise<readonly Change[]> {
  if (changes.length === 0) return [];
  if (lockfile === undefined) {
    const approved = await dialogue.choose(changes);
    if (approved.length === 0) return [];
    await approveInGuard(identity, approved);
    dialogue.say(`Approved ${counted(approved.length, 'change')}.`);
    return approved;
  }
  const [entry, ...others] = lockedEntriesOf(identity, loadLockfile(lockfile) ?? new Map(), lockfile);
  const flagged = new Set<unknown>(withheld.filter(({ rules }) => rules.length > 0).map(({ item }) => item));
  const pinnable = entry && others.length === 0 ? changes.filter(({ item }) => !flagged.has(item)) : [];
  dialogue.say(`This guard passes only what ${lockfile} pins, so an approval is written there.`);
  if (pinnable.length < changes.length)
    dialogue.say(
      `Use "toolvet pin" for ${counted(changes.length - pinnable.length, 'change')} that cannot be approved here.`,
    );
  dialogue.count.left += changes.length - pinnable.length;
  const approved = await dialogue.choose(pinnable);
  const mask = maskFor(
    { policy: loadAcceptedPolicy(teamFolderOf(identity.folder)).policy, lockfilePath: lockfile },
    identity.name,
  );
  if (entry) await approveInLockfile(lockfile, entry, approved, mask, dialogue);
  if (approved.length > 0) await updateRecord(identity, (record) => withPinned(record, approved));
  return approved;
}
