import { hostSpans } from '../redact/addresses';
import { isIdentifierName, isRevisionName } from '../redact/names';
import { isHex, isHost, isOrdinary, isPath, isRandom, isUuid } from '../redact/shapes';
import type { NamedWord, Word } from './entry';
import { isLiteral, secretIn, type EntrySecret } from './secret-slots';
import { steersPrograms } from './variables';
import { sliceWord } from './words';

// Secrets of no known format, anywhere in a value: in a script, a connection string, embedded JSON or a URL's path.

const VARIABLE = /\$?\{(?!\w{1,256}:-)[\w:./-]{1,256}\}|\$[A-Z_]{2,256}\b/g;
const FOLDER_VARIABLE = /folder|home|root|dir|path|cwd|profile|appdata/i;
const PIECE = /[^\s"'`,;&|?(){}[\]<>]+/g;
const ASSIGNMENT = /^([\w.-]{1,64})(?:=(?!=?$)|:-)/;
const NAME_BEFORE = /([\w.-]{1,64})\\?["'] ?: ?\\?["']$|([\w.-]{1,64})=["']$|(--[\w-]{1,64}) ["']?$/;
const LOGIN =
  /^(?:jdbc:\w{1,20}:\w{1,20}:(\w{1,64})\/|([\w.-]{1,64}):|(\w{1,64})\/)(\S{1,256})@(?:\/\/)?([\w.:-]{1,256})/;
/** What stands before a colon and an `@` and is no user. */
const NO_USER =
  /^(?:mailto|to|from|b?cc|user|group|serviceAccount|sips?|xmpp|acct|npm|jsr|pypi|github|gitlab|git|env|input)$/;
/** ODBC quotes a value in braces, and doubles a closing one inside it. */
const BRACED_PASSWORD = /(?:^|;) ?(?:pwd|password)=\{(?!env:|file:)((?:[^}]|\}\}){1,256})\}/dgi;
const REVISION_STEP =
  /\/(?:commits?|blobs?|tree|raw|archive|resolve|tarball|zipball)\/|\/\/(?:raw|gist|codeload)\.|\.\w{2,4}$/;

/** `word.name` is what the value as a whole goes by. */
export function secretPieces(word: NamedWord): EntrySecret[] {
  if (word.text.length < 8 || /\bdata:\w{1,20}\//.test(word.text)) return [];
  // A variable keeps its length and loses its signs. One that names a folder reads as the home folder does.
  const text = word.text.replaceAll(VARIABLE, (found) =>
    (FOLDER_VARIABLE.test(found) ? '~' : '$').repeat(found.length),
  );
  if (isPath(text)) return [];
  if (isPassword(word.text)) return [{ ...word, doubtful: true }];
  const found = Array.from(text.matchAll(PIECE), ({ 0: piece, index }) => {
    const [prefix = '', assigned] = ASSIGNMENT.exec(piece) ?? [];
    const name =
      assigned ??
      NAME_BEFORE.exec(text.slice(Math.max(0, index - 80), index))
        ?.slice(1)
        .find(Boolean);
    const value = sliceWord({ ...word, text }, index + prefix.length, index + piece.length);
    if (name !== undefined && steersPrograms(name)) return [];
    const named = name === undefined || /\$\$|~~/.test(value.text) ? [] : secretIn({ ...value, name });
    return [...named, ...inPiece({ ...value, name: name ?? word.name })];
  });
  const braced = Array.from(word.text.matchAll(BRACED_PASSWORD), ({ indices }) => ({
    ...sliceWord(word, indices?.[1]?.[0] ?? 0, indices?.[1]?.[1]),
    name: 'password',
  }));
  return [...found.flat(), ...braced.filter(({ text: password }) => isLiteral(password))].flatMap((secret) => {
    const start = secret.offset - word.offset;
    return word.text.startsWith(secret.text, start) && !/^\$+$/.test(secret.text) ? secret : [];
  });
}

/** A generated password, whose signs would cut it into pieces. Hosts, paths and revisions have other signs. */
function isPassword(text: string): boolean {
  const hasSigns = /[!*^]/.test(text) || (/[#$%&()=?@]/.test(text) && !/[./:]/.test(text));
  const hasParts = /:\/\/|\$\{|\$[A-Z_]{4}|["{]|^(?:[a-z_-]{3,64}|[A-Z_]{3,64})=|[#@][\da-f]{7,64}$/.test(text);
  return hasSigns && !hasParts && /[a-z]/.test(text) && /[A-Z]/.test(text) && isRandom(text);
}

function inPiece(piece: NamedWord): EntrySecret[] {
  const { text, name } = piece;
  const host = hostSpans(text)[0]?.end ?? /^\$+(?=\/)|^[\w.:-]{1,256}(?=\/)/.exec(text)?.[0].length;
  const isAddress = host !== undefined && (text.includes('://') || text.startsWith('$') || isHost(text.slice(0, host)));
  if (isAddress) return randomParts(sliceWord(piece, host), /[^/:@#=]+/g, '', REVISION_STEP.test(text));
  if (isOrdinary(text)) return [];
  return [...loginIn(piece), ...randomParts(piece, /[^:@#=$]+(?:={1,2}$)?/g, name, false)];
}

/** The password of `user:password@host`, and of Oracle's `user/password@host:1521`. */
function loginIn(piece: Word): EntrySecret[] {
  const [whole = '', oracle, user, slashed, password = '', host = ''] = LOGIN.exec(piece.text) ?? [];
  const isLogin = oracle ?? (isHost(host) && (user ? !NO_USER.test(user) : slashed && /:\d+$/.test(host)));
  if (!isLogin || !isLiteral(password) || /@[\w-]{1,63}\./.test(password)) return [];
  const end = whole.lastIndexOf('@');
  return [{ ...sliceWord(piece, end - password.length, end), name: 'url-credentials', grade: 'likely' }];
}

/** Each part goes by the one before it, as in `sha256:…` or `/projects/…`. */
function randomParts(piece: Word, parts: RegExp, firstName: string, namesRevision: boolean): EntrySecret[] {
  return [...piece.text.matchAll(parts)].flatMap(({ 0: part, index }, position, all) => {
    const name = all[position - 1]?.[0] ?? firstName;
    const isRevision =
      (isHex(part) && (namesRevision || /[#@]/.test(piece.text.charAt(index - 1)))) ||
      (isRevisionName(name) && (isHex(part) || /^[a-z]+$/.test(part)));
    if (isRevision || !isRandom(part) || isOrdinary(part) || (isUuid(part) && isIdentifierName(name))) return [];
    return { ...sliceWord(piece, index, index + part.length), name: 'secret', doubtful: true };
  });
}
