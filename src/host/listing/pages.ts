import { isJsonArray, valueAt, type Json, type JsonObject } from '../../core/json';
import { LIMITS, OVER_LIMIT } from '../../core/limits';
import { itemOf, type Item, type LISTS } from '../../core/listing/item';
import { METHOD_NOT_FOUND, RpcError } from '../wire/rpc';

export type List = (typeof LISTS)[number];
export type Requester = (method: string, params: JsonObject) => Promise<Json>;

/** The server went past one of the stated limits. */
export class LimitError extends Error {}

/** Yields each page's items as it arrives, so that a failure loses none of them. A list that is not offered is empty. */
export async function* pagesOf({ kind, method, key }: List, ask: Requester): AsyncGenerator<Item[], void> {
  const cursors = new Set<string>();
  let params: JsonObject = {};
  let count = 0;
  for (;;) {
    let result: Json;
    try {
      result = await ask(method, params);
    } catch (error) {
      if (cursors.size === 0 && error instanceof RpcError && error.code === METHOD_NOT_FOUND) return;
      throw error;
    }
    const definitions = valueAt(result, [key]);
    // Go servers write an empty list as null.
    if (definitions !== null && !isJsonArray(definitions)) throw new Error(`The server's reply has no "${key}" array.`);
    const page = definitions ?? [];
    yield page.slice(0, LIMITS.itemsPerServer - count).map((definition) => itemOf(kind, definition));
    if ((count += page.length) > LIMITS.itemsPerServer)
      throw new LimitError(`The server lists ${OVER_LIMIT.itemsPerServer}.`);

    const cursor = valueAt(result, ['nextCursor']) ?? null;
    if (cursor === null) return;
    const cursorText = JSON.stringify(cursor);
    if (cursors.has(cursorText)) throw new Error('The server repeats a page cursor, so its list never ends.');
    if (cursors.add(cursorText).size >= LIMITS.pages) throw new LimitError(`The server has ${OVER_LIMIT.pages}.`);
    params = { cursor };
  }
}
