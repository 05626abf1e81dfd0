import { exactReadingsOf } from './arguments';
import { hiddenSecrets } from './hidden-secrets';
import { SECRET_REACH } from '../encode/plain';
import { isJsonArray, isJsonObject, type Json } from '../json';
import { clip } from '../phrases';
import { markerOf } from '../redact/marker';
import { secretsByPlace } from '../redact/places';
import { redactJson, type RedactOptions } from '../redact/redact';
import { fieldsOf } from '../text/fields';

/** In characters; each member of an array or object counts as some. */
const ROOM = { value: 8 * 1024, text: 2 * 1024, member: 8 };
const CUT = '…';

export type TracedSecrets = Pick<RedactOptions, 'known' | 'placed'>;

/** The secrets among a call's arguments, which its result may repeat with nothing to mark them. */
export function secretsOfCall(input: Json): string[] {
  return secretsByPlace(shortened(input, { left: ROOM.value }, (text) => text.slice(0, ROOM.text), ROOM.text));
}

/** A copy that is fit for a log: short, and with no secret or personal data, however it was encoded or split. */
export function traceable(value: Json, secrets: TracedSecrets = {}, longestText = ROOM.text): Json {
  // Cut loosely at first, since a secret that is cut in two is no longer recognised.
  const whole = shortened(
    value,
    { left: ROOM.value },
    (text) => text.slice(0, longestText + SECRET_REACH).replaceAll('[REDACTED:', '[redacted:'),
    longestText,
  );
  const texts = fieldsOf(whole).map((field) => ({ field, readings: exactReadingsOf(field.text) }));
  const markers = new Map(
    hiddenSecrets(texts).flatMap(({ kind, fields }) => fields.map(({ text }) => [text, markerOf(kind)])),
  );
  const hidden =
    markers.size > 0 ? shortened(whole, { left: Infinity }, (text) => markers.get(text) ?? text, longestText) : whole;
  return shortened(
    redactJson(hidden, { ...secrets, thorough: true }),
    { left: Infinity },
    (text) => clip(text, longestText),
    longestText,
  );
}

export function traceableText(text: string, longest: number, secrets?: TracedSecrets): string {
  return traceable(text, secrets, longest) as string;
}

/** A copy with `change` applied to each key and string, which stops when the room is used up. */
function shortened(value: Json, room: { left: number }, change: (text: string) => string, longestText: number): Json {
  const copyText = (text: string): string => {
    room.left -= Math.min(text.length, longestText);
    return change(text);
  };
  const copy = (member: Json): Json => {
    room.left -= ROOM.member;
    if (typeof member === 'string') return copyText(member);
    if (isJsonArray(member)) return within(member, copy, CUT);
    if (!isJsonObject(member)) return member;
    return Object.fromEntries(
      within(Object.keys(member), (key): [string, Json] => [copyText(key), copy(member[key] ?? null)], [CUT, CUT]),
    );
  };
  const within = <From, To>(members: readonly From[], copyMember: (member: From) => To, cut: To): To[] => {
    const copied: To[] = [];
    for (const member of members) {
      if (room.left <= 0) return [...copied, cut];
      copied.push(copyMember(member));
    }
    return copied;
  };
  return copy(value);
}
