import type { Span } from '../text/span';
import { commandPasswords } from './commands';
import { isSecretName } from './names';
import { secretsUnder } from './places';
import { matchesOf, type Secret } from './secret';

// Where a secret may well stand, but ordinary words may too. The group is what gets hidden.

const PASSWORD = String.raw`(?:passw(?:or)?d|passphrase|secret)`;
const NAME = String.raw`(?:${PASSWORD}|token|api_?key)`;

const PLACES = [
  // Reads like a type or a variable, and is the password of many a test system.
  String.raw`${PASSWORD}=(secret|password|\w{1,2})(?![^\s"&',;])`,
  String.raw`${NAME}=(\$[a-z]{1,40}\d\w{0,40})`,
  // A password may hold the characters that part one pair from the next.
  String.raw`${PASSWORD}=([^\s"&',;]{1,200}(?:[&,;](?![\w .-]{1,40}=)[^\s"&',;]{1,200}){1,20})`,
  String.raw`${NAME}[:=]\t{1,8}(\S{1,400})`,
  String.raw`<[\w:-]{0,40}${NAME}>([^\s<][^\n<]{0,400})</`,
  String.raw`authorization: ?((?:digest|negotiate|ntlm|oauth|hawk|dpop|aws4-hmac-sha256) \S[^\n\r]{0,4000})`,
  String.raw`\b(?:identified(?: with \w{1,40})? by|(?:with|login|encrypted|set) password(?: ?=)?) ['"]([^\n'"]{1,200})`,
  String.raw`\b(?:machine|login) \S{1,200}\s{1,8}password (\S{1,200})`,
  String.raw`hooks\.slack\.com/services/\w{1,20}/\w{1,20}/(\w{1,80})`,
].map((place) => new RegExp(place, 'dgi'));

const ASSIGNMENT = /=(?<=([\w.-]{2,64})=)(?:"([^\n"]{1,400})"|'([^\n']{1,400})'|([^\s"&',;]{1,400}))/dg;

/** `DBPASS=x` and `API_KEY_PROD=x`, whose names do not end in a secret's word. */
function assignedUnderAnyWord(text: string): Span[] {
  return matchesOf(ASSIGNMENT, text).flatMap(({ 1: name = '', indices }) => {
    const [start = 0, end = 0] = indices?.slice(2).find(Boolean) ?? [];
    const value = text.slice(start, end);
    return !isSecretName(name) && secretsUnder(name, value).length > 0 ? { start, end } : [];
  });
}

export function doubtfulSecrets(text: string): Secret[] {
  const placed = PLACES.flatMap((place) => matchesOf(place, text)).map((match): Span => {
    const [start = 0, end = 0] = match.indices?.[1] ?? [];
    return { start, end };
  });
  return [...placed, ...commandPasswords(text), ...assignedUnderAnyWord(text)].map((span) => ({
    kind: 'secret',
    grade: 'personal',
    span,
  }));
}
