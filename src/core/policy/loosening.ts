import { atLeast } from '../findings/severity';
import type { Scope } from '../scope/scope';
import type { Ignore } from './ignore';
import { DEFAULT_POLICY, type Policy, type VaryingPhrase } from './policy';

/** A part of a policy that lets through what Toolvet would otherwise report or refuse. */
export interface Loosening {
  /** All that it says: accepting it covers nothing else. */
  readonly terms: string;
  /** For the person who decides. Hostile. */
  readonly description: string;
}

export function ignoreLoosening(ignore: Ignore): Loosening {
  const { rule, server, source, item, pointer, digest, reason, expires } = ignore;
  return {
    terms: JSON.stringify(['ignore', rule, server, source, item, pointer, digest, expires]),
    description: `Ignore ${rule} on "${item}" of server "${server}"${expires ? ` until ${expires}` : ''}: ${reason}`,
  };
}

function phraseLoosening({ server, text }: VaryingPhrase): Loosening {
  return {
    terms: JSON.stringify(['varies', server, text]),
    description: `Let server "${server}" vary one word in "${text}"`,
  };
}

function thresholdLoosening({ threshold }: Policy): Loosening {
  return { terms: `threshold ${threshold}`, description: `Let high findings pass, and stop only ${threshold} ones` };
}

function scopeLoosening({ allow }: Scope): Loosening {
  const targets = allow.map((rule) => rule.value);
  return {
    terms: JSON.stringify(['scope', targets]),
    description: `Tell agents that they may probe ${targets.join(', ')}`,
  };
}

export interface AcceptedPolicy {
  /** Its scope is whole, because enforcing any scope is stricter than enforcing none. */
  readonly policy: Policy;
  /** The scope that agents are told of: with no scope they get loopback only, so its allow rules need acceptance. */
  readonly grantedScope?: Scope;
  /** What does not count yet. */
  readonly unaccepted: readonly Loosening[];
}

/** A cloned repository may tighten the defaults at once, but loosens them only where this user has agreed. */
export function acceptedPart(policy: Policy, isAccepted: (loosening: Loosening) => boolean): AcceptedPolicy {
  const unaccepted: Loosening[] = [];
  const counts = (loosening: Loosening): boolean => isAccepted(loosening) || unaccepted.push(loosening) === 0;
  const { threshold, scope } = policy;
  const keepsThreshold = atLeast(DEFAULT_POLICY.threshold, threshold) || counts(thresholdLoosening(policy));
  const keepsScope = !scope?.allow.length || counts(scopeLoosening(scope));
  return {
    policy: {
      ...policy,
      threshold: keepsThreshold ? threshold : DEFAULT_POLICY.threshold,
      ignores: policy.ignores.filter((ignore) => counts(ignoreLoosening(ignore))),
      varies: policy.varies.filter((phrase) => counts(phraseLoosening(phrase))),
    },
    grantedScope: keepsScope ? scope : { ...scope, allow: [] },
    unaccepted,
  };
}
