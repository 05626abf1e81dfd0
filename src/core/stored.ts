import { UserError } from './errors';
import { isJsonObject, type JsonObject } from './json';

/** Thrown by the readers of stored formats. The store is left as it is. */
export function damaged(store: string, cause: string): UserError {
  return new UserError(
    `${store} is damaged: ${cause}. Toolvet left it untouched; restore it, or delete it to start afresh.`,
  );
}

/** Checks the `version` that every stored format carries. `store` names it in errors. */
export function versioned(value: unknown, version: number, store: string): JsonObject {
  if (!isJsonObject(value) || typeof value.version !== 'number') throw damaged(store, 'it has no format version');
  if (value.version > version) {
    throw new UserError(`${store} was written by a newer Toolvet (format ${value.version}). Update Toolvet to use it.`);
  }
  if (value.version !== version) throw damaged(store, `there is no format ${value.version}`);
  return value;
}

export function parseStored(text: string, version: number, store: string): JsonObject {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    if (/^<{7} /m.test(text)) throw new UserError(`${store} has an unresolved merge conflict. Resolve it first.`);
    throw damaged(store, 'it is not valid JSON');
  }
  return versioned(value, version, store);
}
