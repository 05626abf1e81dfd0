import { allowanceOf, type CallReason } from '../calls/decide';
import type { Answer, TrustRecord } from './record';
import { allow, refusalKey, refusalsWith, type RefusedCall } from './refusals';

// What a decision on a call leaves on its server's record, for the guard and the hook alike.

/** A call that did not pass, as it is recorded: once for each reason. */
export function stoppedCalls(tool: string, reasons: readonly CallReason[], wasAsked: boolean): RefusedCall[] {
  return reasons.map(({ rule, subject, message, allowance }) => ({
    rule,
    tool: allowanceOf(rule, tool).tool,
    subject,
    message,
    allowable: allowance !== undefined,
    ...(wasAsked && { asked: true }),
  }));
}

export function withStopped(record: TrustRecord, calls: readonly RefusedCall[], time: string): TrustRecord {
  return { ...record, refusals: calls.reduce((all, call) => refusalsWith(all, call, time), record.refusals) };
}

/** The answer to a question that was put during the call. After "once" the user can still say "always" in a review. */
export function withAnswer(record: TrustRecord, calls: readonly RefusedCall[], answer: Answer): TrustRecord {
  const keys = new Set(calls.map(refusalKey));
  const refusals = record.refusals.map((refusal) =>
    keys.has(refusalKey(refusal))
      ? { ...refusal, answer, ...(answer !== 'once' && { dismissed: true as const }) }
      : refusal,
  );
  const allowed = answer === 'always' ? calls.filter(({ allowable }) => allowable) : [];
  return allow(
    { ...record, refusals },
    allowed.map(({ rule, tool, subject }) => ({ rule, tool, subject })),
  );
}
