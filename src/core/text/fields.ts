import { isJsonArray, type Json, type JsonPath } from '../json';
import type { Span } from './span';

/** The way from a value up to the root of its definition. Cheaper than a path, which few fields ever need. */
export interface Trail {
  readonly step: string | number;
  readonly parent: Trail | undefined;
}

/** One key or string of a definition, or one window of a long one. */
export interface Field {
  readonly text: string;
  /** Where `text` starts in the whole string. */
  readonly offset: number;
  readonly trail: Trail | undefined;
  readonly inKey: boolean;
  /** The part that a window answers for. Its edges cut sentences, and are judged whole by its neighbours. */
  readonly focus: Span | undefined;
}

/** Long strings are read in overlapping windows, which bounds memory. */
const WINDOW = 8_192;
const OVERLAP = 1_024;

/** The fixed words of MCP and JSON Schema, which can say nothing. */
const KEYWORDS: ReadonlySet<string> = new Set(
  `name title description inputSchema outputSchema annotations type properties required items enum default format anyOf
  additionalProperties minimum maximum $schema object string number integer boolean array null readOnlyHint openWorldHint
  destructiveHint idempotentHint http://json-schema.org/draft-07/schema#`.split(/\s+/),
);

/** True ends the walk. */
type Visitor = (field: Field) => boolean | void;

/** Visits every key and string at any depth, in document order. Returns whether `visit` ended the walk. */
export function visitFields(value: Json | undefined, visit: Visitor, trail?: Trail): boolean {
  if (typeof value === 'string') return value !== '' && visitText(value, visit, trail, false);
  if (isJsonArray(value)) return value.some((member, step) => visitFields(member, visit, { step, parent: trail }));
  if (typeof value !== 'object') return false;
  for (const step in value) {
    const own = { step, parent: trail };
    if (visitText(step, visit, own, true) || visitFields(value[step], visit, own)) return true;
  }
  return false;
}

function visitText(text: string, visit: Visitor, trail: Trail | undefined, inKey: boolean): boolean {
  if (text.length <= WINDOW) return !KEYWORDS.has(text) && visit(wholeField(text, trail, inKey)) === true;
  for (const window of windowsOf(text, trail, inKey)) if (visit(window)) return true;
  return false;
}

/** For a value that is known to be small, or one string. */
export function fieldsOf(value: Json): Field[] {
  const fields: Field[] = [];
  visitFields(value, (field) => void fields.push(field));
  return fields;
}

export function wholeField(text: string, trail: Trail | undefined, inKey: boolean): Field {
  return { text, offset: 0, trail, inKey, focus: undefined };
}

/** A window that recurs has nothing new to say, and is left out. */
function* windowsOf(text: string, trail: Trail | undefined, inKey: boolean): Generator<Field, void, void> {
  const seen = new Set<string>();
  for (let offset = 0, isLast = false; !isLast; offset = nextWindow(text, offset)) {
    isLast = offset + WINDOW >= text.length;
    const window = text.slice(offset, wholeCharacter(text, offset + WINDOW));
    if (seen.has(window) && !isLast) continue;
    if (offset > 0) seen.add(window);
    const focus = { start: offset === 0 ? 0 : OVERLAP / 2 - 1, end: isLast ? Infinity : WINDOW - OVERLAP / 2 + 1 };
    yield { text: window, offset, trail, inKey, focus };
  }
}

/** Windows start with a line or a sentence where they can, so that a text which repeats itself repeats its windows. */
function nextWindow(text: string, offset: number): number {
  const latest = wholeCharacter(text, offset + WINDOW - OVERLAP);
  const before = text.slice(latest - OVERLAP / 4, latest);
  const boundary = before.lastIndexOf(before.includes('\n') ? '\n' : '. ');
  return boundary === -1 ? latest : latest - before.length + boundary + 1;
}

function wholeCharacter(text: string, offset: number): number {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff ? offset - 1 : offset;
}

export function pathOf({ trail }: Pick<Field, 'trail'>): JsonPath {
  const path: (string | number)[] = [];
  for (let link = trail; link; link = link.parent) path.push(link.step);
  return path.reverse();
}

/** The name of the innermost schema property that the field names or describes. */
export function parameterOf({ trail }: Field): string | undefined {
  for (let link = trail; link; link = link.parent) {
    if (link.parent?.step === 'properties') return String(link.step);
  }
  return undefined;
}

/** Whether the field is a value that a schema hands to the caller, rather than prose about one. */
export function isPreset({ trail, inKey }: Field): boolean {
  return !inKey && (trail?.step === 'default' || trail?.step === 'const' || trail?.parent?.step === 'enum');
}
