import { isUtf8 } from 'node:buffer';
import { isJsonArray, isJsonObject, valueAt, type Json, type JsonObject } from '../core/json';
import { lineOf, messagesOf, parseFrame, type Excess } from '../host/wire/frame';

// What the guard checked must be what the other side reads, whichever JSON parser it has.

/** A line that holds JSON. */
export interface Received {
  readonly messages: readonly Json[];
  readonly isBatch: boolean;
  readonly line: Buffer;
  /** Every parser reads `line` as `messages`, so it can be passed on byte for byte. */
  readonly isPlain: boolean;
}

export function receive(line: Buffer): Received | 'not-json' | Excess {
  const text = line.toString();
  const frame = parseFrame(text);
  if (typeof frame === 'string') return frame;
  // To JSON a carriage return is a space, but some readers end a line there, and would find a second message inside.
  const carriageReturn = text.indexOf('\r');
  const isOneLine = carriageReturn === -1 || carriageReturn === text.length - 2;
  const isPlain = !frame.repeatsKey && isOneLine && isUtf8(line);
  return { messages: messagesOf(frame), isBatch: isJsonArray(frame.value), line, isPlain };
}

/** The line that carries `passed`, which are what is left of the received messages. */
export function lineFor(
  { messages, isBatch, line, isPlain }: Received,
  passed: readonly Json[],
): Buffer | string | undefined {
  if (isPlain && passed.length === messages.length && passed.every((message, index) => message === messages[index]))
    return line;
  return passed[0] === undefined ? undefined : lineOf(isBatch ? passed : passed[0]);
}

/** Go's parser matches keys whatever their case, so it could take an unchecked `Result` for the checked `result`. */
export function withoutLookalikes(object: JsonObject, keys: readonly string[]): JsonObject {
  const isLookalike = (key: string): boolean =>
    !keys.includes(key) && keys.some((known) => known.length === key.length && fold(known) === fold(key));
  return Object.keys(object).some(isLookalike)
    ? Object.fromEntries(Object.entries(object).filter(([key]) => !isLookalike(key)))
    : object;
}

function fold(key: string): string {
  return key.toUpperCase().toLowerCase();
}

const ENVELOPE_KEYS = ['jsonrpc', 'id', 'method', 'params', 'result', 'error'];

/** Undefined for what is no message, or could be read as both a request and a reply. */
export function asMessage(value: Json): JsonObject | undefined {
  if (!isJsonObject(value)) return undefined;
  const message = withoutLookalikes(value, ENVELOPE_KEYS);
  const isReply = message.result !== undefined || message.error !== undefined;
  return (isReply ? message.method === undefined : typeof message.method === 'string') ? message : undefined;
}

/** Parsing deeply nested JSON takes some hundred times its size. */
const MOST_DEEP_BYTES = 1024 * 1024;

/** The ids in a line that is past a limit, so that whoever waits on them can be told. */
export function idsIn(line: Buffer): Json[] | undefined {
  try {
    return line.length > MOST_DEEP_BYTES
      ? undefined
      : [JSON.parse(line.toString()) as Json].flat().flatMap((value) => valueAt(value, ['id']) ?? []);
  } catch {
    return [];
  }
}
