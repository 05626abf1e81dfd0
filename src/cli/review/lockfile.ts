import type { ServerAudit } from '../../core/audit/audit';
import { pinServers } from '../../core/audit/pin-servers';
import { groupBy } from '../../core/collections';
import { UserError } from '../../core/errors';
import { counted } from '../../core/phrases';
import { approve, type Change } from '../../core/pins/compare';
import {
  lockedPins,
  lockfileText,
  lockKey,
  readLockfile,
  type LockedServer,
  type Lockfile,
} from '../../core/pins/lockfile';
import { maskedItem, type Mask } from '../../core/pins/mask';
import { redactSecrets } from '../../core/redact/redact';
import { SHARED, updateStore } from '../../host/files';
import type { Dialogue } from './dialogue';

/** Offers what `toolvet pin` would accept of one server, change by change. */
export async function reviewLocked(
  server: ServerAudit,
  lockfile: Lockfile,
  file: string,
  dialogue: Dialogue,
): Promise<void> {
  const [outcome] = pinServers(lockfile, [server]).outcomes;
  const { team } = server;
  if (!team || !outcome || outcome.accepted.length + outcome.refused.length === 0) return;
  const { accepted, refused } = outcome;
  dialogue.heading(`Server "${server.name}" of ${server.source}, against ${file}`);
  const findingsOn = groupBy(
    server.findings.filter(({ rule }) => rule !== 'rug-pull'),
    ({ item }) => item,
  );
  for (const change of accepted) dialogue.showChange(change, findingsOn.get(change.item) ?? [], server.id, 'lockfile');
  if (refused.length > 0) {
    dialogue.showFindings(refused);
    dialogue.say(
      'A definition with a high finding cannot be pinned. Fix it, or ignore the finding in toolvet.json with a reason.',
    );
    dialogue.count.left++;
  }
  await approveInLockfile(
    file,
    { source: team.lockSource, name: redactSecrets(server.name) },
    await dialogue.choose(accepted),
    team.mask,
    dialogue,
  );
}

export async function approveInLockfile(
  file: string,
  { source, name }: Pick<LockedServer, 'source' | 'name'>,
  shown: readonly Change[],
  mask: Mask,
  dialogue: Dialogue,
): Promise<void> {
  if (shown.length === 0) return;
  const changes = shown.map((change) =>
    change.is === 'removed' ? change : { ...change, item: maskedItem(change.item, mask) },
  );
  await updateStore(file, SHARED, (text) => {
    const lockfile = new Map(text === undefined ? [] : readLockfile(text, file));
    const pins = approve(lockfile.get(lockKey({ source, name }))?.pins ?? lockedPins([]), changes);
    if (pins === 'stale')
      throw new UserError(`${file} changed since this diff was made, so nothing was approved. Review again.`);
    return lockfileText(lockfile.set(lockKey({ source, name }), { source, name, pins }));
  });
  dialogue.say(`Approved ${counted(shown.length, 'change')} in ${file}.`);
}
