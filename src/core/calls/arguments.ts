import type { Json } from '../json';
import { fieldsOf, type Field } from '../text/fields';
import { textOf } from '../text/hidden';
import { decodedFrom, verbatim, type Reading } from '../text/reading';
import { readingsOf } from '../text/readings';
import { pathsIn } from './path-mentions';
import type { Argument } from './rule';

/** Too short for the decoder of definitions, yet long enough for `/etc/shadow`. */
const SHORT_BASE64 = /(?<![\w+/])[\d+/A-Za-z]{10,15}={1,2}(?![\w=])/g;

/** Batches overlap, since a path or a secret may be dealt out over neighbouring arguments. */
const BATCH = { size: 10_000, overlap: 200 };

/** In batches, so that a call of millions of strings takes no more memory than one of thousands. */
export function* argumentsOf(value: Json): Generator<readonly Argument[], void> {
  let args: Argument[] = [];
  for (const field of fieldsOf(value)) {
    if (args.length === BATCH.size) {
      yield args;
      args = args.slice(-BATCH.overlap);
    }
    const key = field.inKey ? '' : keyAbove(field);
    const readings = exactReadingsOf(field.text);
    args.push({ field, key, readings, paths: readings.flatMap((reading) => pathsIn(reading, key)) });
  }
  yield args;
}

function keyAbove({ trail }: Field): string {
  for (let link = trail; link; link = link.parent) if (typeof link.step === 'string') return link.step.slice(-64);
  return '';
}

/** A program needs exact text, so the guesses that serve for prose, such as leetspeak, are left out. */
export function exactReadingsOf(text: string): Reading[] {
  const sent = verbatim(text);
  const readings = [sent, ...readingsOf(text).filter((reading) => reading.text !== text && !reading.via.some(isGuess))];
  for (const { 0: run, index: start } of text.includes('=') ? text.matchAll(SHORT_BASE64) : []) {
    const decoded = textOf(Buffer.from(run, 'base64'));
    if (decoded) readings.push(decodedFrom(sent, { start, end: start + run.length }, decoded, 'base64'));
  }
  return readings;
}

function isGuess(decoding: string): boolean {
  return decoding === 'leetspeak' || decoding === 'spacing';
}
