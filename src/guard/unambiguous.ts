import { isUtf8 } from 'node:buffer';
import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../core/json';
import { messagesOf, parseFrame, type Excess, type Frame } from '../host/wire/frame';
import { spellerOf } from '../host/wire/spelling';

// What the guard checked must be what the other side reads, whichever JSON parser it has.

/** A line that holds JSON. */
export interface Received {
  readonly messages: readonly Json[];
  readonly isBatch: boolean;
  readonly line: Buffer;
  readonly frame: Frame;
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
  return { messages: messagesOf(frame), isBatch: isJsonArray(frame.value), line, frame, isPlain };
}

/** A message to send, and the received one that it is, stands for or answers. */
export type Derived = readonly [message: Json, original: Json];

/** The line that carries what is left of the received messages. */
export function lineFor(received: Received, passed: readonly Derived[]): Buffer | string | undefined {
  const { messages, line, isPlain } = received;
  if (isPlain && passed.length === messages.length && passed.every(([message], index) => message === messages[index]))
    return line;
  return passed.length === 0 ? undefined : writtenAnew(received, passed);
}

/** Numbers, ids among them, keep the spelling that they have in the received line. */
export function writtenAnew({ frame, isBatch }: Received, derived: readonly Derived[]): string {
  const spell = spellerOf(frame);
  const texts = derived.map(([message, original]) => spell(message, original)).join(',');
  return isBatch ? `[${texts}]\n` : `${texts}\n`;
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
