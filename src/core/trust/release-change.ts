import { groupBy } from '../collections';
import type { Severity } from '../findings/severity';
import type { JsonObject } from '../json';
import { fingerprintOf, type Item } from '../listing/item';
import { gainEvidence, GAINS, type Gain } from '../listing/gain';
import { describeRelease, releaseIn, type Offer } from '../listing/release';

/** A change of any kind, as far as a release needs it. */
interface Changed {
  readonly item: Item;
  readonly before?: { readonly digest: string };
}

/** Undefined for a release that was not compared with this pin. */
export function gainsOfChange({ item, before }: Changed): readonly Gain[] | undefined {
  return before ? (item as Partial<Offer>).comparisons?.find(({ from }) => from === before.digest)?.gains : [];
}

export function isUpgrade({ item }: Changed): boolean {
  return (item as Partial<Offer>).isUpgrade === true;
}

export function releaseSeverity(change: Changed): Severity {
  if (isUpgrade(change)) return 'info';
  return gainsOfChange(change)?.length === 0 ? 'low' : 'high';
}

/** A release that waits and is no cause for alarm. */
export function isQuietRelease(change: Changed): boolean {
  return change.item.kind === 'release' && releaseSeverity(change) !== 'high';
}

/** The gains as fields, so that every diff shows them. */
export function gainFields(change: Changed): JsonObject {
  const byKind = groupBy(gainsOfChange(change) ?? [], ({ kind }) => GAINS[kind]);
  const fields = [...byKind].flatMap(([words, gains]) =>
    gains.map((gain, at): [string, string] => [`gains ${words}${at > 0 ? ` ${at + 1}` : ''}`, gainEvidence(gain)]),
  );
  return Object.fromEntries(fields);
}

export function releaseMessage(change: Changed & { readonly before?: Item }): string {
  const [earlier, now] = [change.before, change.item].map(releaseIn);
  const gains = gainsOfChange(change);
  const kinds = [...new Set(gains?.map(({ kind }) => GAINS[kind]))].join(', ');
  const outcome = !gains
    ? 'Their code has not been compared'
    : gains.length > 0
      ? `It gains: ${kinds}`
      : 'Nothing in its code stands out';
  const subject = now ? describeRelease(now) : 'A release';
  return earlier
    ? `${subject} ${isUpgrade(change) ? 'is newer than' : 'is offered in the place of'} the pinned ${earlier.version}. ${outcome}`
    : `${subject} is not pinned yet`;
}

/** An offer says nothing about an entry that was edited since. */
export function offerFor(offer: Offer | undefined, launch: Item | undefined): Offer | undefined {
  return !launch || offer?.launch === undefined || offer.launch === fingerprintOf(launch) ? offer : undefined;
}
