import type { Item } from '../listing/item';
import type { Mask } from '../listing/mask';
import type { Pin, TrustContext } from './baseline';
import { compare, PinIndex, type Change } from './compare';
import { sinceOf, type PastChange, type TrustRecord } from './record';
import { offerFor } from './release-change';

export type ServerTrust = Pick<TrustRecord, 'baseline' | 'listed' | 'held' | 'history' | 'offer'>;

/** The tools that VS Code holds and the latest listing does not account for. A trusted one is given as its pin. */
function heldApart({ baseline, listed, held }: ServerTrust, mask: Mask): Item[] {
  if (held.length === 0) return [];
  const [listing, pins] = [new PinIndex(listed?.items ?? [], mask), new PinIndex(baseline.pins, mask)];
  return held.flatMap((tool): Item | [] => {
    if (listing.covering(tool)) return [];
    const pin = pins.covering(tool);
    if (!pin || pin.viewOnly || pin.match || pin.refused) return tool;
    return listed?.complete.includes('tool') || listing.namesakesOf(tool).length > 0 ? [] : pin;
  });
}

/** VS Code keeps a server's tools until it restarts, so it can hold a text that an approval has replaced since. */
function isBehind(item: Item, replaced: PinIndex<Pin & Pick<PastChange, 'time'>>): boolean {
  const approval = item.viewOnly && replaced.covering(item);
  return approval ? sinceOf(item) <= approval.time : false;
}

/** All that the server is known to offer now: its latest listing, and what else VS Code holds of it. */
export function offered(trust: ServerTrust, mask: Mask): Item[] {
  return [...(trust.listed?.items ?? []), ...heldApart(trust, mask)];
}

/** The changes that wait for a person. Every surface gets them from here. */
export function pending(trust: ServerTrust, context: TrustContext): Change[] {
  const { baseline, listed, history } = trust;
  const approvals = history.filter(({ outcome }) => outcome === 'approved').reverse();
  const replaced = new PinIndex(
    approvals.flatMap(({ before, time }) => (before ? { ...before, time } : [])),
    context.mask,
  );
  const items = offered(trust, context.mask).filter((item) => !isBehind(item, replaced));
  const offer = offerFor(trust.offer, context.launch) ?? [];
  return compare(baseline, { items: items.concat(offer), complete: listed?.complete ?? [] }, context);
}
