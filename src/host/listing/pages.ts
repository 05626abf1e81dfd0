import { isDeepStrictEqual } from 'node:util';
import { isJsonArray, valueAt, type Json, type JsonArray, type JsonObject } from '../../core/json';
import { LIMITS, OVER_LIMIT } from '../../core/limits';
import { GapError } from '../../core/listing/gap';
import { itemOf, type Item, type ListedKind } from '../../core/listing/item';
import { METHOD_NOT_FOUND, RpcError } from '../wire/rpc';

/** A paged list: the kind of its items, its method, and the key of its array in the result. */
export interface List {
  readonly kind: ListedKind;
  readonly method: string;
  readonly key: string;
}
export type Requester = (method: string, params: JsonObject) => Promise<Json>;

/** The server went past one of the stated limits. */
export class LimitError extends GapError {
  constructor(message: string) {
    super('limit', message);
  }
}

/** Notices a list that has come round. Some servers end theirs with an empty cursor, or with one that never advances. */
class PageHistory {
  private readonly pageBefore = new Map<string, JsonArray>();
  private first: JsonArray | undefined;

  /** Whether this page, which `cursor` led to, was read before and leads nowhere new. */
  repeats(cursor: Json | undefined, page: JsonArray, nextCursor: Json): boolean {
    const next = JSON.stringify(nextCursor);
    if (isDeepStrictEqual(page, this.pageBefore.get(next))) return true;
    if (cursor === '' && nextCursor === null && isDeepStrictEqual(page, this.first)) return true;
    this.first ??= page;
    this.pageBefore.set(next, page);
    return false;
  }
}

/** Yields each page's items as it arrives, so that a failure loses none of them. A list that is not offered is empty. */
export async function* pagesOf({ kind, method, key }: List, ask: Requester): AsyncGenerator<Item[], void> {
  const history = new PageHistory();
  let cursor: Json | undefined;
  let count = 0;
  for (let pages = 0; cursor !== null; pages++) {
    if (pages === LIMITS.pages) throw new LimitError(`The server has ${OVER_LIMIT.pages}.`);
    let result: Json;
    try {
      result = await ask(method, cursor === undefined ? {} : { cursor });
    } catch (error) {
      // A server that refuses its own empty cursor meant it as the end.
      if (error instanceof RpcError && (cursor === '' || (pages === 0 && error.code === METHOD_NOT_FOUND))) return;
      throw error;
    }
    const definitions = valueAt(result, [key]);
    // Go servers write an empty list as null.
    if (definitions !== null && !isJsonArray(definitions)) throw new Error(`The server's reply has no "${key}" array.`);
    const page = definitions ?? [];
    const nextCursor = valueAt(result, ['nextCursor']) ?? null;
    if (history.repeats(cursor, page, nextCursor)) return;
    yield page.slice(0, LIMITS.itemsPerServer - count).map((definition) => itemOf(kind, definition));
    if ((count += page.length) > LIMITS.itemsPerServer)
      throw new LimitError(`The server lists ${OVER_LIMIT.itemsPerServer}.`);
    cursor = nextCursor;
  }
}
