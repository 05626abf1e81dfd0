import { evidenceOf } from '../../core/catalogue/evidence';
import type { Finding } from '../../core/findings/finding';
import { atLeast } from '../../core/findings/severity';
import { clip } from '../../core/phrases';
import { applyIgnores } from '../../core/policy/ignore';
import { redactSecrets } from '../../core/redact/redact';
import { traceableText } from '../../core/trace/traceable';
import { today } from '../../host/today';
import { isAllowed } from '../store/decisions';
import type { Terms } from '../terms';
import type { Objection } from './gate';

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

export function reasonOf(objection: Objection): RefusalReason {
  if (objection instanceof Error) {
    const text = "It could not be checked, for a reason that the server's log gives.";
    return {
      rules: ['unchecked'],
      text,
      detail: `It could not be checked. ${storedName(objection.message)}`,
      allowable: false,
    };
  }
  const { before, unpinned, fromTheStart, rules } = objection;
  const [first, ...others] = rules;
  if ((!unpinned || fromTheStart) && first !== undefined)
    return { rules: [first, ...others], text: 'Its definition has a finding.', allowable: false };
  const change = before
    ? 'Its definition has changed since it was pinned'
    : 'Its definition is not among those that were pinned';
  return {
    rules: ['rug-pull', ...rules],
    text: first === undefined ? `${change}.` : `${change}, and has a finding.`,
    allowable: false,
  };
}

/** The findings that reach the policy's threshold, less those that it ignores. */
export function serious(findings: readonly Finding[], { policy, record }: Terms): readonly Finding[] {
  const reaching = findings.filter(({ severity }) => atLeast(severity, policy.threshold));
  return reaching.length === 0
    ? reaching
    : applyIgnores(reaching, policy.ignores, { name: record.identity.name }, today()).findings;
}

/** What stands against a call or its result, once the user's allowances are counted. */
export function reasonsIn(findings: readonly Finding[], terms: Terms): RefusalReason[] {
  const standing = serious(findings, terms).filter(
    ({ rule, item }) => !isAllowed(terms.record.allowances, { rule, tool: storedName(item.name) }),
  );
  return standing.map((finding) => {
    const { match, decoded } = evidenceOf(finding);
    const evidence =
      finding.rule === 'secret-egress' ? '' : ` It reads: ${traceableText(decoded ?? match, LONGEST.evidence)}`;
    return { rules: [finding.rule], text: finding.message, detail: finding.message + evidence, allowable: true };
  });
}

export function storedName(hostile: string): string {
  return clip(redactSecrets(hostile), LONGEST.name);
}
