import { isSecretName, isVagueName } from '../redact/names';
import type { Grade } from '../redact/secret';
import { findSecrets } from '../redact/secrets';
import type { NamedWord, Word } from './entry';
import { sliceWord } from './words';

export interface EntrySecret extends NamedWord {
  /** Absent where only its name marks it as a secret. */
  readonly grade?: Grade;
}

const SCHEME = /^(?:bearer|basic|token) +/i;
const VARIABLE = /^\$(?:env:)?[A-Z_][A-Z\d_]*$|^\$[a-z_]+$|\$[{(]|\{(?:env|file):/;
const SETTING = /^(?:true|false|none|on|off|[01])?$/i;
const ADDRESS = /^(?:~|\.{1,2}|[a-z]:)[/\\]|^\/[\w.-]+\/(?![\w+/]{24,}=*$)|^\w+:\/\//i;
const FILE = /\.(?:json|pem|key|txt|env|ya?ml|p12|[cm]?[jt]s|py|sh)$/i;

/**
 * The secret part of a value under a secret's name. A config holds no prose, so unlike the redactor this takes
 * a passphrase too; and it leaves the variables of every client's syntax in view.
 */
export function secretIn(slot: NamedWord): NamedWord[] {
  if (!isSecretName(slot.name)) return [];
  const afterScheme = sliceWord(slot, SCHEME.exec(slot.text)?.[0].length ?? 0);
  const fallback = /^\$\{\w+:-(?=[^{}]*\}$)/.exec(afterScheme.text)?.[0];
  const value = fallback ? sliceWord(afterScheme, fallback.length, -1) : afterScheme;
  if (!isLiteral(value.text)) return [];
  return isOpaque(value.text) || !isVagueName(slot.name) ? [{ ...value, name: slot.name }] : [];
}

/** What the redactor finds in a word. `byForm` leaves out what it knows by a name alone. */
export function secretsWithin(word: NamedWord, byForm: boolean): EntrySecret[] {
  const hostEnd = /^\w+:\/\/[^/?#]*/.exec(word.text)?.[0].length ?? 0;
  const isScript = typeof word.path.at(-1) === 'number' && /\s/.test(word.text);
  return findSecrets(word.text).flatMap(({ kind, grade, span, marker }) => {
    const found = sliceWord(word, span.start, span.end);
    // In a script, an operator ends the value and starts another command.
    const operator = isScript && grade !== 'certain' ? found.text.search(/[&;|`(]/) : -1;
    const secret = operator === -1 ? found : sliceWord(found, 0, operator);
    const inVariable = /\{\w+:$/.test(word.text.slice(Math.max(0, span.start - 64), span.start));
    if (marker || (kind === 'secret' && (byForm || span.start < hostEnd))) return [];
    if (grade !== 'certain' && (inVariable || !isLiteral(secret.text))) return [];
    return {
      ...secret,
      grade,
      name: typeof word.path.at(-1) === 'number' || word.path.length === 1 ? kind : word.name,
    };
  });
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

function isLiteral(text: string): boolean {
  return ![VARIABLE, SETTING, ADDRESS, FILE].some((pattern) => pattern.test(text));
}
