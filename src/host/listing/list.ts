import { messageOf } from '../../core/errors';
import { LIMITS, OVER_LIMIT } from '../../core/limits';
import { mergeEras } from '../../core/listing/eras';
import { gapOf, type ListingGap } from '../../core/listing/gap';
import { ERAS, failedListing, LISTED_KINDS, type Item, type Listing } from '../../core/listing/item';
import { UNREAD } from '../../core/listing/unread';
import { signIn, type OpenBrowser } from '../oauth/sign-in';
import type { Target } from '../target';
import { urlOf } from '../wire/http';
import { EraReader, type EraReadings } from './both-eras';
import { DEFAULT_CLIENT, type ClientInfo } from './client';
import { reasonFor } from './reason';
import { CANCELLED } from './session';

export interface ListOptions {
  readonly signal?: AbortSignal;
  /** For each start or connection. */
  readonly timeoutSeconds?: number;
  /** The editor passes its own name and version. */
  readonly client?: ClientInfo;
  /** Absolute folders, given to a server that asks for its roots. */
  readonly roots?: readonly string[];
  /** Lets a remote server ask for a sign-in, which the timeout does not count. A stored one is used without this. */
  readonly openBrowser?: OpenBrowser;
}

/** Starts or contacts a server, reads all that it offers and leaves. It calls no tool, and never throws. */
export async function listServer(target: Target, options: ListOptions = {}): Promise<Listing> {
  const { signal, timeoutSeconds = LIMITS.listingSeconds, client = DEFAULT_CLIENT, roots = [], openBrowser } = options;
  const read = (): Promise<EraReadings> => new EraReader(target, { signal, timeoutSeconds, client, roots }).read();
  const explained = ({ kind, reason }: ListingGap): ListingGap => ({ kind, reason: reasonFor(target, reason) });
  try {
    const readings = await read();
    const listing = listingOf(readings);
    const challenge = listing.gaps.length > 0 && (readings.legacy.challenge ?? readings.modern.challenge);
    if (!challenge || !openBrowser || target.transport === 'stdio') return listing;
    try {
      await signIn(urlOf(target), challenge, { openBrowser, clientId: target.clientId, signal });
    } catch (error) {
      const reason = `The server needs a sign-in, which failed. ${messageOf(error)} If it takes a token, put that in "headers".`;
      return {
        ...listing,
        gaps: [
          explained(signal?.aborted ? gapOf(CANCELLED, 'cancelled') : { kind: gapOf(error, 'sign-in').kind, reason }),
        ],
      };
    }
    return listingOf(await read());
  } catch (error) {
    // Only an entry that can be neither started nor contacted throws.
    return failedListing(explained(gapOf(error, 'entry')));
  }
}

function listingOf(readings: EraReadings): Listing {
  const { legacy, modern } = readings;
  const spoken = [legacy, modern].filter(({ outcome }) => outcome === 'spoken').map(({ listing }) => listing);
  if (spoken.length === 0) return (legacy.outcome === 'refused' && modern.challenge ? modern : legacy).listing;
  // A modern client turns to the handshake when its greeting fails. The editor has nothing to turn to.
  const isCutShort = modern.listing.gaps.some(({ kind }) => kind === 'cancelled' || kind === 'limit');
  const counted = [
    ...spoken,
    ...(legacy.outcome === 'unclear' ? [legacy.listing] : []),
    ...(modern.outcome === 'failed' || (modern.outcome === 'unclear' && isCutShort) ? [modern.listing] : []),
  ];
  const items = spoken.length === 2 ? mergeEras(legacy.listing.items, modern.listing.items) : (spoken[0]?.items ?? []);
  const unread = [
    ...spoken.flatMap((each) => each.unread ?? []),
    ...(modern.outcome === 'unclear' ? [UNREAD.modernEra] : []),
  ];
  return withinLimit({
    items,
    complete: LISTED_KINDS.filter((kind) => counted.every(({ complete }) => complete.includes(kind))),
    gaps: [...new Map(counted.flatMap(({ gaps }) => gaps).map((gap) => [gap.reason, gap])).values()],
    eras: ERAS.filter((era) => readings[era].outcome === 'refused' || readings[era].listing.gaps.length === 0),
    unread: [...new Set(unread)],
  });
}

function withinLimit(listing: Listing): Listing {
  const isListed = ({ kind }: Item): boolean => kind !== 'server' && kind !== 'instructions';
  if (listing.items.filter(isListed).length <= LIMITS.itemsPerServer) return listing;
  const gap = { kind: 'limit', reason: `The server lists ${OVER_LIMIT.itemsPerServer}.` } as const;
  return { ...failedListing(gap), items: listing.items.slice(0, LIMITS.itemsPerServer) };
}
