import { valueAt, type Json } from '../../core/json';
import { itemOf, type Item } from '../../core/listing/item';
import { HttpError } from '../wire/http';
import { META, RpcError } from '../wire/rpc';
import { initializeParams, statelessParams, type ClientInfo } from './client';
import type { Requester } from './pages';
import type { Session } from './session';

export interface Greeting {
  /** The result of `initialize` or `server/discover`. */
  readonly result: Json;
  /** Asks in the revision that the server speaks. */
  readonly ask: Requester;
}

/** Opens with `initialize`, as VS Code does. A server that refuses it may speak only 2026-07-28. */
export async function greet(session: Session, client: ClientInfo): Promise<Greeting> {
  try {
    const result = await session.request('initialize', initializeParams(client));
    session.notify('notifications/initialized');
    return { result, ask: (method, params) => session.request(method, params) };
  } catch (refusal) {
    if (!(refusal instanceof RpcError || (refusal instanceof HttpError && refusal.status === 400))) throw refusal;
    const ask: Requester = (method, params) => session.request(method, { ...params, ...statelessParams(client) });
    const result = await ask('server/discover', {}).catch(() => {
      throw refusal;
    });
    return { result, ask };
  }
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
