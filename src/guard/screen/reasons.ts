import { allowanceFor } from '../../core/calls/allowance';
import { evidenceOf } from '../../core/catalogue/evidence';
import type { Finding } from '../../core/findings/finding';
import { atLeast } from '../../core/findings/severity';
import { clip } from '../../core/phrases';
import { applyIgnores } from '../../core/policy/ignore';
import { redactSecrets } from '../../core/redact/redact';
import { traceableText } from '../../core/trace/traceable';
import type { Withheld } from '../../core/trust/withheld';
import { today } from '../../host/today';
import type { GuardConfig } from '../live-config';

/** Why a definition does not pass: what is held against it, or what kept it from being checked. */
export type Obstacle = Withheld | Error;

const LONGEST = { name: 1000, evidence: 200 };

/** Why the guard withholds or refuses. */
export interface RefusalReason {
  readonly rules: readonly [string, ...string[]];
  /** A sentence in our own words alone. */
  readonly text: string;
  /** The same for people only: it may quote the server or the call. */
  readonly detail?: string;
  readonly allowable: boolean;
}

export const NEVER_LISTED: RefusalReason = {
  rules: ['not-listed'],
  text: 'The server does not list it.',
  allowable: false,
};

export function reasonOf(obstacle: Obstacle): RefusalReason {
  if (obstacle instanceof Error) {
    const text = "It could not be checked, for a reason that the server's log gives.";
    return {
      rules: ['unchecked'],
      text,
      detail: `It could not be checked. ${storedName(obstacle.message)}`,
      allowable: false,
    };
  }
  const { rules } = obstacle;
  const [first, ...others] = rules;
  if (!obstacle.change && first !== undefined)
    return { rules: [first, ...others], text: 'Its definition has a finding.', allowable: false };
  const change = obstacle.change?.before
    ? 'Its definition has changed since it was pinned'
    : 'Its definition is not among those that were pinned';
  return {
    rules: ['rug-pull', ...rules],
    text: first === undefined ? `${change}.` : `${change}, and has a finding.`,
    allowable: false,
  };
}

export function notIgnored(findings: readonly Finding[], { policy, context }: GuardConfig): readonly Finding[] {
  if (findings.length === 0 || policy.ignores.length === 0) return findings;
  return applyIgnores(findings, policy.ignores, context, today()).groups.flatMap((group) => group.findings);
}

/** What stands against a call or its result, once the user's allowances are counted. */
export function reasonsIn(
  findings: readonly Finding[],
  config: GuardConfig,
  known: readonly string[],
): RefusalReason[] {
  const standing = notIgnored(findings, config).filter(
    ({ rule, item, severity }) =>
      atLeast(severity, config.policy.threshold) &&
      !allowanceFor(config.record.allowances, { rule, tool: storedName(item.name) }),
  );
  return standing.map((finding) => {
    const { match, decoded } = evidenceOf(finding);
    const evidence =
      finding.rule === 'secret-egress'
        ? ''
        : ` It reads: ${traceableText(decoded ?? match, LONGEST.evidence, { known })}`;
    return { rules: [finding.rule], text: finding.message, detail: finding.message + evidence, allowable: true };
  });
}

export function storedName(hostile: string): string {
  return clip(redactSecrets(hostile), LONGEST.name);
}
