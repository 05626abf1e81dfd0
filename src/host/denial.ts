import { UserError } from '../core/errors';
import { serverDenial } from '../core/policy/access';
import type { Policy } from '../core/policy/policy';
import { traitsOfLaunch, type ServerTraits } from '../core/policy/server-traits';
import { checkTarget } from '../core/scope/check';
import { PolicyRefusal } from './policy-files';
import type { Target } from './target';

/** Throws for a server that a policy does not let run, now that its variables have their values. */
export function refuseDenied(
  target: Target,
  { access, scope }: Pick<Policy, 'access' | 'scope'>,
  traitsOf = traitsOfLaunch,
): void {
  const denial = access.length > 0 && serverDenial(access, traitsOfTarget(target, traitsOf));
  if (denial) throw new PolicyRefusal(`It was not started. ${denial}`);
  if (target.transport === 'stdio' || !URL.canParse(target.url)) return;
  // The address as `fetch` will read it, since the scope refuses to guess at an ambiguous one.
  if (checkTarget(scope, new URL(target.url).href).denied)
    throw new UserError('It was not contacted: a deny rule of the scope matches its address.');
}

/** Its environment is the user's whole one, whose registries are the user's own choice. */
export function traitsOfTarget(target: Target, traitsOf = traitsOfLaunch): ServerTraits {
  return traitsOf(target.transport === 'stdio' ? { ...target, env: {} } : target);
}
