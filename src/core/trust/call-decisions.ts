import { allowanceOf, type CallReason } from '../calls/decide';
import { traceableText } from '../calls/traceable';
import type { Answer, TrustRecord } from './record';
import { allow, refusalKey, refusalsWith, type RefusedCall } from './refusals';

// What a decision on a call leaves on its server's record, for the guard and the hook alike.

const LONGEST_EVIDENCE = 200;

/** For people only: it may quote the server or the call. `known` are the secrets that the server was given. */
function detailOf({ message, evidence, subject }: CallReason, known?: readonly string[]): string {
  return evidence && evidence !== subject
    ? `${message} Evidence: ${traceableText(evidence, LONGEST_EVIDENCE, { known })}`
    : message;
}

/** A call that did not pass, as it is recorded: once for each reason. */
export function stoppedCalls(
  tool: string,
  reasons: readonly CallReason[],
  how: 'refused' | 'asked' | 'observed',
  known?: readonly string[],
): RefusedCall[] {
  return reasons.map((reason) => ({
    rule: reason.rule,
    tool: allowanceOf(reason.rule, tool).tool,
    subject: reason.subject,
    message: detailOf(reason, known),
    allowable: reason.allowance !== undefined,
    ...(how !== 'refused' && { [how]: true }),
  }));
}

export function withStopped(record: TrustRecord, calls: readonly RefusedCall[], time: string): TrustRecord {
  return { ...record, refusals: calls.reduce((all, call) => refusalsWith(all, call, time), record.refusals) };
}

/** The answer to a question that was put during the call. The user can still say "always" in a review, as some clients answer unasked. */
export function withAnswer(record: TrustRecord, calls: readonly RefusedCall[], answer: Answer): TrustRecord {
  const keys = new Set(calls.map(refusalKey));
  const refusals = record.refusals.map((refusal) =>
    keys.has(refusalKey(refusal))
      ? { ...refusal, answer, ...(answer === 'always' && { dismissed: true as const }) }
      : refusal,
  );
  const allowed = answer === 'always' ? calls.filter(({ allowable }) => allowable) : [];
  return allow(
    { ...record, refusals },
    allowed.map(({ rule, tool, subject }) => ({ rule, tool, subject })),
  );
}
