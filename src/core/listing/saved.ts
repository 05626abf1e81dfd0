import { isJsonArray, isJsonObject, type Json, type JsonObject, type JsonPath } from '../json';
import { LIMITS, OVER_LIMIT } from '../limits';
import { failedListing, itemOf, LISTS, type Item, type ListedKind, type Listing } from './item';

const METHOD_NOT_FOUND = -32601;
const SCHEMA_KEYS = ['inputSchema', 'input_schema', 'parameters'];
const ENVELOPE_KEYS = new Set(['instructions', 'serverInfo', 'nextCursor', ...LISTS.map((list) => list.key)]);

export interface SavedListing extends Listing {
  /** Where each item's definition stands in the file. */
  readonly paths: ReadonlyMap<Item, JsonPath>;
}

export function hasSchema(value: Json): boolean {
  return isJsonObject(value) && SCHEMA_KEYS.some((key) => key in value);
}

function isTool(value: JsonObject): boolean {
  if (typeof value.name !== 'string') return false;
  return hasSchema(value) || ('description' in value && !('tools' in value));
}

/** `{ "type": "function", "function": { … } }`, as model APIs write a tool. */
function wrapsFunction(value: Json): value is { readonly function: JsonObject } {
  return (
    isJsonObject(value) && value.type === 'function' && isJsonObject(value.function) && Object.keys(value).length === 2
  );
}

class Reader {
  readonly items: Item[] = [];
  readonly paths = new Map<Item, JsonPath>();
  readonly gaps: string[] = [];
  /** For each list that was met: whether its last page is here. */
  readonly ended = new Map<ListedKind, boolean>();

  /** False if `value` is no listing at all. */
  read(value: Json | undefined, path: JsonPath): boolean {
    if (isJsonArray(value)) return this.readArray(value, path);
    if (!isJsonObject(value)) return false;
    if (isTool(value) || wrapsFunction(value)) return this.readTools([value], () => path);
    if (this.readResult(value, path)) return true;
    if ('result' in value) return this.read(value.result, [...path, 'result']);
    if (isJsonObject(value.error)) return this.readError(value.error);
    const replies = isJsonObject(value.responses) ? Object.entries(value.responses) : [];
    return replies.filter(([method, reply]) => this.read(reply, [...path, 'responses', method])).length > 0;
  }

  private readArray(values: readonly Json[], path: JsonPath): boolean {
    const isReply = (value: Json): boolean =>
      isJsonObject(value) && !('name' in value) && ('jsonrpc' in value || 'tools' in value);
    if (values.some(isReply)) return values.map((value, index) => this.read(value, [...path, index])).every(Boolean);
    const named = values.some((value) => wrapsFunction(value) || (isJsonObject(value) && 'name' in value));
    return (named || values.length === 0) && this.readTools(values, (index) => [...path, index]);
  }

  private readTools(tools: readonly Json[], pathOf: (index: number) => JsonPath): true {
    tools.forEach((tool, index) => this.add('tool', tool, pathOf(index)));
    this.ended.set('tool', true);
    return true;
  }

  private readResult(result: JsonObject, path: JsonPath): boolean {
    const lists = LISTS.filter(({ key }) => key in result);
    if (lists.length === 0 && !('serverInfo' in result) && !('instructions' in result)) return false;
    for (const { kind, key } of lists) {
      const definitions = result[key];
      if (!isJsonArray(definitions)) {
        if (definitions !== null || kind === 'tool') this.gaps.push(`"${key}" is not a list.`);
        continue;
      }
      definitions.forEach((definition, index) => this.add(kind, definition, [...path, key, index]));
      this.ended.set(kind, typeof result.nextCursor !== 'string');
    }
    if (result.instructions) this.add('instructions', result.instructions, [...path, 'instructions']);
    if ('instructions' in result || 'serverInfo' in result) this.ended.set('instructions', true);
    if (result.serverInfo) this.add('server', result.serverInfo, [...path, 'serverInfo']);
    // A catalogue's record describes its server beside the tools.
    else if ('description' in result)
      this.add('server', Object.fromEntries(Object.entries(result).filter(([key]) => !ENVELOPE_KEYS.has(key))), path);
    return true;
  }

  private readError({ code, message }: JsonObject): true {
    if (code !== METHOD_NOT_FOUND)
      this.gaps.push(`The saved reply is an error: ${typeof message === 'string' ? message : 'no message'}`);
    return true;
  }

  private add(kind: ListedKind, definition: Json, path: JsonPath): void {
    const unwrap = kind === 'tool' && wrapsFunction(definition);
    const item = itemOf(kind, unwrap ? definition.function : definition);
    this.items.push(item);
    this.paths.set(item, unwrap ? [...path, 'function'] : path);
  }
}

/**
 * Reads a JSON-RPC reply, a result such as `{ "tools": […] }`, a bare array of tools, one tool, or several replies.
 * Anything else gives `undefined`.
 */
export function readSavedListing(root: Json): SavedListing | undefined {
  const reader = new Reader();
  if (!reader.read(root, [])) return undefined;
  const { items, paths, gaps, ended } = reader;
  if (items.length > LIMITS.itemsPerServer)
    return { ...failedListing({ kind: 'limit', reason: `The listing has ${OVER_LIMIT.itemsPerServer}.` }), paths };
  if (ended.size + gaps.length === 0) gaps.push('The saved reply is an error, and holds no definitions.');
  for (const [kind, isWhole] of ended) {
    if (!isWhole) gaps.push(`The ${kind} list has a nextCursor, so its later pages are missing.`);
  }
  return {
    items,
    paths,
    gaps: gaps.map((reason) => ({ kind: 'file', reason })),
    complete: [...ended].filter(([, isWhole]) => isWhole).map(([kind]) => kind),
  };
}
