import { isJsonArray, isJsonObject, type Json } from '../../core/json';
import { closingQuote, type Frame } from './frame';

/** Writes `value`, which is a part of the frame or was made from its part `original`. */
export type Speller = (value: Json, original?: Json) => string;

/** JSON.stringify would round 1234567890123456789 and turn 1.0 into 1. A speller writes numbers as the frame has them. */
export function spellerOf({ text, value: root }: Frame): Speller {
  const quoted = withNumbersQuoted(text);
  if (quoted === undefined) return (value) => JSON.stringify(value);
  // Each object and array has a twin of the same shape, in which such numbers are their own text.
  const twins = new Map<Json | undefined, Json | undefined>();
  const pair = (value: Json | undefined, twin: Json | undefined): void => {
    if (typeof value !== 'object' || value === null) return;
    twins.set(value, twin);
    for (const [key, member] of Object.entries(value)) pair(member, memberOf(twin, key));
  };
  pair(root, JSON.parse(quoted) as Json);

  const write = (value: Json, counterpart: Json | undefined): string => {
    if (typeof value === 'number' && typeof counterpart === 'string' && Number(counterpart) === value)
      return NUMBER.test(counterpart) ? counterpart : JSON.stringify(value);
    const twin = twins.get(value) ?? counterpart;
    if (isJsonArray(value)) return `[${value.map((member, index) => write(member, memberOf(twin, index))).join(',')}]`;
    if (!isJsonObject(value)) return JSON.stringify(value);
    const members = Object.entries(value).filter(([, member]) => member !== undefined);
    return `{${members.map(([key, member]) => `${JSON.stringify(key)}:${write(member, memberOf(twin, key))}`).join(',')}}`;
  };
  return (value, original) => write(value, twins.get(original));
}

const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i;

function memberOf(container: Json | undefined, key: string | number): Json | undefined {
  return typeof container === 'object' && container !== null ? (container as Record<string, Json>)[key] : undefined;
}

/** Quotes the numbers that JSON.stringify would write otherwise. `undefined` if there are none. */
function withNumbersQuoted(json: string): string | undefined {
  const token = /"|-?\d[\d+.e-]*/gi;
  let quoted = '';
  let copied = 0;
  for (let match = token.exec(json); match; match = token.exec(json)) {
    const [literal] = match;
    if (literal === '"') token.lastIndex = closingQuote(json, match.index) + 1;
    else if (JSON.stringify(Number(literal)) !== literal) {
      quoted += `${json.slice(copied, match.index)}"${literal}"`;
      copied = token.lastIndex;
    }
  }
  return copied === 0 ? undefined : quoted + json.slice(copied);
}
