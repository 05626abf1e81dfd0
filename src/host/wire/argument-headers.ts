import { isJsonArray, isJsonObject, valueAt, type Json } from '../../core/json';

/** An argument that a tool's schema wants repeated in the header `Mcp-Param-<name>`. */
export interface ArgumentHeader {
  readonly name: string;
  readonly path: readonly string[];
}

const KEYWORD = 'x-mcp-header';
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const TYPES: readonly unknown[] = ['string', 'integer', 'boolean'];
const MAPS_OF_SCHEMAS = new Set(['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions']);
const DATA = new Set(['const', 'default', 'enum', 'examples']);

/** `undefined` if an annotation is invalid. An HTTP client must then leave the tool out. */
export function argumentHeadersOf(tool: Json): ArgumentHeader[] | undefined {
  const headers = new Map<string, ArgumentHeader>();
  /** `path` is known only along a chain of `properties`, and an annotation may stand nowhere else. */
  const isValid = (schema: Json | undefined, path?: readonly string[]): boolean => {
    if (isJsonArray(schema)) return schema.every((member) => isValid(member));
    if (!isJsonObject(schema)) return true;
    const name = schema[KEYWORD];
    if (name !== undefined) {
      if (typeof name !== 'string' || !HEADER_NAME.test(name) || headers.has(name.toLowerCase())) return false;
      if (!path?.length || !TYPES.includes(schema.type)) return false;
      headers.set(name.toLowerCase(), { name, path });
    }
    return Object.entries(schema).every(([keyword, value]) =>
      MAPS_OF_SCHEMAS.has(keyword) && isJsonObject(value)
        ? Object.entries(value).every(([key, member]) =>
            isValid(member, keyword === 'properties' && path ? [...path, key] : undefined),
          )
        : DATA.has(keyword) || isValid(value),
    );
  };
  return isValid(valueAt(tool, ['inputSchema']), []) ? [...headers.values()] : undefined;
}
