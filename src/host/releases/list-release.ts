import type { ServerState } from '../../core/audit/audit';
import { keepsRelease, offerOf, releasePinsOf } from '../../core/audit/releases';
import { LIMITS } from '../../core/limits';
import type { Listing } from '../../core/listing/item';
import { UNREAD } from '../../core/listing/unread';
import { serverDenial } from '../../core/policy/access';
import type { Policy } from '../../core/policy/policy';
import { withRelease } from '../../core/policy/server-traits';
import { refuseDenied, traitsOfTarget } from '../denial';
import { listServer, type ListOptions } from '../listing/list';
import { reasonFor } from '../listing/reason';
import type { Target } from '../target';
import { chooseRelease } from './choose';
import { PackageLaunch } from './package-launch';

/** Lists a server. One that a launcher fetches is resolved first, and started only at a release that may run. */
export async function listRelease(
  server: ServerState,
  target: Target,
  policy: Policy,
  options: ListOptions,
): Promise<Listing> {
  const launch = PackageLaunch.of(target);
  const pins = releasePinsOf(server);
  if (!launch || (launch.isOfProject && pins.length === 0)) {
    refuseDenied(target, policy);
    return listServer(target, options);
  }
  const patience = { signal: options.signal, timeoutSeconds: options.timeoutSeconds ?? LIMITS.listingSeconds };
  const look = {
    ...patience,
    pins,
    last: offerOf(server),
    wantsUpgrade: server.record !== undefined,
  };
  const { start, offer, gap } = await chooseRelease(launch, look, keepsRelease(server));
  const gaps = gap ? [{ ...gap, reason: reasonFor(target, gap.reason) }] : [];
  const ran = typeof start === 'object' ? start : undefined;
  // The audit says why: it holds the same release against the pins and the policy.
  if (start === 'nothing' || (offer && serverDenial(policy.access, withRelease(traitsOfTarget(target), ran))))
    return { items: [], complete: [], gaps, offer };
  const chosen = ran ? ((gap && (await launch.fromCache(ran, patience))) ?? launch.at(ran)) : target;
  refuseDenied(chosen, policy);
  const listing = await listServer(chosen, options);
  const unread = (ran ?? gap) ? listing.unread : [...(listing.unread ?? []), UNREAD.release];
  return { ...listing, unread, gaps: [...gaps, ...listing.gaps], offer, ran };
}
