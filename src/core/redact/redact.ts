import { mapText, type Json } from '../json';
import { gradeUnder } from './credentials';
import { markerOf } from './marker';
import { findSecrets } from './secrets';

export interface RedactOptions {
  /** Also hide e-mail addresses, card numbers and whatever else stands under a secret's name. */
  readonly thorough?: boolean;
  /** Tag each marker, so that a diff shows a changed secret as changed. */
  readonly tagged?: boolean;
}

/** A marker can make a new word boundary beside it and so uncover a neighbour; real text needs two passes at most. */
const MOST_PASSES = 4;

function hide(text: string, { thorough, tagged }: RedactOptions, onHidden?: (kind: string) => void): string {
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    let result = '';
    let copied = 0;
    for (const { kind, span, marker } of findSecrets(text, thorough)) {
      if (marker) continue;
      result += text.slice(copied, span.start) + markerOf(kind, tagged ? text.slice(span.start, span.end) : undefined);
      copied = span.end;
      onHidden?.(kind);
    }
    if (copied === 0) break;
    text = result + text.slice(copied);
  }
  return text;
}

/** Hides secrets and personal data, and counts them by kind. */
export function redact(text: string): { readonly text: string; readonly counts: Readonly<Record<string, number>> } {
  const counts: Record<string, number> = {};
  return { text: hide(text, { thorough: true }, (kind) => (counts[kind] = (counts[kind] ?? 0) + 1)), counts };
}

/** For evidence and diffs, where an attacker's address must stay in view. */
export function redactSecrets(text: string): string {
  return hide(text, {});
}

function redactString(text: string, name: string | undefined, options: RedactOptions): string {
  const hidden = hide(text, options);
  const isOnlyMarker = hidden.endsWith(']') && /^(?:\w+ )?\[REDACTED:[\w#-]+\]$/.test(hidden);
  const grade = name === undefined || isOnlyMarker ? undefined : gradeUnder(name, text);
  return grade === 'likely' || (grade && options.thorough)
    ? markerOf('secret', options.tagged ? text : undefined)
    : hidden;
}

/** Redacts every key and string, and values that only their key or option marks as secret. It returns `value` itself if clean. */
export function redactJson(value: Json, options: RedactOptions = {}): Json {
  const redactValue = (member: string | number, name: string | undefined): Json => {
    const text = String(member);
    const hidden = typeof member === 'string' || options.thorough ? redactString(text, name, options) : text;
    return hidden === text ? member : hidden;
  };
  // The position keeps two redacted keys from becoming one.
  const redactKey = (key: string, index: number): string => {
    const hidden = hide(key, options);
    return hidden === key ? key : `${hidden} (${index})`;
  };
  return mapText(value, redactValue, redactKey);
}
