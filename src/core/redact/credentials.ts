import { isSecretName, isVagueName } from './names';
import { ending, matchesOf, type Grade, type Secret } from './secret';
import { gradeOfValue, looksRandom } from './values';

// Secrets that are known by their place rather than by a provider's prefix.

const JWT = /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{3,}\.[\w-]*/g;
const AUTHORISATION = /(authorization\\?["']? ?[:=] ?\\?["']?)?\b(?:bearer|basic|token|apikey) {1,3}([\w+./=~-]{4,})/gi;
const SEPARATOR =
  /(?:token|secret|pass(?:w(?:or)?d|phrase)?|pwd?|key|credentials?|auth(?:orization)?|cookie|pat|jwt|sig)(\\?["']? {0,3}(?:=>|[:=]) {0,3}| (?=[^\s-]))/gi;
const VALUE = /\\?"([^\n"\\]{1,400})\\?"|'([^\n']{1,400})'|["']?(<[\w ]{1,60}>(?!\S)|[^\s"&',;]+)/y;

export function jsonWebTokens(text: string): Secret[] {
  return matchesOf(JWT, text).map((match) => ending(match, match[0].length, 'jwt', 'likely'));
}

export function authorisationValues(text: string): Secret[] {
  return matchesOf(AUTHORISATION, text).flatMap((match) => {
    const [whole, header, value = ''] = match;
    const isCredential =
      looksRandom(value) || (/^b/i.test(whole) && value.length >= 8 && /\d[a-z]|[a-z]\d|=$/i.test(value));
    const grade = header !== undefined || isCredential ? gradeOfValue(value) : undefined;
    return grade ? ending(match, value.length, 'authorization', grade) : [];
  });
}

/** What a value is worth under `name`, where `name` is a key, a variable or an option. */
export function gradeUnder(name: string, value: string): Grade | undefined {
  if (!isSecretName(name) || (isVagueName(name) && !/^[A-Z][\dA-Z]*_\w+$/.test(name) && !looksRandom(value)))
    return undefined;
  return gradeOfValue(value);
}

/** `password=x`, `"apiKey": "x"`, `token: x` and `--token x`. */
export function assignedSecrets(text: string): Secret[] {
  const secrets: Secret[] = [];
  let covered = 0;
  for (const match of matchesOf(SEPARATOR, text)) {
    const [whole, separator = ''] = match;
    const from = match.index + whole.length;
    if (from < covered) continue;
    const lead = text.slice(Math.max(0, match.index - 40), from - separator.length);
    if (separator === ' ' && !lead.includes('--')) continue;
    const name = lead.split(/[^\w.-]/).at(-1) ?? '';
    if (separator === ' ' && !name.startsWith('--')) continue;
    // The colon of `1password://` or of an ARN is part of an address.
    if (
      separator === ':' &&
      (text.startsWith('//', from) || /\barn:\S*$/.test(text.slice(Math.max(0, from - 100), from)))
    )
      continue;

    VALUE.lastIndex = from;
    const found = VALUE.exec(text);
    const bare = found?.[3];
    const value = found?.[1] ?? found?.[2] ?? bare;
    if (!found || value === undefined) continue;
    const start = from + found[0].indexOf(value);
    const end = start + value.length;
    const grade = gradeUnder(name, value);
    // A long value is read once, however many names it holds.
    if (grade === 'likely' || value.length > 400) covered = end;
    if (!grade) continue;
    // In "token: the caller's token", a word follows the colon, not a value.
    const isWord =
      bare !== undefined &&
      !separator.includes('=') &&
      /^[(`*]{0,2}\p{L}{1,20}[).:`*]{0,3}$/u.test(bare) &&
      !looksRandom(bare);
    if (!isWord || !/^ \p{L}/u.test(text.slice(end, end + 2)))
      secrets.push({ kind: 'secret', grade: isWord ? 'personal' : grade, span: { start, end } });
  }
  return secrets;
}
