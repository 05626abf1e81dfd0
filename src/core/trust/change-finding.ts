import { textOfPlace } from '../catalogue/evidence';
import { withRepeatsJoined, type FindingGroup } from '../catalogue/passages';
import { groupBy } from '../collections';
import { digestOf } from '../digest';
import type { Finding, Place, ServerId } from '../findings/finding';
import { atLeast, type Severity } from '../findings/severity';
import { pointerOf, type Json } from '../json';
import type { Mask } from '../listing/mask';
import { portableDigestOf } from '../listing/portable';
import { storedItem } from '../listing/stored';
import { gainEvidence } from '../listing/gain';
import type { Span } from '../text/span';
import { aspectsOf, cameWith, type Aspect } from './aspects';
import type { Change } from './compare';
import { changedFields, editText } from './difference';
import { gainsOfChange, releaseMessage, releaseSeverity } from './release-change';

/** A change that waits for a person, with what they need in order to decide. */
export type PendingChange = Change & {
  readonly server: ServerId;
  readonly against: 'pins' | 'lockfile';
  /** It differs from this user's pins but matches the lockfile. */
  readonly teamApproved: boolean;
  readonly aspects: readonly Aspect[];
  /** The findings, medium or worse, that the change brings. */
  readonly brings: readonly Finding[];
};

/** `findings` are those on the definition as it is now. */
export function pendingChange(
  change: Change,
  findings: readonly Finding[],
  context: Pick<PendingChange, 'server' | 'against' | 'teamApproved'>,
): PendingChange {
  const brings = findings.filter((finding) => atLeast(finding.severity, 'medium') && cameWith(change, finding));
  return { ...change, ...context, brings, aspects: aspectsOf(change, brings.length > 0) };
}

/** The stretch of `now` between what it shares with `earlier` at both ends, grown to whole words. */
function changedSpan(earlier: string, now: string): Span | undefined {
  let start = 0;
  let end = now.length;
  while (start < end && now[start] === earlier[start]) start++;
  for (let other = earlier.length; end > start && other > start && now[end - 1] === earlier[other - 1]; other--) end--;
  while (start > 0 && /\w/.test(now.charAt(start)) && /\w/.test(now.charAt(start - 1))) start--;
  while (end > start && /\w/.test(now.charAt(end - 1)) && /\w/.test(now.charAt(end))) end++;
  return start < end ? { start, end } : undefined;
}

function placeOf(change: PendingChange): Place {
  const whole = { server: change.server, item: change.item, path: [] };
  if (change.is !== 'changed') return whole;
  const fields = changedFields(change);
  const field = fields.find(({ after }) => typeof after === 'string') ?? fields[0];
  const place = { ...whole, path: field?.path ?? [] };
  const now = textOfPlace(place);
  return now !== undefined && typeof field?.before === 'string'
    ? { ...place, span: changedSpan(field.before, now) }
    : place;
}

/** "The tool", "The launch entry". */
function subjectOf({ item }: Change): string {
  if (item.kind === 'config') return 'The launch entry';
  return item.kind === 'instructions' ? 'The instructions text' : `The ${item.kind}`;
}

export function changeFinding(change: PendingChange): Finding {
  const verb = change.is === 'changed' ? 'changed' : `was ${change.is}`;
  const trusted = `${change.is === 'changed' ? 'it' : 'the server'} was last trusted`;
  const since = `since ${change.against === 'lockfile' ? 'toolvet.lock was written' : trusted}`;
  const where = change.item.viewOnly ? ' in VS Code' : '';
  const aspects = change.aspects.length > 0 ? ` (${change.aspects.join(', ')})` : '';
  const team = change.teamApproved ? '; the team approved this in toolvet.lock' : '';
  if (change.item.kind === 'release') {
    const quote = gainsOfChange(change)?.map(gainEvidence).join(' · ') || undefined;
    const place = { server: change.server, item: change.item, path: ['version'] };
    return {
      ...place,
      rule: 'code-changed',
      severity: releaseSeverity(change),
      message: `${releaseMessage(change)}${team}.`,
      quote,
    };
  }
  const poisons = change.brings.some((finding) => atLeast(finding.severity, 'high'));
  return {
    ...placeOf(change),
    rule: change.item.kind === 'config' ? 'launch-changed' : 'rug-pull',
    severity: change.is === 'removed' ? 'info' : poisons ? 'critical' : 'high',
    message: `${subjectOf(change)} ${verb}${where} ${since}${aspects}${team}.`,
  };
}

/** What came and went in each field: the same for all who meet the edit. */
function editOf(change: PendingChange, mask: Mask): Json {
  const { is, item } = change;
  if (is !== 'changed') return [is, item.kind, storedItem(item).name, portableDigestOf(item, mask)];
  const edits = changedFields(change).map((field) => [pointerOf(field.path), mask(editText(field))]);
  return [item.kind, edits.sort()];
}

/** One group for each change, but one for all that are the same edit, and one for all removals. */
export function changeGroupsOf(changes: readonly PendingChange[], mask: Mask, severity?: Severity): FindingGroup[] {
  const removed = changes.filter(({ is }) => is === 'removed');
  const removal = digestOf(removed.map((change) => digestOf(editOf(change, mask))).sort());
  const groupOf = (change: PendingChange): FindingGroup => {
    const found = changeFinding(change);
    const finding = { ...found, severity: severity ?? found.severity };
    const passage = change.is === 'removed' ? removal : digestOf(editOf(change, mask));
    return { ...finding, findings: [finding], rules: [finding.rule], items: [finding.item], passage };
  };
  const alike = groupBy(changes, ({ against, teamApproved }) => `${against} ${teamApproved}`);
  return [...alike.values()].flatMap((some) => withRepeatsJoined(some.map(groupOf)));
}
