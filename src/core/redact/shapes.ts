import type { NameClass } from './names';

// What a value is by its shape alone. Masking leaves in view whatever decides what runs and with what reach.

const SETTINGS = new Set(
  `true false yes no y n on off none null 0 1 enable enabled disable disabled required optional always never auto
  default strict lax allow deny all any anonymous basic bearer digest oauth oauth2 oidc saml sso ntlm kerberos iam jwt
  token apikey api-key api_key azcli cli env interactive browser device-code mtls read write readonly read-only
  readwrite read-write include omit same-origin`.split(/\s+/),
);
const OPTION = /^--?[a-z][a-z-]{0,60}(?:[ =]|$)/;
const PATH_START = /^(?:~+|\.{1,2}|[a-z]:|\\\\[\w.-]{1,60}|%\w{1,60}%)[/\\]/i;
const ABSOLUTE_PATH = /^\/(?:[a-z.][a-z_.-]{0,60}\d{0,2}|[A-Z][a-z]{2,20})\/[\p{L}\d _.:@~/-]*$/u;
const RELATIVE_PATH = /^\/?[a-z.][a-z_.-]{2,60}(?:\/[\w.@/-]*)?$/;
const FILE = /^[\p{L}\d _.@~/\\-]{1,400}\.(?:json|pem|key|crt|txt|env|ya?ml|toml|p12|pfx|db|jar|[cm]?[jt]s|py|sh)$/iu;
const HOST =
  /^(?:(?:[a-z\d-]{1,63}\.){1,12}[a-z]{2,24}|(?:\d{1,3}\.){3}\d{1,3}|localhost|\[[\da-f:]{2,45}\]|[a-z][a-z\d-]{0,62}(?=:))(?::\d{1,5})?$/;
const VERSION = /^[v^~]?\d{1,8}(?:\.\d{1,8}){1,3}(?:[+-][\w.+-]{1,80})?$|^\d{4}-\d\d-\d\d(?:-[a-z]{1,20})?$/;
const DIGEST = /^(?:sha\d{1,3}|md5|blake\w{1,2})[:=-][\w+/=]{16,200}$/i;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const HEX = /^[\da-f]{7,128}$/i;

export const isUrl = (text: string): boolean => /^[a-z\d][\w+.:-]{0,40}:\/\//i.test(text);
export const isHost = (text: string): boolean => HOST.test(text);
export const isUuid = (text: string): boolean => UUID.test(text);
export const isHex = (text: string): boolean => HEX.test(text);

/** A key in base64 may start with a slash too. */
export function isPath(text: string): boolean {
  const isKey = /^[\d+/A-Za-z]{32,400}$/.test(text) && /^\/[^/]{1,3}\//.test(text) && isRandom(text);
  return PATH_START.test(text) || FILE.test(text) || (ABSOLUTE_PATH.test(text) && !isKey && !/^\/[^/]\//.test(text));
}

/** A word such as `yes`, or an option such as `--read-only`. */
export function isSwitch(text: string): boolean {
  return SETTINGS.has(text.toLowerCase()) || /^--[a-z][a-z-]{0,60}$/.test(text);
}

/** No secret under any name. */
export function isSetting(text: string): boolean {
  return text === '' || isSwitch(text) || OPTION.test(text) || isUrl(text) || isPath(text);
}

/** No secret, unless its name says that it is one. */
export function isOrdinary(text: string): boolean {
  return (
    isSetting(text) ||
    [HOST, VERSION, DIGEST, /^\d{1,6}$/].some((shape) => shape.test(text)) ||
    (text.includes('/') && RELATIVE_PATH.test(text))
  );
}

/** Whether a literal value under a name with a secret's word is to be taken for the secret. */
export function isSecretUnder(name: NameClass, text: string): boolean {
  if (name === 'holds') return !isSetting(text);
  if (isOrdinary(text)) return false;
  return name === 'mentions' || isRandom(text) || /^(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{8,}$/i.test(text);
}

/** The share of its letters and digits that belong to nothing that could be a word or a number. */
function gibberishShare(text: string): number {
  const pieces = text.match(/[A-Z]?[a-z]+|[A-Z]{1,400}(?![a-z])|\d+/g) ?? [];
  const hasSmallLetters = /[a-z]/.test(text);
  const isWord = (piece: string, index: number): boolean =>
    /\d/.test(piece)
      ? index === pieces.length - 1 && piece.length <= 8
      : (hasSmallLetters && /^(?:[A-Z]{3,5}|To|Of|By|In|Id)$/.test(piece)) ||
        (piece.length >= 3 && /[aeiouy]/i.test(piece) && !/[^aeiouy]{5}|q[^ul]|[jvxz][^aeiouypt]/i.test(piece));
  return pieces.filter((piece, index) => !isWord(piece, index)).join('').length / pieces.join('').length;
}

/** It changes between digits, capitals and small letters more often than any words do. */
function isChoppy(run: string): boolean {
  return (
    (run.match(/\d[a-z]/gi) ?? []).length >= 3 || (run.match(/[a-z][A-Z]/g) ?? []).length >= Math.max(4, run.length / 5)
  );
}

/** Long, and made by no person. */
export function isRandom(whole: string): boolean {
  const text = whole.slice(0, 400);
  if (text.length < 16 || /\s/.test(text)) return false;
  if (isUuid(text) || /^\d{24}|(?<![\da-z])(?=[a-f]{0,15}\d)(?=\d{0,15}[a-f])[\da-f]{16}/i.test(text)) return true;
  const runs = text.match(/[\dA-Z]{12,}/gi) ?? [];
  if (runs.some((run) => gibberishShare(run) >= 0.35 || isChoppy(run))) return true;
  // Signs cut base64 and generated passwords into short runs.
  const isMixed = /[a-z][A-Z]/.test(text) && !/[[\\]/.test(text);
  const turns = /^[\w+/-]{22,}={0,2}$/.test(text) ? (text.match(/\d[a-z]/gi) ?? []).length : 0;
  if (turns >= 4 && /[A-Z]/.test(text) && /[a-z]/.test(text) && gibberishShare(text) >= 0.25) return true;
  const isJumbled = turns > 0 && /[A-Z]{2}[a-z]|[a-z][A-Z]{3}/.test(text);
  return isMixed && gibberishShare(text) >= (isJumbled ? 0.25 : 0.5);
}
