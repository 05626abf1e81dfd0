import { isJsonArray, isJsonObject, valueAt, type Json, type JsonObject } from '../../core/json';
import { LIMITS, OVER_LIMIT } from '../../core/limits';
import { itemOf, LISTS, type Era, type Item } from '../../core/listing/item';
import type { List } from '../../host/listing/pages';
import { declaredLists, SKILLS } from '../../host/listing/read';
import {
  errorReply,
  INTERNAL_ERROR,
  META,
  METHOD_NOT_FOUND,
  statelessRevisionOf,
  type RequestId,
} from '../../host/wire/rpc';
import { withoutLookalikes } from '../unambiguous';
import type { Gate, PagePlace } from './gate';

// Each function returns the very object that it was given unless something in it is withheld.

const NAMELESS_SERVER = { name: 'withheld-by-toolvet', version: '0' };
const LISTS_BY_METHOD = new Map<Json | undefined, List>([...LISTS, SKILLS].map((list) => [list.method, list]));

export function listAskedBy(request: JsonObject): List | undefined {
  return LISTS_BY_METHOD.get(request.method);
}

export function isGreeting({ method }: JsonObject): boolean {
  return method === 'initialize' || method === 'server/discover';
}

export function eraOf(request: JsonObject): Era {
  return statelessRevisionOf(request) === undefined && request.method !== 'server/discover' ? 'legacy' : 'modern';
}

export function wholeList(era: Era): PagePlace {
  return { era, isFirst: true, isLast: true };
}

export function isFirstPage(request: JsonObject): boolean {
  return (valueAt(request, ['params', 'cursor']) ?? null) === null;
}

export function isLastPage(reply: JsonObject): boolean {
  return (valueAt(reply, ['result', 'nextCursor']) ?? null) === null;
}

/** The reply to `request`, less the definitions that do not pass. */
export function screenReply(gate: Gate, request: JsonObject, reply: JsonObject): JsonObject {
  const list = listAskedBy(request);
  const { result } = reply;
  const era = eraOf(request);
  // Skills are only some of the resources.
  const opensList = list && list !== SKILLS && isFirstPage(request);
  const failure = (problem: string): JsonObject =>
    errorReply(reply.id as RequestId, INTERNAL_ERROR, `Toolvet withheld the reply: ${problem}.`);
  if (opensList && valueAt(reply, ['error', 'code']) === METHOD_NOT_FOUND) gate.see(list.kind, [], wholeList(era));
  if (request.method === 'server/discover' && valueAt(reply, ['error', 'code']) === METHOD_NOT_FOUND)
    gate.observer.noteRefused('modern');
  if (!isJsonObject(result))
    return result && (list ?? isGreeting(request)) ? failure('its result is not an object') : reply;

  let screened = screenSignature(gate, result, era);
  if (isGreeting(request)) screened = screenGreeting(gate, screened, era);
  if (list) {
    const definitions = result[list.key] ?? [];
    if (!isJsonArray(definitions)) return failure(`its "${list.key}" is not an array`);
    if (definitions.length > LIMITS.itemsPerServer) return failure(`it has ${OVER_LIMIT.itemsPerServer}`);
    const items = definitions.map((definition) => itemOf(list.kind, definition));
    gate.see(list.kind, items, {
      era,
      isFirst: opensList === true,
      isLast: list !== SKILLS && result[list.key] !== undefined && isLastPage(reply),
    });
    screened = screenPage(gate, list, items, screened);
  }
  if (screened === result) return reply;
  // A client that kept this result would miss the approval.
  return { ...reply, result: result.ttlMs === undefined ? screened : { ...screened, ttlMs: 0, cacheScope: 'private' } };
}

function screenPage(gate: Gate, { key }: List, items: readonly Item[], result: JsonObject): JsonObject {
  const page = withoutLookalikes(result, [key]);
  const passed = items.filter((item) => !gate.obstacleTo(item));
  return passed.length === items.length ? page : { ...page, [key]: passed.map((item) => item.definition) };
}

function screenGreeting(gate: Gate, result: JsonObject, era: Era): JsonObject {
  const declared = declaredLists(result);
  gate.closeUndeclared(
    LISTS.filter((list) => !declared.includes(list)).map(({ kind }) => kind),
    era,
  );
  let greeting = withoutLookalikes(result, ['instructions', 'serverInfo']);
  const { instructions, serverInfo } = greeting;
  if (!instructions) gate.see('instructions', [], wholeList(era));
  else if (!passes(gate, 'instructions', instructions, era))
    greeting = Object.fromEntries(Object.entries(greeting).filter(([key]) => key !== 'instructions'));
  return serverInfo && !passes(gate, 'server', serverInfo, era)
    ? { ...greeting, serverInfo: NAMELESS_SERVER }
    : greeting;
}

/** From 2026-07-28 on, a server describes itself in every result. */
function screenSignature(gate: Gate, result: JsonObject, era: Era): JsonObject {
  const { _meta } = result;
  const serverInfo = isJsonObject(_meta) && _meta[META.serverInfo];
  return serverInfo && !passes(gate, 'server', serverInfo, era)
    ? { ...result, _meta: { ..._meta, [META.serverInfo]: NAMELESS_SERVER } }
    : result;
}

function passes(gate: Gate, kind: 'instructions' | 'server', definition: Json, era: Era): boolean {
  const item = itemOf(kind, definition);
  gate.see(kind, [item], wholeList(era));
  return !gate.obstacleTo(item);
}
