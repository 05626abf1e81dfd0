import { canonical } from '../digest';
import { atLeast } from '../findings/severity';
import type { Scope } from '../scope/scope';
import { describeIgnore, type Ignore } from './ignore';
import { DEFAULT_POLICY, type Policy, type PolicyFile, type VaryingPhrase } from './policy';

/** A part of a policy that lets through what Toolvet would otherwise report or refuse. */
export interface PolicyException {
  /** All that it says: accepting it covers nothing else. */
  readonly terms: string;
  /** For the person who decides. Hostile. */
  readonly description: string;
}

export function ignoreException(ignore: Ignore): PolicyException {
  const { server, source, reason, expires } = ignore;
  const terms =
    'passage' in ignore
      ? ['ignore', ignore.rules, server, source, ignore.passage, canonical(ignore.items), expires]
      : ['ignore', ignore.rule, server, source, ignore.item, ignore.pointer, ignore.digest, expires];
  return {
    terms: JSON.stringify(terms),
    description: `Ignore ${describeIgnore(ignore)}${expires ? ` until ${expires}` : ''}: ${reason}`,
  };
}

function phraseException({ server, text }: VaryingPhrase): PolicyException {
  return {
    terms: JSON.stringify(['varies', server, text]),
    description: `Let server "${server}" vary one word in "${text}"`,
  };
}

function excludeException(pattern: string): PolicyException {
  return {
    terms: JSON.stringify(['exclude', pattern]),
    description: `Do not check the configs that match "${pattern}"`,
  };
}

function thresholdException({ threshold }: Policy): PolicyException {
  return { terms: `threshold ${threshold}`, description: `Let high findings pass, and stop only ${threshold} ones` };
}

function scopeException({ allow }: Scope): PolicyException {
  const targets = allow.map((rule) => rule.value);
  return {
    terms: JSON.stringify(['scope', targets]),
    description: `Tell agents that they may probe ${targets.join(', ')}`,
  };
}

export interface AcceptedPolicy<Kind extends Policy = Policy> {
  /** Its scope is whole, because enforcing any scope is stricter than enforcing none. */
  readonly policy: Kind;
  /** The scope that agents are told of: with no scope they get loopback only, so its allow rules need acceptance. */
  readonly grantedScope?: Scope;
  /** What does not count yet. */
  readonly unaccepted: readonly PolicyException[];
}

/** A cloned repository may tighten the defaults at once, but loosens them only where this user has agreed. */
export function acceptedPart(
  policy: PolicyFile,
  isAccepted: (exception: PolicyException) => boolean,
): AcceptedPolicy<PolicyFile> {
  const unaccepted: PolicyException[] = [];
  const counts = (exception: PolicyException): boolean => {
    if (isAccepted(exception)) return true;
    unaccepted.push(exception);
    return false;
  };
  const { threshold, scope } = policy;
  const keepsThreshold = atLeast(DEFAULT_POLICY.threshold, threshold) || counts(thresholdException(policy));
  const keepsScope = !scope?.allow.length || counts(scopeException(scope));
  return {
    policy: {
      ...policy,
      threshold: keepsThreshold ? threshold : DEFAULT_POLICY.threshold,
      ignores: policy.ignores.filter((ignore) => counts(ignoreException(ignore))),
      exclude: policy.exclude.filter((pattern) => counts(excludeException(pattern))),
      varies: policy.varies.filter((phrase) => counts(phraseException(phrase))),
    },
    grantedScope: keepsScope ? scope : { ...scope, allow: [] },
    unaccepted,
  };
}
