import * as z from 'zod/mini';
import { UserError } from './errors';
import { isJsonObject, nestsDeeperThan, type Json, type JsonObject } from './json';
import { LIMITS } from './limits';

/** Thrown by the readers of stored formats. The store is left as it is. */
export function damaged(store: string, cause: string): UserError {
  return new UserError(
    `${store} is damaged: ${cause}. Toolvet left it untouched; restore it, or delete it to start afresh.`,
  );
}

/** For a value that was parsed from JSON. The limit leaves room for the holder of a definition. */
export const jsonValue = z.custom<Json>((value) => value !== undefined && !nestsDeeperThan(value, 2 * LIMITS.nesting));

/** Checks the `version` that every stored format carries. `store` names it in errors. */
export function checkVersion(value: unknown, newest: number, store: string): JsonObject {
  if (!isJsonObject(value) || typeof value.version !== 'number') throw damaged(store, 'it has no format version');
  if (value.version > newest) {
    throw new UserError(`${store} was written by a newer Toolvet (format ${value.version}). Update Toolvet to use it.`);
  }
  if (!Number.isInteger(value.version) || value.version < 1)
    throw damaged(store, `there is no format ${value.version}`);
  return value;
}

export function parseStored<Shape>(text: string, newest: number, schema: z.ZodMiniType<Shape>, store: string): Shape {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    if (/^<{7} /m.test(text)) throw new UserError(`${store} has an unresolved merge conflict. Resolve it first.`);
    throw damaged(store, 'it is not valid JSON');
  }
  const { data, error } = schema.safeParse(checkVersion(value, newest, store));
  if (error) throw damaged(store, `"${error.issues[0]?.path.join('.')}" is missing or of the wrong type`);
  return data;
}

/** One line of a log. Undefined for a damaged one; a newer format is a UserError. */
export function parseStoredLine<Shape>(
  line: string,
  newest: number,
  schema: z.ZodMiniType<Shape>,
  store: string,
): Shape | undefined {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    return undefined;
  }
  const hasVersion = isJsonObject(value) && Number.isInteger(value.version) && Number(value.version) >= 1;
  return hasVersion ? schema.safeParse(checkVersion(value, newest, store)).data : undefined;
}
