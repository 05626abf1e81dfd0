// Finds secrets by where they stand. Those with a form of their own are the redactor's business.
import type { NamedWord, Word } from './entry';
import { isSecretName } from './secret-names';
import { sliceWord } from './words';

const SCHEME = /^(?:bearer|basic|token) +/i;
const VARIABLE = /^\$(?:env:)?[A-Z_][A-Z\d_]*$|^\$[a-z_]+$|\$[{(]|\{(?:env|file):/;
const SETTING = /^(?:true|false|none|on|off|[01])?$/i;
const FILE_OR_ADDRESS = /^(?:~|\.{1,2}|[a-z]:)[/\\]|^\/[\w.-]+\/(?![\w+/]{24,}=*$)|^\w+:\/\/|\.(?:json|pem|key|txt|env|ya?ml|p12|[cm]?[jt]s|py|sh)$/i;
/** These names hold a mode or an id as often as a secret. */
const VAGUE_NAME = /(?<!api|access|secret|private)[_-]keys?$|^-*keys?$|auth$|credentials?$|sig$/i;

/** `name=value` or `"name": "value"`, up to whatever could start another command. */
const INLINE = /(?<![\w.-])([\w.-]{1,64})(?:=|\\?["']: ?(?=\\?["'])|(?<=authorization): ?)(?:\\?["'])?(?:(?:bearer|basic|token) )?/gi;
const INLINE_VALUE = /[^\s"'`&;|,()<>\\#]*/y;
const URL_PASSWORD = /:\/\/[^\s:/?#\\]{0,256}:([^\s/?#\\"'`;|]{1,256})@/dg;

/** The part of a named value that is secret, if the name says so and the value is a literal. */
export function secretIn(slot: NamedWord): NamedWord[] {
  if (!isSecretName(slot.name)) return [];
  const afterScheme = sliceWord(slot, SCHEME.exec(slot.text)?.[0].length ?? 0);
  const fallback = /^\$\{\w+:-(?=[^{}]*\}$)/.exec(afterScheme.text)?.[0];
  const value = fallback ? sliceWord(afterScheme, fallback.length, -1) : afterScheme;
  if ([VARIABLE, SETTING, FILE_OR_ADDRESS].some((pattern) => pattern.test(value.text))) return [];
  return isOpaque(value.text) || !VAGUE_NAME.test(slot.name) ? [{ ...value, name: slot.name }] : [];
}

/** Not an ordinary word or phrase. */
export function isOpaque(text: string): boolean {
  return text.length >= 8 && /\d|[a-z][A-Z]/.test(text) && !text.includes(' ');
}

/** The value of a word that is `name=value` or `Name: value` as a whole. */
export function assignmentIn(word: Word): NamedWord[] {
  const [prefix, name] = /^([\w.-]+)(?:=|: *)/.exec(word.text) ?? [];
  return prefix === undefined || name === undefined ? [] : [{ ...sliceWord(word, prefix.length), name }];
}

/** In a query, a connection string, a script or JSON inside a string. */
export function inlineSecrets(word: Word): NamedWord[] {
  const secrets: NamedWord[] = [];
  let end = 0;
  for (const { 0: prefix, 1: name = '', index } of word.text.matchAll(INLINE)) {
    if (index < end || !isSecretName(name)) continue;
    INLINE_VALUE.lastIndex = index + prefix.length;
    end = index + prefix.length + (INLINE_VALUE.exec(word.text)?.[0].length ?? 0);
    if (word.text[end] !== '(') secrets.push(...secretIn({ ...sliceWord(word, index + prefix.length, end), name }));
  }
  return secrets;
}

export function urlPasswords(word: Word): NamedWord[] {
  return [...word.text.matchAll(URL_PASSWORD)].flatMap(({ indices }) => {
    const [start = 0, end] = indices?.[1] ?? [];
    const password = sliceWord(word, start, end);
    return /[{}]/.test(password.text) ? [] : secretIn({ ...password, name: 'password' });
  });
}
