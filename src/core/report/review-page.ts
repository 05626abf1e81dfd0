import type { ServerAudit } from '../audit/audit';
import { findingGroupsOf } from '../catalogue/passages';
import { plainName, plainText } from '../encode/plain';
import { isJsonArray, isJsonObject, pointerOf, valueAt, type Json, type JsonPath } from '../json';
import { storedItem } from '../listing/stored';
import { counted } from '../phrases';
import type { PendingChange } from '../trust/change-finding';
import type { Change } from '../trust/compare';
import { sidesOf, type FieldChange } from '../trust/difference';
import { markOf, outlineOf, type Underline, type Page } from './page';
import { readable } from './readable';
import { reviewOf } from './review';
import { entryTitle, sharedEditTitle, sharedNote, summaryWords } from './review-words';

interface Sides {
  readonly before: string;
  readonly after: string;
}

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

export function reviewPage(servers: readonly ServerAudit[]): ReviewPage {
  const sides = { before: '', after: '' };
  const marks: Underline[] = [];
  const decisions: ApprovalPoint[] = [];
  const heading = (text: string, changes: readonly PendingChange[]): void => {
    const gap = sides.after && '\n';
    if (changes.length > 0) decisions.push({ offset: sides.after.length + gap.length, changes });
    sides.before += `${gap}# ${text}\n`;
    sides.after += `${gap}# ${text}\n`;
  };
  const show = ({ before, after }: Sides): void => {
    sides.before += before;
    sides.after += after;
  };
  for (const { name, source, changes, listing } of servers) {
    const { summary, entries, sharedEdits } = reviewOf(changes, listing?.items);
    heading(
      `Server ${plainName(name)}, from ${plainText(source, 200)}: ${counted(changes.length, 'change')}`,
      changes.length > 1 ? changes : [],
    );
    const lines = summary.map((line) => `#   ${line.topic}: ${plainText(summaryWords(line))}\n`).join('');
    show({ before: lines, after: lines });
    for (const entry of entries) {
      const { change } = entry;
      heading(plainText(entryTitle(entry) + sharedNote(entry), Infinity), entry.changes);
      if (entry.own.length === 0 && entry.shared.length > 0) continue;
      const shown = readableSides(change, entry.shared);
      const outline = outlineOf(change.item);
      // Redaction can shift the text, and a finding's place then no longer holds.
      if (shown.after === outline.text) {
        for (const group of findingGroupsOf(change.brings)) marks.push(markOf(group, outline, sides.after.length));
      }
      show(shown);
    }
    for (const edit of sharedEdits) {
      heading(plainText(sharedEditTitle(edit), Infinity), []);
      show(fieldSides(edit.field));
    }
  }
  return { before: { text: sides.before, marks: [] }, after: { text: sides.after, marks }, decisions };
}

function fieldSides({ path, before, after }: FieldChange): Sides {
  const sideOf = (value?: Json): string =>
    value === undefined
      ? ''
      : readable({ kind: 'server', name: 'server', definition: { [pointerOf(path)]: value } }).text.replace(
          /^.*\n/,
          '',
        );
  return { before: sideOf(before), after: sideOf(after) };
}

/** The two sides of a change for a diff editor. They always differ, but not in the fields that are shown `elsewhere`. */
export function readableSides(change: Change, elsewhere: readonly FieldChange[] = []): Sides {
  const sides = sidesOf(change);
  const sideOf = (definition?: Json): string =>
    definition === undefined ? '' : readable({ ...change.item, definition }).text;
  const earlier =
    sides.before &&
    elsewhere.reduce<Json | undefined>((root, { path, after }) => withValueAt(root, path, after), sides.before);
  const [before, after] = [sideOf(earlier), sideOf(sides.after)];
  if (before !== after) return { before, after };
  return {
    before: `${before}  (fingerprint ${change.before?.digest})\n`,
    after: `${after}  (fingerprint ${storedItem(change.item).digest})\n`,
  };
}

/** A copy with `value` at `path`, or without that member. */
function withValueAt(root: Json | undefined, [step, ...rest]: JsonPath, value: Json | undefined): Json | undefined {
  if (step === undefined) return value;
  const child = withValueAt(valueAt(root ?? null, [step]), rest, value);
  if (isJsonArray(root)) return root.with(Number(step), child ?? null);
  const others = Object.entries(isJsonObject(root) ? root : {}).filter(([key]) => key !== step);
  return Object.fromEntries(child === undefined ? others : [...others, [String(step), child]]);
}
