import { PROVIDERS } from '../redact/providers';
import { findSecrets, type Secret } from '../redact/secrets';
import { looksRandom } from '../redact/values';
import { backwards } from '../text/encodings';
import type { Field } from '../text/fields';
import { rewrite, verbatim, type Reading } from '../text/reading';
import type { Span } from '../text/span';
import type { ArgumentPart } from './arguments';

/** A secret that the redactor would not see, because it is encoded or in pieces. */
export interface HiddenSecret extends Pick<Secret, 'kind' | 'grade'> {
  readonly fields: readonly [Field, ...Field[]];
}

const LONGEST_TOKEN = 256;
const MOST_PIECES = 64;
const GLUE = /[\s"'+,|]{1,16}/g;
/** Their prefixes are so short that unrelated values could spell one. */
const LOOSE_KINDS = ['api-key', 'openai-key'];

/** A token, even with something else joined to its end. */
const TOKEN_START = new RegExp(
  Object.values(PROVIDERS)
    .map(({ source }) => source.replace(/\\b$/, ''))
    .join('|'),
);

export function hiddenSecrets(texts: readonly ArgumentPart[]): HiddenSecret[] {
  const values = texts.filter(({ field }) => !field.inKey).map(({ field }) => field);
  return [
    ...texts.flatMap(withinOne),
    ...values.flatMap((field, index) => acrossValues(field, piecesAfter(values, index))),
  ];
}

function realSecrets(text: string): Secret[] {
  return findSecrets(text).filter(({ grade, marker }) => !marker && grade !== 'example');
}

function textOf({ text }: Reading, { start, end }: Span): string {
  return text.slice(start, end);
}

function withinOne({ field, readings }: ArgumentPart): HiddenSecret[] {
  const { text } = field;
  if (text.length < 12) return [];
  const sent = verbatim(text);
  const isHidden = (source: Reading, { span }: Secret): boolean =>
    textOf(sent, source.toOriginal(span)) !== textOf(source, span);
  const decoded = readings
    .slice(1)
    .flatMap((reading) => realSecrets(reading.text).filter((secret) => isHidden(reading, secret)));
  const reversed = /^[\w.-]{20,256}$/.test(text) ? realSecrets(backwards(sent).text) : [];
  const closedUp = /\d/.test(text) && /[_-]|A ?K ?I ?A/.test(text) ? rewrite(sent, GLUE, () => '') : sent;
  const spaced = (closedUp === sent ? [] : realSecrets(closedUp.text)).filter((secret) => {
    const { start, end } = closedUp.toOriginal(secret.span);
    const pieces = text.slice(start, Math.min(end, start + LONGEST_TOKEN)).split(GLUE);
    const isWords = pieces.slice(0, 6).filter((piece) => /^[A-Z]?[a-z]{2,}\W?$/.test(piece)).length > 1;
    return (
      !isWords &&
      pieces.every((piece) => realSecrets(piece).length === 0) &&
      secret.kind !== 'private-key' &&
      looksRandom(pieces.join(''))
    );
  });
  const assembled = [...reversed, ...spaced].filter(
    ({ kind, grade }) => grade === 'certain' && !LOOSE_KINDS.includes(kind),
  );
  return [...decoded, ...assembled].map(({ kind, grade }) => ({ kind, grade, fields: [field] }));
}

/** The values that follow, as far as they could be parts of one token. */
function piecesAfter(values: readonly Field[], index: number): Field[] {
  const pieces: Field[] = [];
  for (
    let length = 0, next = values[index + 1];
    next && length < LONGEST_TOKEN;
    next = values[index + 1 + pieces.length]
  ) {
    if (pieces.length === MOST_PIECES || !/^[\w.-]{1,256}$/.test(next.text)) break;
    length += next.text.length;
    pieces.push(next);
  }
  return pieces;
}

/** A token that starts at the end of `first` and goes on through the values that follow. */
function acrossValues(first: Field, following: readonly Field[]): HiddenSecret[] {
  const head =
    following.length > 0
      ? (first.text
          .slice(-LONGEST_TOKEN)
          .split(/[^\w.-]/)
          .at(-1) ?? '')
      : '';
  const start = head ? following.reduce((all, { text }) => all + text, head).search(TOKEN_START) : -1;
  if (start === -1 || start >= head.length) return [];
  let joined = head;
  const pieces: Field[] = [];
  for (const field of following) {
    joined += field.text;
    pieces.push(field);
    const secret = realSecrets(joined).find(({ span, grade }) => grade === 'certain' && span.start < head.length);
    if (!secret) continue;
    // What follows may be the rest of it, since most tokens have no fixed length.
    const rest = following.slice(pieces.length).filter(({ text }) => /^\w+$/.test(text) && /\d|[a-z][A-Z]/.test(text));
    return [
      {
        kind: secret.kind,
        grade: LOOSE_KINDS.includes(secret.kind) ? 'likely' : 'certain',
        fields: [first, ...pieces, ...rest],
      },
    ];
  }
  return [];
}
