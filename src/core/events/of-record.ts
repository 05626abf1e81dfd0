import { allowanceFor, allowanceKey, reachOfAllowance, type Allowance } from '../calls/allowance';
import { loggedSubject } from '../calls/surroundings';
import { describeItem } from '../findings/describe';
import type { PastChange, Refusal, TrustRecord } from '../trust/record';
import { isMasking, refusalKey } from '../trust/refusals';
import type { Action, LogEvent } from './event';

function pastEvent({ outcome, is, item }: PastChange): LogEvent {
  const action = outcome === 'approved' ? 'change-approved' : 'change-taken-back';
  return { action, message: `${describeItem(item)} ${is}`, details: { tool: item.name, digest: item.digest } };
}

function refusalEvents(now: Refusal, before: Refusal | undefined, isAllowed: boolean): LogEvent[] {
  const { rule, tool, subject, message, answer } = now;
  const count = now.count - (before?.count ?? 0);
  const event = (action: Action, more = {}): LogEvent => ({
    action,
    rule,
    message,
    details: { tool, subject: loggedSubject(subject), ...more },
  });
  const stopped = now.observed
    ? 'call-observed'
    : isMasking(now)
      ? 'secret-masked'
      : now.asked
        ? 'call-asked'
        : 'call-refused';
  return [
    ...(count > 0 ? [event(stopped, { count })] : []),
    ...(answer && (count > 0 || answer !== before?.answer) ? [event('call-answered', { answer })] : []),
    ...(now.dismissed && !before?.dismissed && !answer && !isAllowed ? [event('refusal-dismissed')] : []),
  ];
}

function allowanceEvents(action: Action, all: readonly Allowance[], except: readonly Allowance[]): LogEvent[] {
  const known = new Set(except.map(allowanceKey));
  return all
    .filter((allowance) => !known.has(allowanceKey(allowance)))
    .map((allowance) => ({ ...allowance, subject: loggedSubject(allowance.subject) }))
    .map((allowance) => ({
      action,
      rule: allowance.rule,
      message: reachOfAllowance(allowance),
      details: { tool: allowance.tool, subject: allowance.subject },
    }));
}

/** What happened between two states of a record, whichever surface wrote it. */
export function recordEvents(before: TrustRecord, after: TrustRecord): LogEvent[] {
  const past = new Set(before.history);
  const refusals = new Map(before.refusals.map((refusal) => [refusalKey(refusal), refusal]));
  return [
    ...after.history.filter((change) => !past.has(change)).map(pastEvent),
    ...after.refusals.flatMap((refusal) =>
      refusalEvents(refusal, refusals.get(refusalKey(refusal)), allowanceFor(after.allowances, refusal) !== undefined),
    ),
    ...allowanceEvents('allowance-given', after.allowances, before.allowances),
    ...allowanceEvents('allowance-ended', before.allowances, after.allowances),
  ];
}
