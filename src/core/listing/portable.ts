import { compareText } from '../collections';
import { canonical, digestOf, type Digest } from '../digest';
import { isJsonArray, isJsonObject, mapText, type Json } from '../json';
import type { Item } from './item';
import type { Mask } from './mask';

export const SCHEMA_KEYS: readonly unknown[] = ['inputSchema', 'outputSchema', 'input_schema', 'parameters'];
const SET_KEYS = ['required', 'enum', 'type'];
/** These hold data, where a key named `required` is no keyword. */
const VALUE_KEYS = ['default', 'const', 'examples', 'enum'];
const NAME_MAPS = ['properties', 'patternProperties', '$defs', 'definitions'];

function withSortedSets(schema: Json, keysAreNames = false): Json {
  if (isJsonArray(schema)) return schema.map((member) => withSortedSets(member));
  if (!isJsonObject(schema)) return schema;
  const sorted = (key: string, value: Json): Json => {
    if (keysAreNames) return withSortedSets(value);
    if (SET_KEYS.includes(key) && isJsonArray(value))
      return value.toSorted((a, b) => compareText(canonical(a), canonical(b)));
    return VALUE_KEYS.includes(key) ? value : withSortedSets(value, NAME_MAPS.includes(key));
  };
  return Object.fromEntries(Object.entries(schema).map(([key, value]) => [key, sorted(key, value)]));
}

/** It is `definition` itself where the mask finds nothing. */
export function maskedDefinition(definition: Json, mask: Mask): Json {
  return mapText(definition, (value) => (typeof value === 'string' ? mask(value) : value));
}

/** A definition as it is on every machine and at every start: masked, and with the sets of its schemas in one order. */
export function portableDefinition(definition: Json, mask: Mask): Json {
  const masked = maskedDefinition(definition, mask);
  if (!isJsonObject(masked)) return masked;
  return Object.fromEntries(
    Object.entries(masked).map(([key, value]) => [key, SCHEMA_KEYS.includes(key) ? withSortedSets(value) : value]),
  );
}

/** Equal for two definitions between which nothing has changed. */
export function portableDigestOf(item: Item, mask: Mask): Digest {
  return item.unredacted?.portable ?? digestOf(portableDefinition(item.definition, mask));
}
