import { groupBy } from '../../core/collections';
import { messageOf } from '../../core/errors';
import { valueAt } from '../../core/json';
import { gapOf } from '../../core/listing/gap';
import { failedListing, LISTED_KINDS, type Era, type Listing } from '../../core/listing/item';
import { UNREAD, unreadBehind } from '../../core/listing/unread';
import type { Challenge } from '../oauth/challenge';
import { HttpError } from '../wire/http-error';
import { INTERNAL_ERROR, RpcError } from '../wire/rpc';
import { greetingItems, type Greeting } from './greeting';
import type { Requester } from './pages';
import { mayAddTools, readLists } from './read';
import type { ListingSession } from './session';

/** What a server gave in one era. */
export interface EraReading {
  /** Whether it took up the greeting, clearly refused it, or did neither. It `failed` if it speaks the era all the same. */
  readonly outcome: 'spoken' | 'refused' | 'unclear' | 'failed';
  readonly listing: Listing;
  /** The era whose form all its lists had, if there were lists and they agree. */
  readonly form?: Era;
  /** Set if a sign-in may help. */
  readonly challenge?: Challenge;
}

export async function readEra(session: ListingSession, greeting: Greeting | Error): Promise<EraReading> {
  if (greeting instanceof Error) {
    const listing = failedListing(session.explain(gapOf(greeting, 'server')));
    return { outcome: isRefusal(greeting) ? 'refused' : 'unclear', listing, challenge: challengeIn([greeting]) };
  }
  const forms = new Set<Era>();
  const ask: Requester = async (method, params) => {
    const result = await greeting.ask(method, params);
    forms.add(valueAt(result, ['resultType']) === undefined ? 'legacy' : 'modern');
    return result;
  };
  const readings = await readLists(session, { ...greeting, ask });
  const items = [...greetingItems(greeting.result), ...readings.flatMap((reading) => reading.items)];
  const failed = readings.filter(({ failure }) => failure);
  // One crash or timeout fails several lists, and is one gap.
  const gaps = [...groupBy(failed, ({ failure }) => messageOf(failure))].map(([problem, alike]) =>
    session.explain({
      kind: gapOf(alike[0]?.failure, 'server').kind,
      reason: `Could not finish ${alike.map(({ list }) => list.method).join(', ')}. ${problem}`,
    }),
  );
  const unread = [
    ...unreadBehind(items, valueAt(greeting.result, ['capabilities'])),
    ...(mayAddTools(greeting.result, readings) ? [UNREAD.lateTools] : []),
  ];
  const complete = LISTED_KINDS.filter((kind) => !failed.some(({ list }) => list.kind === kind));
  return {
    outcome: 'spoken',
    listing: { items, complete, gaps, unread },
    form: forms.size === 1 ? [...forms][0] : undefined,
    challenge: challengeIn(failed.map(({ failure }) => failure)),
  };
}

function isRefusal(error: Error): boolean {
  if (error instanceof HttpError) return error.status < 500 && !error.isAboutAccess;
  return error instanceof RpcError ? error.code !== INTERNAL_ERROR : false;
}

function challengeIn(failures: readonly unknown[]): Challenge | undefined {
  return failures.map((failure) => (failure instanceof HttpError ? failure.challenge : undefined)).find(Boolean);
}
