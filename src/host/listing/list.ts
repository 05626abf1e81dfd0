import { groupBy } from '../../core/collections';
import { messageOf } from '../../core/errors';
import { LIMITS, OVER_LIMIT } from '../../core/limits';
import { GapError, gapOf, type ListingGap } from '../../core/listing/gap';
import { failedListing, type Listing } from '../../core/listing/item';
import type { RemoteTarget, Target } from '../target';
import { HttpError } from '../wire/http';
import { DEFAULT_CLIENT, type ClientInfo } from './client';
import { greet, greetingItems } from './greeting';
import { signIn, withStoredToken, type OAuth } from './oauth';
import { readLists, type ListReading } from './read';
import { reasonFor } from './reason';
import { Session } from './session';

export interface ListOptions {
  readonly signal?: AbortSignal;
  readonly timeoutSeconds?: number;
  /** The editor passes its own name and version. */
  readonly client?: ClientInfo;
  /** Absolute folders, given to a server that asks for its roots. */
  readonly roots?: readonly string[];
  /** Lets a remote server that has no Authorization header ask for a sign-in, which the timeout does not count. */
  readonly oauth?: OAuth;
}

const CANCELLED = new GapError('cancelled', 'The scan was cancelled.');
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Starts or contacts a server, reads all that it offers and leaves. It calls no tool, and never throws. */
export async function listServer(target: Target, options: ListOptions = {}): Promise<Listing> {
  try {
    const { oauth } = options;
    const maySignIn =
      oauth &&
      target.transport !== 'stdio' &&
      !Object.keys(target.headers).some((name) => /^authorization$/i.test(name));
    return await (maySignIn ? listSignedIn(target, oauth, options) : listOnce(target, options));
  } catch (error) {
    return failedListing({ kind: 'server', reason: reasonFor(target, messageOf(error)) });
  }
}

async function listSignedIn(target: RemoteTarget, oauth: OAuth, options: ListOptions): Promise<Listing> {
  let challenge: Response | undefined;
  const listing = await listOnce(await withStoredToken(target, oauth), options, (failure) => {
    if (failure instanceof HttpError && failure.status === 401) challenge = failure.response;
  });
  if (!challenge) return listing;
  try {
    await signIn(target, challenge, oauth, options.signal);
  } catch (error) {
    const problem = `The server answered HTTP 401, and the sign-in failed. ${messageOf(error)} If it takes a token, put that in "headers".`;
    return { ...listing, gaps: [{ kind: 'sign-in', reason: reasonFor(target, problem) }] };
  }
  return listOnce(await withStoredToken(target, oauth), options);
}

async function listOnce(
  target: Target,
  options: ListOptions,
  onFailure?: (failure: unknown) => void,
): Promise<Listing> {
  const { signal, timeoutSeconds = LIMITS.listingSeconds, client = DEFAULT_CLIENT, roots = [] } = options;
  if (signal?.aborted) return failedListing(gapOf(CANCELLED, 'cancelled'));
  const session = new Session(target, roots);
  const cancel = (): void => session.end(CANCELLED);
  const timeOut = (): void =>
    session.end(new GapError('timeout', `The server did not answer within the time limit of ${timeoutSeconds} s.`));
  const timer = setTimeout(timeOut, Math.min(timeoutSeconds * 1000, LONGEST_TIMER_MS));
  signal?.addEventListener('abort', cancel);
  const explain = ({ kind, reason }: ListingGap): ListingGap => ({
    kind,
    reason: reasonFor(target, reason, session.lastWords),
  });
  try {
    const greeting = await greet(session, client);
    const readings = await readLists(session, greeting);
    for (const { failure } of readings) onFailure?.(failure);
    const { items, complete, gaps } = listingOf(readings);
    return {
      items: [...greetingItems(greeting.result), ...items],
      complete: [...complete, 'instructions', 'server'],
      gaps: gaps.map(explain),
    };
  } catch (error) {
    onFailure?.(error);
    return failedListing(explain(gapOf(error, 'server')));
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
    cancel();
  }
}

function listingOf(readings: readonly ListReading[]): Listing {
  const items = readings.flatMap((reading) => reading.items);
  if (items.length > LIMITS.itemsPerServer) {
    return {
      items: items.slice(0, LIMITS.itemsPerServer),
      complete: [],
      gaps: [{ kind: 'limit', reason: `The server lists ${OVER_LIMIT.itemsPerServer}.` }],
    };
  }
  // One crash or timeout fails several lists, and is one gap.
  const failed = groupBy(
    readings.filter(({ failure }) => failure),
    ({ failure }) => messageOf(failure),
  );
  return {
    items,
    complete: readings.filter((reading) => !reading.failure).map((reading) => reading.list.kind),
    gaps: [...failed].map(([problem, alike]) => ({
      kind: gapOf(alike[0]?.failure, 'server').kind,
      reason: `Could not finish ${alike.map(({ list }) => list.method).join(', ')}. ${problem}`,
    })),
  };
}
