import type { Gap } from '../audit/audit';
import type { PinOutcome } from '../audit/pin-servers';
import { plainName, plainText } from '../encode/plain';
import { describeItem } from '../findings/describe';
import { counted } from '../phrases';
import type { Change } from '../trust/compare';
import { changedFields } from '../trust/difference';
import type { LockedServer } from '../trust/lockfile';
import { paint, type Terminal } from './terminal';
import { fieldsText } from './text-change';
import { gapText, groupsText, INDENT, row } from './text-finding';

const CHANGE_STYLES = { added: 'green', changed: 'yellow', removed: 'red' } as const;

function acceptedText(change: Change, terminal: Terminal): string {
  const title = row(
    { text: change.is, style: CHANGE_STYLES[change.is] },
    [{ text: plainName(describeItem(change.item)) }],
    terminal,
  );
  return change.is === 'changed' ? title + fieldsText(changedFields(change), terminal, INDENT) : title;
}

function outcomeText({ server, kept, accepted, refused }: PinOutcome, terminal: Terminal): string {
  const refusedItems = new Set(refused.flatMap(({ items }) => items)).size;
  const done = [
    accepted.length > 0 && `${counted(accepted.length, 'change')} accepted`,
    refusedItems > 0 && `${counted(refusedItems, 'definition')} refused`,
  ].filter(Boolean);
  const summary = kept ? 'not listed, so its pins are kept' : done.join(', ') || 'unchanged';
  return [
    `• ${paint({ text: plainName(server.name), style: 'bold' }, terminal)}  ${summary}\n`,
    ...accepted.map((change) => acceptedText(change, terminal)),
    groupsText(refused, terminal),
  ].join('');
}

/** What `pin` accepted, refused, dropped and could not check. */
export function pinReport(
  outcomes: readonly PinOutcome[],
  dropped: readonly LockedServer[],
  gaps: readonly Gap[],
  terminal: Terminal,
): string {
  return [
    ...outcomes.map((outcome) => outcomeText(outcome, terminal)),
    ...dropped.map(
      ({ name, source }) => `• ${paint({ text: plainText(`${name}  dropped: no longer in ${source}`) }, terminal)}\n`,
    ),
    ...gaps.map((gap) => gapText(gap, terminal, gap.server ?? gap.source)),
  ].join('');
}
