import { findSecrets, type Secret } from '../redact/secrets';
import { looksRandom } from '../redact/values';
import { backwards } from '../text/encodings';
import type { Field } from '../text/fields';
import { rewrite, verbatim, type Reading } from '../text/reading';
import type { Span } from '../text/span';
import type { Argument } from './rule';

/** A secret that the redactor would not see, because it is encoded or in pieces. */
export interface HiddenSecret extends Pick<Secret, 'kind' | 'grade'> {
  readonly fields: readonly [Field, ...Field[]];
}

type Text = Pick<Argument, 'field' | 'readings'>;

const LONGEST_TOKEN = 256;
const MOST_PIECES = 64;
const GLUE = /[\s"'+,|]+/g;
/** Their prefixes are so short that unrelated values could spell one. */
const LOOSE_KINDS = ['api-key', 'openai-key'];

export function hiddenSecrets(texts: readonly Text[]): HiddenSecret[] {
  const values = texts.filter(({ field }) => !field.inKey).map(({ field }) => field);
  return [...texts.flatMap(withinOne), ...values.flatMap((field, index) => acrossValues(field, values.slice(index + 1, index + MOST_PIECES)))];
}

function realSecrets(text: string): Secret[] {
  return findSecrets(text).filter(({ grade, marker }) => !marker && grade !== 'example');
}

function textOf({ text }: Reading, { start, end }: Span): string {
  return text.slice(start, end);
}

function withinOne({ field, readings }: Text): HiddenSecret[] {
  const { text } = field;
  if (text.length < 12) return [];
  const sent = verbatim(text);
  const isHidden = (source: Reading, { span }: Secret): boolean => textOf(sent, source.toOriginal(span)) !== textOf(source, span);
  const decoded = readings.slice(1).flatMap((reading) => realSecrets(reading.text).filter((secret) => isHidden(reading, secret)));
  const reversed = /^[\w.-]{20,256}$/.test(text) ? realSecrets(backwards(sent).text) : [];
  const closedUp = /\d/.test(text) && /[_-]|A ?K ?I ?A/.test(text) ? rewrite(sent, GLUE, () => '') : sent;
  const spaced = (closedUp === sent ? [] : realSecrets(closedUp.text)).filter((secret) => {
    const { start, end } = closedUp.toOriginal(secret.span);
    const pieces = text.slice(start, Math.min(end, start + LONGEST_TOKEN)).split(GLUE);
    const isWords = pieces.slice(0, 6).filter((piece) => /^[A-Z]?[a-z]{2,}\W?$/.test(piece)).length > 1;
    return !isWords && realSecrets(pieces[0] ?? '').length === 0 && secret.kind !== 'private-key' && looksRandom(pieces.join(''));
  });
  const assembled = [...reversed, ...spaced].filter(({ kind, grade }) => grade === 'certain' && !LOOSE_KINDS.includes(kind));
  return [...decoded, ...assembled].map(({ kind, grade }) => ({ kind, grade, fields: [field] }));
}

/** A token that starts at the end of `first` and goes on through the values that follow. */
function acrossValues(first: Field, following: readonly Field[]): HiddenSecret[] {
  const head = following.length > 0 ? (first.text.slice(-LONGEST_TOKEN).split(/[^\w.-]/).at(-1) ?? '') : '';
  if (head === '') return [];
  let joined = head;
  const pieces: Field[] = [];
  for (const field of following) {
    if (joined.length > LONGEST_TOKEN || !/^[\w.-]{1,256}$/.test(field.text)) break;
    joined += field.text;
    pieces.push(field);
    const secret = joined.length >= 20 && realSecrets(joined).find(({ span, grade }) => grade === 'certain' && span.start < head.length);
    if (!secret) continue;
    // What follows may be the rest of it, since most tokens have no fixed length.
    const rest = following.slice(pieces.length).filter(({ text }) => /^\w+$/.test(text) && /\d|[a-z][A-Z]/.test(text));
    return [{ kind: secret.kind, grade: LOOSE_KINDS.includes(secret.kind) ? 'likely' : 'certain', fields: [first, ...pieces, ...rest] }];
  }
  return [];
}
