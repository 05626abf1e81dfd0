import { isJsonArray, isJsonObject, type Json, type JsonArray, type JsonObject } from '../json';
import { commandPasswords } from './commands';
import { classOfName, isVagueName } from './names';
import { isRandom, isSecretUnder } from './shapes';
import { gradeOfValue } from './values';

// Secrets in a call that only their neighbours give away.

const LABEL_KEY = /^(?:name|key|label|field|field_?name|header|variable|id|element|selector|placeholder|type|title)$/i;
const VALUE_KEY = /^(?:value|val|text|new_?value|string_?value|content|input|keys)$/i;
/** A form field's label, not a sentence that speaks of a password. */
const LABEL = /^\S{1,80}(?: \S{1,30}){0,3}$/;
const FIELD_ENDING = /[ _-](?:input|field|text ?box|box)\b.*/i;

/** The literal secrets under a name that only mentions one, beside a label such as `"name": "Password"`, or in an argv. */
export function secretsByPlace(value: Json): string[] {
  if (typeof value === 'string') return secretsByPlace(embeddedJson(value));
  if (isJsonArray(value)) return [...inList(value), ...value.flatMap(secretsByPlace)];
  return isJsonObject(value) ? [...inObject(value), ...Object.values(value).flatMap(secretsByPlace)] : [];
}

function embeddedJson(text: string): Json {
  try {
    return /^\s*[[{]/.test(text) ? (JSON.parse(text) as Json) : null;
  } catch {
    return null;
  }
}

function inObject(object: JsonObject): string[] {
  const members = Object.entries(object);
  const labels = members.flatMap(([key, label]) => (LABEL_KEY.test(key) && typeof label === 'string' ? label : []));
  const values = members.flatMap(([key, value]) => (VALUE_KEY.test(key) ? [value] : []));
  const { command, args } = object;
  return [
    ...members.flatMap(([key, value]) => secretsUnder(key, isJsonObject(value) ? value.value : value)),
    ...labels.flatMap((label) => values.flatMap((value) => labelled(label, value))),
    ...(typeof command === 'string' && isJsonArray(args) ? inList([command, ...args]) : []),
  ];
}

function inList(list: JsonArray): string[] {
  const line = list.filter((word) => typeof word === 'string').join(' ');
  const [label, value] = list;
  return [
    ...commandPasswords(line).map(({ start, end }) => line.slice(start, end)),
    ...(list.length === 2 && typeof label === 'string' && !/^[a-z_]+$/.test(label) ? labelled(label, value) : []),
  ];
}

function labelled(label: string, value: Json | undefined): string[] {
  return LABEL.test(label) && !/\.\w{1,4}$|\//.test(label) ? secretsUnder(label.replace(FIELD_ENDING, ''), value) : [];
}

export function secretsUnder(name: string, value: Json | undefined): string[] {
  const kind = classOfName(name);
  if (!kind || (typeof value !== 'string' && typeof value !== 'number')) return [];
  const text = String(value).replace(/^(?:bearer|basic|token) /i, '');
  // A call's `key` or `pageToken` is mostly what it seems.
  const isVague = kind === 'describes' || (kind === 'mentions' && isVagueName(name) && !/^[A-Z\d]+_/.test(name));
  if (isVague) return isRandom(text) && !/id$/i.test(name) && isSecretUnder(kind, text) ? [text] : [];
  return gradeOfValue(text) && isSecretUnder(/pin|otp|cv[cv]/i.test(name) ? 'holds' : kind, text) ? [text] : [];
}
