import { releaseIn, type Offer, type Release } from '../listing/release';
import { releasePinOf, type Pin } from '../trust/baseline';
import { offerFor } from '../trust/release-change';
import { contextOf, type ServerState } from './audit';

/** The pins that a new release is compared with. The first is the one that decides whether it starts. */
export function releasePinsOf(state: ServerState): Pin[] {
  const [own, team] = [state.record?.baseline, contextOf(state).locked].map(releasePinOf);
  return (state.team?.isLockOnly ? [team, own] : [own, team, releasePinOf(state.twin)]).filter(
    (pin) => pin !== undefined,
  );
}

/** The release that this user trusts the server at, or else the team. */
export function pinnedReleaseOf(state: ServerState): Release | undefined {
  return releaseIn(releasePinsOf(state)[0]);
}

export function offerOf(state: ServerState): Offer | undefined {
  return offerFor(state.record ? state.record.offer : state.listing?.offer, contextOf(state).launch);
}

/** Its guard starts the pinned release, whatever the registry offers. */
export function keepsRelease({ entry, record }: ServerState): boolean {
  const guard = entry ? entry.guard?.genuine && entry.guard : record?.guard;
  return guard ? !guard.observe : false;
}

/** The release that the server's client would start now, as far as that is known. */
export function releaseOf(state: ServerState): Release | undefined {
  const offer = offerOf(state);
  return keepsRelease(state) || offer?.isUpgrade ? (pinnedReleaseOf(state) ?? releaseIn(offer)) : releaseIn(offer);
}
