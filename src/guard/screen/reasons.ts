import type { CallReason } from '../../core/calls/decide';
import type { Finding } from '../../core/findings/finding';
import { applyIgnores } from '../../core/policy/ignore';
import type { Withheld } from '../../core/trust/withheld';
import { today } from '../../host/today';
import type { GuardConfig } from '../live-config';

/** Why a definition does not pass: what is held against it, or what kept it from being checked. */
export type Obstacle = Withheld | Error;

export const NEVER_LISTED: CallReason = {
  rule: 'not-listed',
  answer: 'refuse',
  message: 'The server does not list it.',
};

export function reasonOf(obstacle: Obstacle): CallReason {
  const answer = 'refuse';
  if (obstacle instanceof Error)
    return {
      rule: 'unchecked',
      answer,
      message: "It could not be checked, for a reason that the server's log gives.",
      evidence: obstacle.message,
    };
  const { rules } = obstacle;
  const [rule, ...otherRules] = rules;
  if (!obstacle.change && rule !== undefined)
    return { rule, otherRules, answer, message: 'Its definition has a finding.' };
  const change = obstacle.change?.before
    ? 'Its definition has changed since it was pinned'
    : 'Its definition is not among those that were pinned';
  return {
    rule: 'rug-pull',
    otherRules: rules,
    answer,
    message: rule === undefined ? `${change}.` : `${change}, and has a finding.`,
  };
}

export function rulesOf({ rule, otherRules = [] }: CallReason): string[] {
  return [rule, ...otherRules];
}

/** Our own words and the rules, which a model may read. */
export function sentenceOf(reason: CallReason): string {
  return `${reason.message} [${rulesOf(reason).join(', ')}]`;
}

export function notIgnored(findings: readonly Finding[], { policy, context }: GuardConfig): readonly Finding[] {
  if (findings.length === 0 || policy.ignores.length === 0) return findings;
  return applyIgnores(findings, policy.ignores, context, today()).groups.flatMap((group) => group.findings);
}
