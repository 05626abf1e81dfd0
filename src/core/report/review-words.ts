import { groupBy } from '../collections';
import { describeItems } from '../findings/describe';
import { counted } from '../phrases';
import type { PendingChange } from '../trust/change-finding';
import type { ReviewEntry, SharedEdit, SummaryLine } from './review';

// What every surface says in a review. Strings that hold a name are hostile.

const MOST_IN_SUMMARY = 6;

/** "changed: new findings, wording". */
export function kindOfChange({ is, aspects, teamApproved }: PendingChange): string {
  return `${is}${aspects.length > 0 ? `: ${aspects.join(', ')}` : ''}${teamApproved ? ' (approved by the team)' : ''}`;
}

/** "3 changes since toolvet.lock was written: 2 changed, 1 added". */
export function reviewTitle(changes: readonly PendingChange[]): string {
  const since = new Set(
    changes.map(({ against }) => (against === 'lockfile' ? 'toolvet.lock was written' : 'the server was last trusted')),
  );
  const counts = [...groupBy(changes, ({ is }) => is)].map(([is, alike]) => `${alike.length} ${is}`);
  return `${counted(changes.length, 'change')} since ${[...since].join(', or since ')}: ${counts.join(', ')}`;
}

/** "destroys: tool wipe", to follow the line's topic. */
export function summaryWords({ topic, what, items, detail }: SummaryLine): string {
  if (topic === 'code') return `${what}.`;
  const lead = what ?? detail;
  return `${lead === undefined ? '' : `${lead} – `}${describeItems(items, MOST_IN_SUMMARY)}`;
}

/** It names every definition, since an approval covers them all. */
export function entryTitle({ group, change }: ReviewEntry): string {
  return `${describeItems(group.items, Infinity)} ${kindOfChange(change)}${change.item.viewOnly ? ', in VS Code' : ''}`;
}

export function sharedNote({ shared }: ReviewEntry): string {
  return shared.length > 0 ? ` + ${counted(shared.length, 'shared edit')}` : '';
}

export function sharedEditTitle({ items }: SharedEdit): string {
  return `The same edit in ${describeItems(items, Infinity)}`;
}
