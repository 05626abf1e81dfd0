import { isJsonArray, isJsonObject, valueAt, type Json, type JsonObject, type JsonPath } from '../json';
import { LIMITS, OVER_LIMIT } from '../limits';
import { mergeEras } from './eras';
import { failedListing, itemOf, LISTS, type Era, type Item, type ListedKind, type Listing } from './item';
import { UNREAD } from './unread';

const METHOD_NOT_FOUND = -32601;
const SERVER_INFO = 'io.modelcontextprotocol/serverInfo';
const SCHEMA_KEYS = ['inputSchema', 'input_schema', 'parameters'];
/** Python's SDK saves a result with its own spelling. */
const SAVED_LISTS = [...LISTS, { kind: 'template', key: 'resource_templates' }] as const;
const ENVELOPE_KEYS = new Set(['instructions', 'serverInfo', 'nextCursor', ...SAVED_LISTS.map((list) => list.key)]);

/** With one of these, a name and a description are those of a server or a package. */
const NO_TOOLS_KEYS = ['tools', 'version', 'scripts', 'dependencies'];
const GREETING_KEYS = ['protocolVersion', 'supportedVersions'];
/** How SDKs in other languages, and APIs that relay a listing, say that there is another page. */
const MORE_PAGES_KEY = /^(?:next[_-]?(?:cursor|page|token|page[_-]?token)?|has[_-]?(?:more|next[_-]?page))$/i;
const PAGING_OBJECTS = ['pagination', 'paging', 'pageInfo', 'meta', '_meta', 'metadata'];

export interface SavedListing extends Listing {
  /** Where each item's definition stands in the file. */
  readonly paths: ReadonlyMap<Item, JsonPath>;
}

export function hasSchema(value: Json): boolean {
  return isJsonObject(value) && SCHEMA_KEYS.some((key) => key in value);
}

function isTool(value: JsonObject): boolean {
  if (typeof value.name !== 'string') return false;
  return hasSchema(value) || ('description' in value && !NO_TOOLS_KEYS.some((key) => key in value));
}

/** `{ "type": "function", "function": { … } }`, as model APIs write a tool. */
function wrapsFunction(value: Json): value is { readonly function: JsonObject } {
  return (
    isJsonObject(value) && value.type === 'function' && isJsonObject(value.function) && Object.keys(value).length === 2
  );
}

function hasMorePages(result: JsonObject): boolean {
  const saysMore = (paging: Json | undefined): boolean =>
    isJsonObject(paging) && Object.entries(paging).some(([key, value]) => value && MORE_PAGES_KEY.test(key));
  // In the protocol, an empty cursor is a real one.
  return result.nextCursor === '' || [result, ...PAGING_OBJECTS.map((key) => result[key])].some(saysMore);
}

class Reader {
  readonly items: Item[] = [];
  readonly paths = new Map<Item, JsonPath>();
  readonly gaps: string[] = [];
  /** For each list that was met: whether its last page is here. */
  readonly ended = new Map<ListedKind, boolean>();
  /** The result of `initialize` or `server/discover`. */
  greeting: JsonObject | undefined;

  /** False if `value` is no listing at all. */
  read(value: Json | undefined, path: JsonPath): boolean {
    if (isJsonArray(value)) return this.readArray(value, path);
    if (!isJsonObject(value)) return false;
    if (isTool(value) || wrapsFunction(value)) return this.readTools([value], () => path);
    // Every part is read, so that none can hide behind another.
    return [
      this.readResult(value, path),
      this.read(value.result, [...path, 'result']),
      isJsonObject(value.error) && this.readError(value.error),
      this.readReplies(value.responses, [...path, 'responses']),
    ].includes(true);
  }

  /** Replies by their method. */
  readReplies(replies: Json | undefined, path: JsonPath): boolean {
    const outcomes = Object.entries(isJsonObject(replies) ? replies : {}).map(([method, reply]) => {
      if (this.read(reply, [...path, method])) return true;
      const isList = LISTS.some((list) => list.method === method);
      if (isList) this.gaps.push(`The saved reply to ${method} holds no list.`);
      return isList;
    });
    return outcomes.includes(true);
  }

