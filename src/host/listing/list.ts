import { messageOf } from '../../core/errors';
import { LIMITS, OVER_LIMIT } from '../../core/limits';
import { failedListing, type Listing } from '../../core/listing/item';
import { DEFAULT_CLIENT, type ClientInfo } from './client';
import { greet, greetingItems } from './greeting';
import { readLists, type ListReading } from './read';
import { reasonFor } from './reason';
import { Session } from './session';
import type { Target } from './target';

export interface ListOptions {
  readonly signal?: AbortSignal;
  readonly timeoutSeconds?: number;
  /** The editor passes its own name and version. */
  readonly client?: ClientInfo;
  /** Absolute folders, given to a server that asks for its roots. */
  readonly roots?: readonly string[];
}

const CANCELLED = 'The scan was cancelled.';
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Starts or contacts a server, reads all that it offers and leaves. It calls no tool, and never throws. */
export async function listServer(target: Target, options: ListOptions = {}): Promise<Listing> {
  try {
    return await listOnce(target, options);
  } catch (error) {
    return failedListing(reasonFor(target, messageOf(error)));
  }
}

async function listOnce(target: Target, options: ListOptions): Promise<Listing> {
  const { signal, timeoutSeconds = LIMITS.listingSeconds, client = DEFAULT_CLIENT, roots = [] } = options;
  if (signal?.aborted) return failedListing(CANCELLED);
  const session = new Session(target, roots);
  const cancel = (): void => session.end(new Error(CANCELLED));
  const timeOut = (): void => session.end(new Error(`The server did not answer within the time limit of ${timeoutSeconds} s.`));
  const timer = setTimeout(timeOut, Math.min(timeoutSeconds * 1000, LONGEST_TIMER_MS));
  signal?.addEventListener('abort', cancel);
  const explain = (problem: string): string => reasonFor(target, problem, session.lastWords);
  try {
    const greeting = await greet(session, client);
    const { items, complete, gaps } = listingOf(await readLists(session, greeting));
    return { items: [...greetingItems(greeting.result), ...items], complete: [...complete, 'instructions', 'server'], gaps: gaps.map(explain) };
  } catch (error) {
    return failedListing(explain(messageOf(error)));
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
    cancel();
  }
}

function listingOf(readings: readonly ListReading[]): Listing {
  const items = readings.flatMap((reading) => reading.items);
  if (items.length > LIMITS.itemsPerServer) {
    return { items: items.slice(0, LIMITS.itemsPerServer), complete: [], gaps: [`The server lists ${OVER_LIMIT.itemsPerServer}.`] };
  }
  // One crash or timeout fails several lists, and is one gap.
  const failedMethods = new Map<string, string[]>();
  for (const { list, failure } of readings) {
    if (failure) failedMethods.set(messageOf(failure), [...(failedMethods.get(messageOf(failure)) ?? []), list.method]);
  }
  return {
    items,
    complete: readings.filter((reading) => !reading.failure).map((reading) => reading.list.kind),
    gaps: [...failedMethods].map(([problem, methods]) => `Could not finish ${methods.join(', ')}. ${problem}`),
  };
}
