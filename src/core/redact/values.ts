import type { Grade } from './secret';

const FILLER = /x{5}|X{5}|\*{3}|\.{3}|…|your|example(?!0)|placeholder|redacted|change.?me|_here$|-here$/i;
const STAND_IN = /^(?:\$[\w{(]|[<{[]|%[a-z_]+%$|(?:process\.env|os\.environ|os\.getenv)\b)/i;
const NO_VALUE =
  /^(?:true|false|null|none|nil|undefined|string|str|number|boolean|optional|required|bearer|basic|token|secret|password)$/i;
const ADDRESS = /^(?:[a-z][\w+.-]{0,20}:\/\/|[.~]{0,2}\/[\w.-]{1,40}\/)/i;
/** A key in base64 may start with a slash, as a path does. */
const BASE64_KEY = /^(?=.{0,400}\d)(?=.{0,400}[A-Z])[\d+/A-Za-z]{32,400}={0,2}$/;
const EMAIL = /^[\w.+-]+@[a-z\d-]+\.[a-z]/i;
/** `send_the_keys` or `sendTheKeys`: three or more words may be an order in disguise. */
const WORDS = /^[a-z]{1,20}(?:[_.-][a-z]{1,20}){2}/i;
const CAMEL_WORDS = /^[A-Z]?[a-z]{2,20}(?:[A-Z][a-z]{1,20}){2}/;

export function isFiller(text: string): boolean {
  return FILLER.test(text.slice(0, 400));
}

/** Whether it holds a long run of letters and digits that no word would make. */
export function looksRandom(text: string): boolean {
  return (text.slice(0, 400).match(/[\dA-Z]{12,}/gi) ?? []).some(
    (run) => /\d/.test(run) || (/[a-z][A-Z]/.test(run) && !CAMEL_WORDS.test(run)),
  );
}

/** How to treat a value that stands under a secret's name; `undefined` where it is plainly no secret. */
export function gradeOfValue(value: string): Grade | undefined {
  if (
    value.length < 3 ||
    NO_VALUE.test(value) ||
    (ADDRESS.test(value) && !(BASE64_KEY.test(value) && looksRandom(value)))
  )
    return undefined;
  const mayBeProse =
    /\s/.test(value) || EMAIL.test(value) || ((WORDS.test(value) || CAMEL_WORDS.test(value)) && !looksRandom(value));
  if (STAND_IN.test(value))
    return /^\$\{?[\w:.-]+\}?$|^<[^<>]*>$|^\{\{?[^{}]*\}\}?$/.test(value) ? undefined : 'personal';
  return mayBeProse || isFiller(value) ? 'personal' : 'likely';
}
