import { contextOf, type ServerAudit } from '../../core/audit/audit';
import { releaseDenialOf } from '../../core/audit/denied';
import { offerOf } from '../../core/audit/releases';
import { describeRelease, releaseIn } from '../../core/listing/release';
import { releasePinOf } from '../../core/trust/baseline';
import { pendingChange, type PendingChange } from '../../core/trust/change-finding';
import { isUpgrade } from '../../core/trust/release-change';
import { approveChanges } from '../../host/trust/actions';
import { headingOf } from './changes';
import type { Dialogue } from './dialogue';

/** The offered release against this user's pin and, `forTeam`, against the lockfile's. */
function releaseChanges(server: ServerAudit, forTeam: boolean): PendingChange[] {
  const waiting = server.changes.filter(({ item }) => item.kind === 'release');
  const [item, before] = [offerOf(server), releasePinOf(contextOf(server).locked)];
  if (!forTeam || !item || !before || before.digest === item.digest) return waiting;
  const shared = pendingChange({ is: 'changed', item, before }, [], {
    server: server.id,
    against: 'lockfile',
    teamApproved: false,
  });
  return [...waiting.filter(({ against }) => against === 'pins'), shared];
}

/** Asks about the release that waits, on its code alone. Returns whether it was approved, and so is yet to be listed. */
export async function reviewRelease(server: ServerAudit, forTeam: boolean, dialogue: Dialogue): Promise<boolean> {
  const changes = releaseChanges(server, forTeam);
  const [change] = changes;
  const release = releaseIn(change?.item);
  if (!change || !release) return false;
  dialogue.heading(headingOf(server));
  // Against two different pins it gains different things.
  for (const each of new Map(changes.map((one) => [one.before?.digest, one])).values()) dialogue.showChanges([each]);
  const denial = releaseDenialOf(server, release);
  if (denial) dialogue.say(`It cannot be approved. ${denial}`);
  else if (isUpgrade(change)) dialogue.say(`An approval writes the new version into ${server.source}.`);
  if (!denial && changes.some(({ against }) => against === 'lockfile'))
    dialogue.say(`An approval is written to ${server.team?.lockfilePath}.`);
  if (denial ?? !(await dialogue.agrees(`Approve ${describeRelease(release)}?`))) {
    // To stay at an exact version is a decision already made.
    if (!isUpgrade(change)) dialogue.count.left++;
    return false;
  }
  await approveChanges(server, changes);
  dialogue.say(`Approved ${describeRelease(release)}.`);
  return true;
}
