import { mapText, type Json } from '../json';
import { gradeUnder } from './credentials';
import { knownSecrets } from './known';
import { markerOf } from './marker';
import { secretsByPlace } from './places';
import { findSecrets } from './secrets';
import { isSwitch } from './shapes';

export interface RedactOptions {
  /** Also hide e-mail addresses, card numbers and whatever else stands under a secret's name. */
  readonly thorough?: boolean;
  /** Tag each marker, so that a diff shows a changed secret as changed. */
  readonly tagged?: boolean;
  /** Leave a switch such as `yes` in view, whatever its name. */
  readonly keepsSwitches?: boolean;
  /** Leave e-mail addresses in view, also where the search is thorough. */
  readonly keepsRecipients?: boolean;
  /** Literal secrets, hidden in their common encodings too, by tagged markers. */
  readonly known?: readonly string[];
  /** As `known`, for what `secretsByPlace` found. These get no tag, which would give away a short password. */
  readonly placed?: readonly string[];
}

/** A marker can make a new word boundary beside it and so uncover a neighbour; real text needs two passes at most. */
const MOST_PASSES = 4;

function hide(
  text: string,
  { thorough, tagged, keepsRecipients, known = [], placed = [] }: RedactOptions,
  onHidden?: (kind: string) => void,
): string {
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    let result = '';
    let copied = 0;
    const repeated = knownSecrets(text, known);
    const tagStarts = new Set(repeated.map(({ span }) => span.start));
    for (const { kind, span, marker } of findSecrets(text, thorough, [...repeated, ...knownSecrets(text, placed)])) {
      if (marker || (keepsRecipients && kind === 'email')) continue;
      const hasTag = tagged === true || tagStarts.has(span.start);
      result += text.slice(copied, span.start) + markerOf(kind, hasTag ? text.slice(span.start, span.end) : undefined);
      copied = span.end;
      onHidden?.(kind);
    }
    if (copied === 0) break;
    text = result + text.slice(copied);
  }
  return text;
}

/** Hides secrets and personal data, and counts them by kind. */
export function redact(
  text: string,
  options: Pick<RedactOptions, 'known' | 'keepsRecipients'> = {},
): { readonly text: string; readonly counts: Readonly<Record<string, number>> } {
  const counts: Record<string, number> = {};
  return {
    text: hide(
      text,
      { ...options, thorough: true, placed: secretsByPlace(text) },
      (kind) => (counts[kind] = (counts[kind] ?? 0) + 1),
    ),
    counts,
  };
}

/** For evidence and diffs, where an attacker's address must stay in view. */
export function redactSecrets(text: string, { known }: Pick<RedactOptions, 'known'> = {}): string {
  return hide(text, { known });
}

function redactString(text: string, name: string | undefined, options: RedactOptions): string {
  const hidden = hide(text, options);
  const isOnlyMarker = hidden.endsWith(']') && /^(?:\w+ )?\[REDACTED:[\w#-]+\]$/.test(hidden);
  const isKept = isOnlyMarker || (options.keepsSwitches === true && isSwitch(text));
  const grade = name === undefined || isKept ? undefined : gradeUnder(name, text);
  return grade === 'likely' || (grade && options.thorough)
    ? markerOf('secret', options.tagged ? text : undefined)
    : hidden;
}

/** Redacts every key and string, and values that only their key or option marks as secret. It returns `value` itself if clean. */
export function redactJson(value: Json, asked: RedactOptions = {}): Json {
  const options = asked.thorough ? { ...asked, placed: [...(asked.placed ?? []), ...secretsByPlace(value)] } : asked;
  const redactValue = (member: string | number, name: string | undefined): Json => {
    const text = String(member);
    const hidden =
      typeof member === 'string' || options.thorough || options.known?.includes(text)
        ? redactString(text, name, options)
        : text;
    return hidden === text ? member : hidden;
  };
  // The position keeps two redacted keys from becoming one.
  const redactKey = (key: string, index: number): string => {
    const hidden = hide(key, options);
    return hidden === key ? key : `${hidden} (${index})`;
  };
  return mapText(value, redactValue, redactKey);
}
