import { allowanceFor, allowanceKey, type Allowance } from '../calls/allowance';
import { groupBy } from '../collections';
import type { Refusal, TrustRecord } from './record';

const MOST_REFUSALS = 200;

export type RefusedCall = Omit<Refusal, 'count' | 'first' | 'last' | 'answer' | 'dismissed'>;

export function refusalKey({ rule, tool, subject, message }: RefusedCall): string {
  return JSON.stringify([rule, tool, subject, message]);
}

/** An agent retries, so equal refusals are counted. Past the limit the oldest of the commonest kind goes. */
export function refusalsWith(refusals: readonly Refusal[], call: RefusedCall, time: string): readonly Refusal[] {
  const earlier = refusals.find((refusal) => refusalKey(refusal) === refusalKey(call));
  const others = refusals.filter((refusal) => refusal !== earlier);
  const all = [...others, { ...call, count: (earlier?.count ?? 0) + 1, first: earlier?.first ?? time, last: time }];
  if (all.length <= MOST_REFUSALS) return all;
  const [[oldest] = []] = [...groupBy(all, ({ rule, tool }) => rule + tool).values()].sort(
    (a, b) => b.length - a.length,
  );
  return all.filter((refusal) => refusal !== oldest);
}

/** Those that an allowance would lift, and about which nobody has decided. */
export function openRefusals({ refusals, allowances }: Pick<TrustRecord, 'refusals' | 'allowances'>): Refusal[] {
  return refusals.filter((refusal) => refusal.allowable && !refusal.dismissed && !allowanceFor(allowances, refusal));
}

export function dismiss(record: TrustRecord, shown: RefusedCall): TrustRecord {
  const isShown = (refusal: Refusal): boolean => refusalKey(refusal) === refusalKey(shown);
  return { ...record, refusals: record.refusals.map((each) => (isShown(each) ? { ...each, dismissed: true } : each)) };
}

export function revoke(record: TrustRecord, allowances: readonly Allowance[]): TrustRecord {
  const keys = new Set(allowances.map(allowanceKey));
  return { ...record, allowances: record.allowances.filter((held) => !keys.has(allowanceKey(held))) };
}

export function allow(record: TrustRecord, allowances: readonly Allowance[]): TrustRecord {
  return { ...record, allowances: [...revoke(record, allowances).allowances, ...allowances] };
}

const ANSWER_WORDS = { once: 'allowed once', always: 'always allowed', no: 'declined' };

/** The call went through, and a secret in its result did not. */
export function isMasking({ rule, allowable }: Refusal): boolean {
  return rule === 'secret-in-result' && allowable;
}

/** What came of the last such call. */
export function outcomeOf(refusal: Refusal): string {
  const { observed, asked, answer } = refusal;
  if (observed) return 'only observed';
  if (isMasking(refusal)) return 'masked';
  if (answer) return `asked, ${ANSWER_WORDS[answer]}`;
  return asked ? 'asked' : 'refused';
}
