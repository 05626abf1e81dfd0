import { isJsonArray, pointerOf, type Json, type JsonObject, type JsonPath } from '../json';
import { commandsOf } from './commands';
import type { NamedWord, ServerEntry, Word } from './entry';
import { packagesIn } from './package';
import { isSecretName } from './secret-names';
import { sliceWord, spanOf } from './words';

export const MASK = '<secret>';

const known = new WeakMap<ServerEntry, readonly NamedWord[]>();

/** The literal text of an entry that stands where a secret belongs, named after its key or option. */
export function secretsIn(entry: ServerEntry): readonly NamedWord[] {
  let secrets = known.get(entry);
  if (!secrets) {
    const commands = commandsOf(entry.written);
    const running = new Set(commands.flatMap((command) => [command.head, ...packagesIn(command).map(({ word }) => word)]));
    const slots = [...keyedWords(entry.raw, []), ...commands.flatMap(({ args }) => argumentSlots(args.filter((word) => !running.has(word))))];
    const places = new Map(slots.flatMap(secretPart).map((word) => [`${word.offset}${pointerOf(word.path)}`, word]));
    known.set(entry, (secrets = [...places.values()]));
  }
  return secrets;
}

/** `entry.raw` with every secret replaced by one fixed mark. */
export function maskedEntry(entry: ServerEntry): JsonObject {
  const byPointer = new Map<string, Word[]>();
  for (const secret of secretsIn(entry)) {
    const pointer = pointerOf(secret.path);
    if (!byPointer.get(pointer)?.push(secret)) byPointer.set(pointer, [secret]);
  }
  const mask = (value: Json, path: JsonPath): Json => {
    if (isJsonArray(value)) return value.map((child, index) => mask(child, [...path, index]));
    if (typeof value === 'object' && value !== null) return maskObject(value, path);
    const spans = byPointer.get(pointerOf(path))?.map(spanOf).sort((a, b) => a.start - b.start);
    if (!spans) return value;
    return [...spans, undefined].map((span, index) => String(value).slice(spans[index - 1]?.end ?? 0, span?.start)).join(MASK);
  };
  const maskObject = (object: JsonObject, path: JsonPath): JsonObject =>
    Object.fromEntries(Object.entries(object).map(([key, child]) => [key, mask(child, [...path, key])]));
  return maskObject(entry.raw, []);
}

function keyedWords(value: Json, path: JsonPath): NamedWord[] {
  if (typeof value === 'string' || typeof value === 'number') return [{ text: String(value), path, offset: 0, name: String(path.at(-1)) }];
  if (isJsonArray(value)) return value.flatMap((child, index) => keyedWords(child, [...path, index]));
  return typeof value === 'object' && value !== null ? Object.entries(value).flatMap(([key, child]) => keyedWords(child, [...path, key])) : [];
}

function argumentSlots(args: readonly Word[]): NamedWord[] {
  return args.flatMap((word, index) => {
    const [prefix, name] = /^(?:--[\w-]+=(?=[\w-]+[=:]))?([\w.-]+)(?:=|: *)/.exec(word.text) ?? [];
    if (prefix !== undefined && name !== undefined && isSecretName(name)) return { ...sliceWord(word, prefix.length), name };
    const option = args[index - 1]?.text ?? '';
    return /^--?[\w-]+$/.test(option) && !word.text.startsWith('-') ? { ...word, name: option } : [];
  });
}

function secretPart(slot: NamedWord): NamedWord[] {
  if (!isSecretName(slot.name)) return [];
  const value = sliceWord(slot, /^(?:bearer|basic|token) +/i.exec(slot.text)?.[0].length ?? 0);
  const isOther = /^(?:$|[~.]*[/\\]|\w+:[/\\]|\$\w+$|(?:true|false|none)$)|\$[{(]|\{(?:env|file):/i.test(value.text);
  return isOther ? [] : [{ ...value, name: slot.name }];
}
