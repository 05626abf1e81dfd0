import { digestOf, type Digest } from '../digest';
import { isJsonArray, isJsonObject, valueAt, type Json, type JsonObject } from '../json';
import type { Item } from './item';
import type { Mask } from './mask';
import { portableDefinition } from './portable';

// VS Code tells an extension only a tool's name, description and input schema. That much is the tool's "view".

/** Without the fillers that VS Code adds. */
export function viewOf(definition: Json): JsonObject {
  const { description, inputSchema } = isJsonObject(definition) ? definition : ({} as JsonObject);
  return {
    ...(Boolean(description) && description !== '<empty>' && { description }),
    ...(isJsonObject(inputSchema) && { inputSchema: { ...inputSchema, properties: inputSchema.properties ?? {} } }),
  };
}

export function outsideView(definition: Json): JsonObject {
  const members = isJsonObject(definition) ? Object.entries(definition) : [];
  return Object.fromEntries(members.filter(([key]) => !['name', 'description', 'inputSchema'].includes(key)));
}

export function viewDigestOf(item: Item, mask: Mask): Digest {
  return item.unredacted?.view ?? digestOf(portableDefinition(viewOf(item.definition), mask));
}

/** VS Code leaves out a tool without a usable schema, and one that is meant only for a server's own page. */
export function editorWouldHold({ definition }: Item): boolean {
  const audience = valueAt(definition, ['_meta', 'ui', 'visibility']);
  return (
    valueAt(definition, ['inputSchema', 'type']) === 'object' && (!isJsonArray(audience) || audience.includes('model'))
  );
}
