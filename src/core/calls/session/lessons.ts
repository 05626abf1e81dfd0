import { canonical } from '../../digest';
import { mapText, type Json } from '../../json';
import type { Item } from '../../listing/item';
import { textOf } from '../../text/hidden';
import { callOf, type Call } from '../call';
import { filesWritten } from '../destinations';
import type { ResultVerdict } from '../injected-result';
import { normalPath, type Surroundings } from '../surroundings';
import { markOfFile, marksOf, saltedHash } from './marks';
import type { Lesson, SessionMemory } from './memory';
import { filesRead, placeHashes, privatePath, readsUntrusted, sourceOfArguments, sourceOfResult } from './sources';

/** In characters. What comes later in one result is not remembered. */
const LONGEST_REMEMBERED = 2 * 1024 * 1024;

export interface FinishedCall {
  readonly tool: Item;
  readonly input: Json;
  /** An MCP result, or the text that a hook is given. */
  readonly result: Json;
  /** As in `CallRequest`. */
  readonly memory: SessionMemory;
  readonly surroundings: Surroundings;
}

export function hashOfCall(tool: Item, input: Json, { salt }: SessionMemory): number {
  return saltedHash(canonical([tool.name, input]), salt);
}

function canTeach(call: Call): boolean {
  const { use, files, steps, scripts } = call;
  return use.withFiles !== 'other' || use.capabilities.size + files.length + steps.length + scripts.length > 0;
}

/** What a call that has run teaches, if anything is new. */
export function lessonOfCall(finished: FinishedCall): Lesson | undefined {
  const { tool, input, result, surroundings } = finished;
  const call = callOf(tool, input);
  if (!canTeach(call)) return undefined;
  const { memory } = finished;
  const lesson: Lesson = {};
  if (memory.isInjected && memory.wasAsked(hashOfCall(tool, input, memory))) lesson.settled = true;
  if (!memory.readUntrusted && readsUntrusted(call)) lesson.untrusted = true;
  const text = copiesMade(call, surroundings, memory) ?? textRead(call, result, surroundings, memory);
  if (text?.marks.length) lesson.text = text;
  return Object.keys(lesson).length > 0 ? lesson : undefined;
}

/** What `judgeResult` teaches. It is apart, and comes second, since a guard judges a result after passing it on. */
export function lessonOfVerdict({ clear, findings }: ResultVerdict): Lesson | undefined {
  if (clear) return { injected: true };
  return findings.length > 0 ? { untrusted: true } : undefined;
}

function textRead(call: Call, result: Json, surroundings: Surroundings, memory: SessionMemory): Lesson['text'] {
  const source = sourceOfResult(call, surroundings, memory);
  if (!source) return undefined;
  const text = textsOf(result).join('\n');
  const sender = source === 'mailbox' && call.use.verb !== 'search' && call.use.verb !== 'list' ? senderOf(text) : [];
  const places = [...placeHashes(call, memory), ...sender.map((address) => saltedHash(address, memory.salt))];
  return { source, places, marks: marksOf(text, memory.salt) };
}

/** A mail may be quoted to whoever wrote it, if it has no other's text in it. */
function senderOf(mail: string): string[] {
  const lines = new Set(mail.toLowerCase().match(/^from: .{0,200}/gm));
  const [address] = /[\w.+-]{1,64}@[\w.-]{1,200}(?=>?\s*$)/.exec([...lines].join()) ?? [];
  return lines.size === 1 && address ? [address] : [];
}

/** A file that private text is put in is private too, or a detour through the project would hide it. */
function copiesMade(call: Call, surroundings: Surroundings, memory: SessionMemory): Lesson['text'] {
  const written = filesWritten(call);
  if (written.length === 0) return undefined;
  const isCopy = filesRead(call, surroundings, memory).some((file) => privatePath(file, surroundings, memory));
  const source = isCopy ? 'file' : sourceOfArguments(call, memory);
  if (!source) return undefined;
  const marks = written.map(({ path }) =>
    markOfFile(normalPath(surroundings.lookUp?.(path, true)[0]?.path ?? path, surroundings.workplace), memory.salt),
  );
  return { source, places: [], marks };
}

/** Each string, and what it holds as JSON or in base64, since a model quotes the values and not their wrapping. */
function textsOf(result: Json, room = { left: LONGEST_REMEMBERED }, isInner = false): string[] {
  const texts: string[] = [];
  mapText(result, (value) => {
    const text = String(value).slice(0, Math.max(0, room.left));
    room.left -= text.length;
    if (/^[\n\d+/=A-Za-z]{24,}$/.test(text.slice(0, 4096))) texts.push(...decodedTexts(text));
    else texts.push(text, ...(isInner ? [] : textsOf(parsed(text), room, true)));
    return value;
  });
  return texts;
}

function decodedTexts(run: string): string[] {
  const decoded = textOf(Buffer.from(run, 'base64'));
  return decoded === undefined ? [run.slice(0, 200)] : [decoded];
}

function parsed(text: string): Json {
  try {
    return /^\s{0,8}[[{]/.test(text) ? (JSON.parse(text) as Json) : null;
  } catch {
    return null;
  }
}
