import { isJsonArray, isJsonObject, valueAt, type Json, type JsonObject, type JsonPath } from '../../core/json';
import { LISTS } from '../../core/listing/item';
import { argumentHeadersOf } from '../../host/wire/argument-headers';
import { META, statelessRevisionOf } from '../../host/wire/rpc';

// Behind the guard, a client takes a remote server for a local one. These are the checks that it therefore leaves out.

const ICON_HOLDERS: readonly JsonPath[] = [
  ...LISTS.map(({ key }) => [key]),
  ['content'],
  ['serverInfo'],
  ['_meta', META.serverInfo],
];

/** Returns the very reply that it was given, unless something had to go. */
export function asHttpClientTakes(request: JsonObject, reply: JsonObject): JsonObject {
  let taken = reply;
  if (request.method === 'tools/list' && statelessRevisionOf(request) !== undefined)
    taken = changedAt(taken, ['result', 'tools'], (tools) =>
      keeping(tools, (tool) => argumentHeadersOf(tool) !== undefined),
    );
  for (const path of ICON_HOLDERS) taken = changedAt(taken, ['result', ...path], withoutLocalIcons);
  return taken;
}

/** A local server may name a file of this computer as its icon. */
function withoutLocalIcons(holder: Json): Json {
  if (isJsonObject(holder)) return changedAt(holder, ['icons'], (icons) => keeping(icons, isRemoteIcon));
  if (!isJsonArray(holder)) return holder;
  const members = holder.map(withoutLocalIcons);
  return members.every((member, index) => member === holder[index]) ? holder : members;
}

function isRemoteIcon(icon: Json): boolean {
  const source = valueAt(icon, ['src']);
  return typeof source === 'string' && /^(?:https?|data):/i.test(source);
}

function keeping(list: Json, isKept: (member: Json) => boolean): Json {
  return isJsonArray(list) && !list.every(isKept) ? list.filter(isKept) : list;
}

function changedAt(object: JsonObject, [key = '', ...rest]: JsonPath, change: (value: Json) => Json): JsonObject {
  const before = object[key];
  if (before === undefined) return object;
  const after = rest.length === 0 ? change(before) : isJsonObject(before) ? changedAt(before, rest, change) : before;
  return after === before ? object : { ...object, [key]: after };
}
