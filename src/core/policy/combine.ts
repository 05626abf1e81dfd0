import { canonical } from '../digest';
import { atLeast } from '../findings/severity';
import type { Json } from '../json';
import type { Scope } from '../scope/scope';
import { DEFAULT_POLICY, type Policy, type PolicyFile } from './policy';

/** The first of these that lets no other policy make exceptions. */
function closing(policies: readonly PolicyFile[]): PolicyFile | undefined {
  return policies.find(({ repositoryExceptions }) => !repositoryExceptions);
}

/** What is left of a policy that stands under the `outer` ones. An excluded config could hide a denied server. */
export function tighteningPart(inner: PolicyFile, outer: readonly PolicyFile[]): PolicyFile {
  if (outer.length === 0) return inner;
  return { ...inner, exclude: [], ...(closing(outer) && { ignores: [], varies: [] }) };
}

/** Says which of a repository's exceptions do not count, if any. */
export function overruledNote(repository: PolicyFile, organisation: readonly PolicyFile[]): string | undefined {
  const keysOf = ({ ignores, varies, exclude }: Policy): string[] =>
    [...ignores, ...varies, ...exclude].map((exception) => canonical(exception as Json));
  const counting = new Set(keysOf(combined(organisation, repository)));
  const count = keysOf(repository).filter((key) => !counting.has(key)).length;
  const source = (closing(organisation) ?? organisation[0])?.source;
  return count > 0
    ? `Under the policy ${source}, ${count} of its exceptions ${count > 1 ? 'do' : 'does'} not count.`
    : undefined;
}

/** The organisation's policy that lets no repository ignore a finding. */
export function forbidsExceptions(organisation: readonly PolicyFile[]): string | undefined {
  return closing(organisation)?.source;
}

/** A target must be inside `scope` and inside that of each policy. */
export function scopeUnder(policies: readonly Policy[], scope?: Scope): Scope | undefined {
  return [...policies.map((policy) => policy.scope), scope].reduce((within, inner) =>
    inner ? { ...inner, within } : within,
  );
}

/** All of them apply together, so none can loosen another. */
export function combined(organisation: readonly PolicyFile[], repository: PolicyFile): Policy {
  const files = [...organisation, repository];
  const all = files.map((policy) =>
    tighteningPart(
      policy,
      organisation.filter((other) => other !== policy),
    ),
  );
  const thresholds = (repository.statesThreshold ? files : organisation).map(({ threshold }) => threshold);
  return {
    threshold: thresholds.find((one) => thresholds.every((other) => atLeast(other, one))) ?? DEFAULT_POLICY.threshold,
    ignores: all.flatMap(({ ignores }) => ignores),
    exclude: all.flatMap(({ exclude }) => exclude),
    pinResources: all.flatMap(({ pinResources }) => pinResources),
    varies: all.flatMap(({ varies }) => varies),
    access: all.flatMap(({ access }) => access),
    scope: scopeUnder(organisation, repository.scope),
  };
}
