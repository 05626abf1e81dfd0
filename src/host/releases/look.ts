import { compare as comparePython } from '@renovatebot/pep440';
import compareNpm from 'semver/functions/compare';
import { messageOf } from '../../core/errors';
import { GapError } from '../../core/listing/gap';
import { clip } from '../../core/phrases';
import { redactSecrets } from '../../core/redact/redact';
import { gainsOf } from '../../core/releases/gains';
import type { Gain } from '../../core/listing/gain';
import { isReleaseOf } from '../../core/config/launcher';
import {
  describeRelease,
  isSameRelease,
  releaseIn,
  releaseItem,
  type Comparison,
  type Offer,
  type Release,
} from '../../core/listing/release';
import type { Pin } from '../../core/trust/baseline';
import { withoutEstablished } from './established';
import type { PackageLaunch, Patience } from './package-launch';
import type { Resolve, Resolved } from './registry';

export interface Look extends Patience {
  /** What to compare with. The first is the one that is trusted. */
  readonly pins: readonly Pin[];
  /** What the last look found, so that nothing is compared twice. */
  readonly last?: Offer;
  /** Where the launch names the pinned version exactly, look for a newer one too. */
  readonly wantsUpgrade?: boolean;
}

async function gainsOver(pinned: Release, found: Resolved, resolve: Resolve): Promise<Gain[]> {
  const { release } = found;
  const otherBytes: Gain = { kind: 'bytes', what: `${describeRelease(pinned)} is no longer what was pinned` };
  if (!isReleaseOf(release, pinned)) return [{ kind: 'package', what: `${release.name}, after ${pinned.name}` }];
  if (release.version === pinned.version) return [otherBytes];
  try {
    const earlier = await resolve(pinned.version);
    if (!isSameRelease(earlier.release, pinned)) return [otherBytes];
    const contents = await found.contents();
    const gains = gainsOf(await earlier.contents(), contents);
    return found.view ? await withoutEstablished(gains, contents, found.view) : gains;
  } catch (error) {
    if (error instanceof GapError && (error.kind === 'cancelled' || error.kind === 'timeout')) throw error;
    return [{ kind: 'unavailable', what: clip(redactSecrets(messageOf(error)), 300) }];
  }
}

function isNewer(a: Release, b: Release): boolean {
  return (a.ecosystem === 'npm' ? compareNpm : comparePython)(a.version, b.version) > 0;
}

/** Asks the registry what the launch resolves to, and compares that with each pin that differs. It runs none of it. */
export function lookUpRelease(launch: PackageLaunch, { pins, last, wantsUpgrade, ...patience }: Look): Promise<Offer> {
  return launch.withRegistry(patience, async (resolve) => {
    const named = await resolve(launch.launched.version);
    const staysPut = wantsUpgrade && launch.launched.pinned && isSameRelease(named.release, releaseIn(pins[0]));
    const latest = staysPut ? await resolve(undefined).catch(() => undefined) : undefined;
    const found = latest && isNewer(latest.release, named.release) ? latest : named;
    const item = releaseItem(found.release);
    const known = last?.digest === item.digest ? last.comparisons : [];
    const comparisons = new Map<string, Comparison>();
    for (const pin of pins) {
      const [pinned, from] = [releaseIn(pin), pin.digest];
      if (!pinned || from === item.digest || comparisons.has(from)) continue;
      const done = known.find((each) => each.from === from && each.gains.every(({ kind }) => kind !== 'unavailable'));
      comparisons.set(from, done ?? { from, gains: await gainsOver(pinned, found, resolve) });
    }
    return { ...item, comparisons: [...comparisons.values()], ...(found !== named && { isUpgrade: true }) };
  });
}
