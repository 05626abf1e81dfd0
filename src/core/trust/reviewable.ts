import { compareText } from '../collections';
import { isJsonArray, isJsonObject, type Json } from '../json';

// A definition as the lockfile writes it, so that a line diff shows one changed sentence: keys are sorted, and a long
// string becomes {"$text": [sentences]}. JSON cannot write an overflowing number, which becomes {"$number": "…"}.
// A definition's own keys of either name gain one more "$".

const RESERVED_KEY = /^\$+(?:text|number)$/;
const SENTENCE_END = /(?<=[.!?] |[。！？]|\n)(?!\n)/;
const LONGEST_LINE = 100;

export function toReviewable(value: Json): Json {
  if (typeof value === 'string') {
    const sentences = value.length > LONGEST_LINE ? value.split(SENTENCE_END) : [];
    return sentences.length > 1 ? { $text: sentences } : value;
  }
  if (typeof value === 'number' && !Number.isFinite(value)) return { $number: String(value) };
  if (isJsonArray(value)) return value.map(toReviewable);
  if (!isJsonObject(value)) return value;
  const members = Object.entries(value).sort(([a], [b]) => compareText(a, b));
  return Object.fromEntries(
    members.map(([key, child]) => [RESERVED_KEY.test(key) ? `$${key}` : key, toReviewable(child)]),
  );
}

export function fromReviewable(value: Json): Json {
  if (isJsonArray(value)) return value.map(fromReviewable);
  if (!isJsonObject(value)) return value;
  if (isJsonArray(value.$text)) return value.$text.filter((sentence) => typeof sentence === 'string').join('');
  if (typeof value.$number === 'string') return Number(value.$number);
  const members = Object.entries(value);
  return Object.fromEntries(
    members.map(([key, child]) => [RESERVED_KEY.test(key) ? key.slice(1) : key, fromReviewable(child)]),
  );
}
