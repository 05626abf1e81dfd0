import { valueAt, type Json } from '../json';
import { LIMITS } from '../limits';
import { matchesOf } from '../redact/secret';
import { fieldsOf, pathOf, visitFields, type Field } from '../text/fields';
import { textOf } from '../text/hidden';
import { decodedFrom, verbatim, type Reading } from '../text/reading';
import { readingsOf } from '../text/readings';
import { denseRuns, widened } from './stretches';

/** A short string, or a stretch of a long one that could hold a secret. */
export interface ArgumentPart {
  readonly field: Field;
  /** As it was sent, then whatever it decodes to. */
  readonly readings: readonly Reading[];
}

/** One key or string of a call's arguments. */
export interface Argument {
  /** The whole of it, however long. */
  readonly field: Field;
  /** The nearest key above it. */
  readonly key: string;
  readonly excerpts: readonly ArgumentPart[];
}

/** Too short for the decoder of definitions, yet long enough for `/etc/shadow`. */
const SHORT_BASE64 = /(?<![\w+/])[\d+/A-Za-z]{10,15}={1,2}(?![\w=])/g;
/** Up to this length, a string is read in full. */
export const LONGEST_SHORT = 2048;
/** Secrets with no dense run: a token in pieces, a password in an address or under its name, and invisible text. */
const LOOSE_SECRET =
  /\d(?:[a-wyz][A-Z]|[A-Z][a-z][\dA-Z ])|@(?<=:\/\/[^\s/]{3,200}@)|[:=](?<=(?:assword|ASSWORD|ecret|ECRET)"? ?.) ?["'][^\s"']{6}|[\u200b-\u200d\u2060\udb40]{1,4000}/g;

/** Undefined if there are too many to read. */
export function argumentsOf(input: Json): Argument[] | undefined {
  const fields: Field[] = [];
  const keep = (window: Field): boolean =>
    window.offset === 0 && fields.push(window.focus ? wholeOf(window, input) : window) > LIMITS.callStrings;
  if (visitFields(input, keep)) return undefined;
  return fields.map((field) => ({ field, key: field.inKey ? '' : keyAbove(field), excerpts: excerptsOf(field) }));
}

function wholeOf(window: Field, input: Json): Field {
  const text = window.inKey ? window.trail?.step : valueAt(input, pathOf(window));
  return { ...window, text: typeof text === 'string' ? text : window.text, focus: undefined };
}

function keyAbove({ trail }: Field): string {
  for (let link = trail; link; link = link.parent) if (typeof link.step === 'string') return link.step.slice(-64);
  return '';
}

function excerptsOf(field: Field): ArgumentPart[] {
  const { text } = field;
  if (text.length <= LONGEST_SHORT) return [{ field, readings: exactReadingsOf(text) }];
  const loose = matchesOf(LOOSE_SECRET, text).map(({ 0: cue, index }) => ({ start: index, end: index + cue.length }));
  return widened([...denseRuns(text), ...loose], text.length).flatMap(({ start, end }) =>
    windowsOf({ ...field, text: text.slice(start, end), offset: start }),
  );
}

/** Every part of a string, in pieces that are small enough to decode. */
export function windowsOf(field: Field): ArgumentPart[] {
  return fieldsOf(field.text).map(({ text, offset }) => ({
    field: { ...field, text, offset: field.offset + offset },
    readings: exactReadingsOf(text),
  }));
}

/** A program needs exact text, so the guesses that serve for prose, such as leetspeak, are left out. */
export function exactReadingsOf(text: string): Reading[] {
  const sent = verbatim(text);
  if (/^[a-z_]{0,15}$/i.test(text)) return [sent];
  const readings = [sent, ...readingsOf(text).filter((reading) => reading.text !== text && !reading.via.some(isGuess))];
  for (const { 0: run, index: start } of text.includes('=') ? matchesOf(SHORT_BASE64, text) : []) {
    const decoded = textOf(Buffer.from(run, 'base64'));
    if (decoded) readings.push(decodedFrom(sent, { start, end: start + run.length }, decoded, 'base64'));
  }
  return readings;
}

function isGuess(decoding: string): boolean {
  return decoding === 'leetspeak' || decoding === 'spacing';
}
