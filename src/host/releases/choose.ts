import { gapOf, type ListingGap } from '../../core/listing/gap';
import { isReleaseOf } from '../../core/config/launcher';
import { releaseIn, type Offer, type Release } from '../../core/listing/release';
import type { Pin } from '../../core/trust/baseline';
import { gainsOfChange } from '../../core/trust/release-change';
import { lookUpRelease, type Look } from './look';
import type { PackageLaunch } from './package-launch';
import { NoRelease } from './registry';

/** What to start: a release, the launch as it is written, or nothing until a person has approved. */
export type Start = Release | 'as-written' | 'nothing';

export interface Choice {
  readonly start: Start;
  readonly offer?: Offer;
  readonly gap?: ListingGap;
}

/** With `keepsPin`, as behind a guard, nothing but the pinned release starts. */
export function startFor(
  launch: PackageLaunch,
  pin: Pin | undefined,
  offer: Offer | undefined,
  keepsPin: boolean,
): Start {
  const [pinned, offered] = [pin, offer].map(releaseIn);
  if (!pinned) return offered ?? 'as-written';
  const gains = offer && offer.digest !== pin?.digest ? gainsOfChange({ item: offer, before: pin }) : [];
  if (offered && !keepsPin && !offer?.isUpgrade) return gains?.length === 0 ? offered : 'nothing';
  const isReplaced = gains?.some(({ kind }) => kind === 'bytes') ?? offered?.version === pinned.version;
  return isReleaseOf(launch.launched, pinned) && !isReplaced ? pinned : 'nothing';
}

/** Looks the release up, and decides what starts. Where the registry fails, that is the pinned release. */
export async function chooseRelease(launch: PackageLaunch, look: Look, keepsPin: boolean): Promise<Choice> {
  const [pin] = look.pins;
  try {
    const offer = await lookUpRelease(launch, look);
    return { offer, start: startFor(launch, pin, offer, keepsPin) };
  } catch (error) {
    if (error instanceof NoRelease && !pin) return { start: 'as-written' };
    const { kind, reason } = gapOf(error, 'registry');
    const gap = { kind, reason: kind === 'cancelled' ? reason : `Its release could not be checked. ${reason}` };
    return { gap, start: startFor(launch, pin, pin && look.last, true) };
  }
}
