import { isJsonArray, isJsonObject, type Json, type JsonArray, type JsonObject } from '../json';
import type { InputDeclaration, ServerEntry } from './entry';

// What a file declares for its entries' variables to refer to.

export function readInputs(list: Json | undefined): InputDeclaration[] {
  return itemsOf(list)
    .filter(isJsonObject)
    .flatMap((input) => {
      if (typeof input.id !== 'string') return [];
      return {
        id: input.id,
        type: input.type === 'command' || input.type === 'pickString' ? input.type : 'promptString',
        description: textOf(input.description),
        default: textOf(input.default),
        password: input.password === true,
        options: itemsOf(input.options).flatMap((option) => textOf(isJsonObject(option) ? option.value : option) ?? []),
        ...(input.type === 'command' && { runs: { command: input.command ?? null, args: input.args ?? null } }),
      };
    });
}

const indexes = new WeakMap<ServerEntry['inputs'], ReadonlyMap<string, InputDeclaration>>();

export function inputOf({ inputs }: ServerEntry, id: string): InputDeclaration | undefined {
  if (!indexes.has(inputs)) indexes.set(inputs, new Map(inputs.map((input) => [input.id, input])));
  return indexes.get(inputs)?.get(id);
}

export function readFolders(list: Json | undefined): ServerEntry['folders'] {
  return itemsOf(list)
    .filter(isJsonObject)
    .flatMap(({ name, path }) => (typeof path === 'string' ? { name: textOf(name), path } : []));
}

function itemsOf(value: Json | undefined): JsonArray {
  return isJsonArray(value) ? value : [];
}

function textOf(value: Json | undefined): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

/** Codex's `env_vars`: the variables of its own that it passes on. */
export function passedVariables(raw: JsonObject): string[] {
  return itemsOf(raw.env_vars).flatMap((variable) => textOf(isJsonObject(variable) ? variable.name : variable) ?? []);
}
