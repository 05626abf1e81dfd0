import { digestOf, type Digest } from '../digest';
import { isJsonObject, valueAt, type Json, type JsonObject } from '../json';
import type { Item } from '../listing/item';
import { storedItem } from '../listing/stored';

// VS Code calls an MCP tool `mcp_<server>_<tool>`. Both parts may hold underscores, and both are cut short.

const START = 'mcp_';
const LONGEST_SERVER_PART = 13;
const LONGEST_ID = 64;
/** This much of a tool's name is in its id whatever the prefix. */
const SURE_NAME_LENGTH = LONGEST_ID - START.length - LONGEST_SERVER_PART - 2;

/** A tool as the editor holds it. The item is named by its id, and its definition is hostile. */
export interface HeldTool extends Item {
  readonly definition: JsonObject;
}

/** All that the editor tells of a tool, without the editor's own fillers. */
export function heldDefinition(description: Json | undefined, schema: Json | undefined): JsonObject {
  return {
    ...(Boolean(description) && description !== '<empty>' && { description }),
    ...(isJsonObject(schema) && { inputSchema: { ...schema, properties: schema.properties ?? {} } }),
  };
}

const views = new WeakMap<Item, Digest>();

/** Equal for a tool of a scan, of a store and of the editor if the editor could not tell them apart, names aside. */
export function viewOf(item: Item): Digest {
  let view = views.get(item);
  if (view === undefined) {
    const { definition } = storedItem(item);
    views.set(
      item,
      (view = digestOf(heldDefinition(valueAt(definition, ['description']), valueAt(definition, ['inputSchema'])))),
    );
  }
  return view;
}

export function heldDescriptionOf(item: Item): Json | undefined {
  return heldDefinition(valueAt(storedItem(item).definition, ['description']), undefined).description;
}

/** Each start of `id` that could be its server's prefix, shortest first. */
export function prefixesOf(id: string): string[] {
  const ends = id.slice(0, START.length + LONGEST_SERVER_PART + 2).matchAll(/_/g);
  const prefixes = [...ends].filter(({ index }) => index >= START.length).map(({ index }) => id.slice(0, index + 1));
  return prefixes.length > 0 ? prefixes : [START];
}

export function prefixFor(serverName: string): string {
  return `${START}${serverName
    .toLowerCase()
    .replace(/[^a-z\d_.-]+/g, '_')
    .slice(0, LONGEST_SERVER_PART)
    .replaceAll('.', '_')}_`;
}

export function serverPartOf(prefix: string): string {
  return prefix.slice(START.length, -1);
}

/** Servers of one name are numbered, in an order that can change. This is what their prefixes share. */
export function familyOf(prefix: string): string {
  return serverPartOf(prefix)
    .replace(/\d{1,2}$/, '')
    .slice(0, LONGEST_SERVER_PART - 1);
}

export function idFor(prefix: string, toolName: string): string {
  return (prefix + toolName.slice(0, LONGEST_ID).replace(/[^\w-]/g, '_')).slice(0, LONGEST_ID);
}

/** A tool's name as far as any id keeps it. */
export function sureNameOf(toolName: string): string {
  return idFor('', toolName).slice(0, SURE_NAME_LENGTH);
}
