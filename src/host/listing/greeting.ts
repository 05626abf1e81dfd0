import { isJsonArray, valueAt, type Json } from '../../core/json';
import { itemOf, type Era, type Item } from '../../core/listing/item';
import { META, RpcError } from '../wire/rpc';
import { initializeParams, STATELESS_REVISION, statelessParams, type ClientInfo } from './client';
import type { Requester } from './pages';
import type { ListingSession } from './session';

export interface Greeting {
  readonly era: Era;
  /** The result of `initialize` or `server/discover`. */
  readonly result: Json;
  /** When it came, by `performance.now()`. */
  readonly time: number;
  /** Asks in the greeting's era. */
  readonly ask: Requester;
}

/** Opens a conversation as a client of that era does. Resolves to the error if the server does not take it up. */
export function greet(session: ListingSession, era: Era, client: ClientInfo): Promise<Greeting | Error> {
  return (era === 'legacy' ? initialize : discover)(session, client).then(
    (greeting) => ({ ...greeting, era, time: performance.now() }),
    (error: Error) => error,
  );
}

async function initialize(session: ListingSession, client: ClientInfo): Promise<Pick<Greeting, 'result' | 'ask'>> {
  const result = await session.request('initialize', initializeParams(client));
  session.notify('notifications/initialized');
  return { result, ask: (method, params) => session.request(method, params) };
}

async function discover(session: ListingSession, client: ClientInfo): Promise<Pick<Greeting, 'result' | 'ask'>> {
  const ask: Requester = (method, params) => session.request(method, { ...params, ...statelessParams(client) });
  const result = await ask('server/discover', {});
  // Some servers give a result for any method, and some know this one but name only older revisions.
  const versions = valueAt(result, ['supportedVersions']);
  const isModern = isJsonArray(versions)
    ? versions.some((version) => typeof version === 'string' && version >= STATELESS_REVISION)
    : valueAt(result, ['capabilities']) !== undefined;
  if (!isModern) throw new RpcError(`It does not speak ${STATELESS_REVISION}`);
  return { result, ask };
}

/** Whether a list comes in the modern form. A client need not send the modern greeting first. */
export function listsInModernForm(session: ListingSession, client: ClientInfo): Promise<boolean> {
  return session.request('tools/list', statelessParams(client)).then(
    (result) => valueAt(result, ['resultType']) !== undefined,
    () => false,
  );
}

/** What a server says of itself when greeted. */
export function greetingItems(result: Json): Item[] {
  const server = valueAt(result, ['serverInfo']) ?? valueAt(result, ['_meta', META.serverInfo]);
  const instructions = valueAt(result, ['instructions']);
  return [
    ...(server ? [itemOf('server', server)] : []),
    ...(instructions ? [itemOf('instructions', instructions)] : []),
  ];
}
