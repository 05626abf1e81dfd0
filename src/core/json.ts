export type Json = null | boolean | number | string | JsonArray | JsonObject;
export type JsonArray = readonly Json[];
export interface JsonObject {
  readonly [key: string]: Json;
}
export type JsonPath = readonly (string | number)[];

export function isJsonArray(value: unknown): value is JsonArray {
  return Array.isArray(value);
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The RFC 6901 form of a path. */
export function pointerOf(path: JsonPath): string {
  return path.map((step) => `/${String(step).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

export function valueAt(root: Json, path: JsonPath): Json | undefined {
  let value: Json | undefined = root;
  for (const step of path) {
    if (isJsonArray(value)) value = value[Number(step)];
    else if (isJsonObject(value) && Object.hasOwn(value, step)) value = value[step];
    else return undefined;
  }
  return value;
}

/** Stops at `levels`, so it is safe to call before any unbounded recursion. */
export function nestsDeeperThan(value: Json, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (levels === 0) return true;
  for (const child of isJsonArray(value) ? value : Object.values(value)) {
    if (nestsDeeperThan(child, levels - 1)) return true;
  }
  return false;
}

/** Changes every key and string value, and copies only what changes. `name` is the key or option that a string follows. */
export function mapText(
  value: Json,
  changeValue: (value: string | number, name: string | undefined) => Json,
  changeKey?: (key: string, index: number) => string,
  name?: string,
): Json {
  if (typeof value === 'string' || typeof value === 'number') return changeValue(value, name);
  if (typeof value !== 'object' || value === null) return value;
  if (isJsonArray(value)) {
    const members = value.map((member, index) => {
      const previous = value[index - 1];
      return mapText(
        member,
        changeValue,
        changeKey,
        typeof previous === 'string' && previous.startsWith('-') ? previous : name,
      );
    });
    return members.some((member, index) => member !== value[index]) ? members : value;
  }
  let changed: [string, Json][] | undefined;
  let index = 0;
  for (const key in value) {
    const member = value[key] as Json;
    const newKey = changeKey?.(key, index) ?? key;
    const newMember = mapText(member, changeValue, changeKey, key);
    if (newKey !== key || newMember !== member) (changed ??= Object.entries(value))[index] = [newKey, newMember];
    index++;
  }
  return changed ? Object.fromEntries(changed) : value;
}
