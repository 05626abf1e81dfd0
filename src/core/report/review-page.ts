import type { ServerAudit } from '../audit/audit';
import { findingGroupsOf } from '../catalogue/passages';
import { plainName, plainText } from '../encode/plain';
import { describeItem } from '../findings/describe';
import type { Json } from '../json';
import { storedItem } from '../listing/stored';
import { counted } from '../phrases';
import type { PendingChange } from '../trust/change-finding';
import type { Change } from '../trust/compare';
import { sidesOf } from '../trust/difference';
import { markOf, outlineOf, type Mark, type Page } from './page';
import { readable } from './readable';

/** What one approval covers: a change, or all of a server's. `offset` is that of its heading in `after`. */
export interface ApprovalPoint {
  readonly offset: number;
  readonly changes: readonly PendingChange[];
}

/** The two sides of a diff. Their headings are equal, so only the definitions show as changed. */
export interface ReviewPage {
  readonly before: Page;
  readonly after: Page;
  readonly decisions: readonly ApprovalPoint[];
}

/** "changed: new findings, wording". */
export function kindOfChange({ is, aspects, teamApproved }: PendingChange): string {
  return `${is}${aspects.length > 0 ? `: ${aspects.join(', ')}` : ''}${teamApproved ? ' (approved by the team)' : ''}`;
}

function alarmingFirst(a: PendingChange, b: PendingChange): number {
  const weight = ({ brings, aspects }: PendingChange): number =>
    2 * Math.sign(brings.length) + Number(aspects.includes('weaker safety hints'));
  return weight(b) - weight(a);
}

export function reviewPage(servers: readonly ServerAudit[]): ReviewPage {
  const sides = { before: '', after: '' };
  const marks: Mark[] = [];
  const decisions: ApprovalPoint[] = [];
  const heading = (text: string, changes: readonly PendingChange[]): void => {
    const gap = sides.after && '\n';
    if (changes.length > 0) decisions.push({ offset: sides.after.length + gap.length, changes });
    sides.before += `${gap}# ${text}\n`;
    sides.after += `${gap}# ${text}\n`;
  };
  for (const { name, source, changes } of servers) {
    heading(
      `Server ${plainName(name)}, from ${plainText(source, 200)}: ${counted(changes.length, 'change')}`,
      changes.length > 1 ? changes : [],
    );
    for (const change of changes.toSorted(alarmingFirst)) {
      heading(`${plainName(describeItem(change.item))} ${kindOfChange(change)}`, [change]);
      const { before, after } = readableSides(change);
      const outline = outlineOf(change.item);
      // Redaction can shift the text, and a finding's place then no longer holds.
      if (after === outline.text) {
        for (const group of findingGroupsOf(change.brings)) marks.push(markOf(group, outline, sides.after.length));
      }
      sides.before += before;
      sides.after += after;
    }
  }
  return { before: { text: sides.before, marks: [] }, after: { text: sides.after, marks }, decisions };
}

/** The two sides of a change for a diff editor. They always differ. */
export function readableSides(change: Change): { readonly before: string; readonly after: string } {
  const sides = sidesOf(change);
  const sideOf = (definition?: Json): string =>
    definition === undefined ? '' : readable({ ...change.item, definition }).text;
  const [before, after] = [sideOf(sides.before), sideOf(sides.after)];
  if (before !== after) return { before, after };
  return {
    before: `${before}  (fingerprint ${change.before?.digest})\n`,
    after: `${after}  (fingerprint ${storedItem(change.item).digest})\n`,
  };
}