  /** Judges the tools wherever they stand in a file of no known shape. */
  findTools(value: Json | undefined, path: JsonPath): void {
    if (typeof value !== 'object' || value === null) return;
    const schema = valueAt(value, ['inputSchema']) ?? valueAt(value, ['input_schema']);
    const isNamedFunction =
      isJsonObject(value) && typeof value.name === 'string' && valueAt(value, ['parameters', 'properties']);
    if (isJsonObject(schema) || isNamedFunction) return this.add('tool', value, path);
    for (const [key, member] of isJsonArray(value) ? value.entries() : Object.entries(value))
      if (typeof member === 'object') this.findTools(member, [...path, key]);
  }

  /** Why the file does not tell all that its server offers. */
  get missing(): string[] {
    const lists = LISTS.filter(({ kind }) => this.ended.has(kind));
    const declaresTools = valueAt(this.greeting ?? null, ['capabilities', 'tools']) && !this.ended.has('tool');
    const reasons = [...this.gaps];
    if (reasons.length === 0 && this.greeting && (lists.length === 0 || declaresTools))
      reasons.push("It holds the server's greeting, but not its tools. Save the reply to tools/list too.");
    if (this.ended.size + reasons.length === 0) reasons.push('The saved reply is an error, and holds no definitions.');
    for (const { kind } of lists.filter((list) => !this.ended.get(list.kind)))
      reasons.push(`The ${kind} list has a cursor to a next page, so its later pages are missing.`);
    return reasons;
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
    const lists = SAVED_LISTS.filter(({ key }) => key in result);
    const isGreeting =
      'serverInfo' in result || ('capabilities' in result && GREETING_KEYS.some((key) => key in result));
    if (lists.length === 0 && !isGreeting && !('instructions' in result)) return false;
    if (isGreeting) this.greeting = result;
    for (const { kind, key } of lists) {
      const definitions = result[key];
      if (!isJsonArray(definitions)) {
        if (definitions !== null || kind === 'tool') this.gaps.push(`"${key}" is not a list.`);
        continue;
      }
      definitions.forEach((definition, index) => this.add(kind, definition, [...path, key, index]));
      this.ended.set(kind, !hasMorePages(result));
    }
    if (result.instructions) this.add('instructions', result.instructions, [...path, 'instructions']);
    if ('instructions' in result || 'serverInfo' in result) this.ended.set('instructions', true);
    const signature = isGreeting && valueAt(result, ['_meta', SERVER_INFO]);
    if (result.serverInfo) this.add('server', result.serverInfo, [...path, 'serverInfo']);
    else if (signature) this.add('server', signature, [...path, '_meta', SERVER_INFO]);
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
 * Tools in any other shape are judged, with a gap. JSON that holds none gives `undefined`.
 */
export function readSavedListing(root: Json): SavedListing | undefined {
  const reader = new Reader();
  if (!reader.read(root, [])) {
    const unknown = new Reader();
    unknown.findTools(root, []);
    unknown.gaps.push(
      'It holds tools in a shape that Toolvet does not know, so some may be missed. Save the reply to tools/list.',
    );
    return unknown.items.length > 0 ? listingOf([unknown]) : undefined;
  }
  const modern = new Reader();
  modern.readReplies(valueAt(root, ['modernResponses']), ['modernResponses']);
  return listingOf(modern.items.length > 0 ? [reader, modern] : [reader]);
}

/** One reader, or one for each era. */
function listingOf(readers: readonly [Reader] | readonly [legacy: Reader, modern: Reader]): SavedListing {
  const [first, modern] = readers;
  const paths = new Map(readers.flatMap((reader) => [...reader.paths]));
  const tagged = (item: Item, era: Era): Item => {
    const copy = { ...item, era };
    paths.set(copy, paths.get(item) ?? []);
    return copy;
  };
  const items = modern ? mergeEras(first.items, modern.items, tagged) : first.items;
  if (items.length > LIMITS.itemsPerServer)
    return { ...failedListing({ kind: 'limit', reason: `The listing has ${OVER_LIMIT.itemsPerServer}.` }), paths };
  const lacks = (kind: ListedKind, capability: string): boolean =>
    Boolean(valueAt(first.greeting ?? null, ['capabilities', capability])) && !first.ended.has(kind);
  return {
    items,
    paths,
    gaps: [...new Set(readers.flatMap((reader) => reader.missing))].map((reason) => ({ kind: 'file', reason })),
    complete: [...first.ended].filter(([, isWhole]) => isWhole).map(([kind]) => kind),
    ...((lacks('prompt', 'prompts') || lacks('resource', 'resources')) && { unread: [UNREAD.unsavedLists] }),
  };
}
