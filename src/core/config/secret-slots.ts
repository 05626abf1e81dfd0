import { hostSpans } from '../redact/addresses';
import { classOfName, isRevisionName } from '../redact/names';
import type { Grade } from '../redact/secret';
import { findSecrets } from '../redact/secrets';
import { isHex, isSecretUnder, isSetting } from '../redact/shapes';
import type { NamedWord, Word } from './entry';
import { coverage, sliceWord } from './words';

export interface EntrySecret extends NamedWord {
  /** Absent where only its name or its looks mark it as a secret. */
  readonly grade?: Grade;
  /** It may as well be an identifier. It is masked, and is no finding. */
  readonly doubtful?: boolean;
}

const SCHEME = /^(?:bearer|basic|token) +/i;
/** A connection string or object. Its password is found by its own name, and its host stays in view. */
const CONNECTION = [
  /(?:^|[;"]) ?(?:server|host|data source)"? ?[:=]/i,
  /[;"] ?(?:password|pwd)(?:=[^\s;]+(?:;|$)|" ?: ?"[^\s"]+")/i,
];
const VARIABLE = /^\$(?:env:)?[A-Z_][A-Z\d_]*$|^\$[a-z_]+$|\$[{(]|\{(?:env|file):/;

/**
 * The secret part of a value under a name with a secret's word. A config holds no prose, so unlike the redactor this
 * takes a passphrase too; and it leaves the variables of every client's syntax in view.
 */
export function secretIn(slot: NamedWord): EntrySecret[] {
  const { name } = slot;
  const kind = classOfName(name);
  if (!kind) return [];
  const afterScheme = sliceWord(slot, SCHEME.exec(slot.text)?.[0].length ?? 0);
  const fallback = /^\$\{\w+:-(?=[^{}]*\}$)/.exec(afterScheme.text)?.[0];
  const whole = fallback ? sliceWord(afterScheme, fallback.length, -1) : afterScheme;
  // A shell would take what follows for options.
  const value = sliceWord(whole, 0, /\s--?[a-z]/.exec(whole.text)?.index);
  if (VARIABLE.test(value.text) || (isHex(value.text) && isRevisionName(name))) return [];
  if (CONNECTION.every((part) => part.test(slot.text))) return [];
  const followsScheme = afterScheme.offset > slot.offset;
  if (!isSecretUnder(followsScheme ? 'holds' : kind, value.text)) return [];
  const doubtful = !followsScheme && (kind === 'describes' || (kind === 'mentions' && !isOpaque(value.text)));
  return [{ ...value, name, doubtful }];
}

/** What the redactor finds in a word. `byForm` leaves out what it knows by a name alone. */
export function secretsWithin(word: NamedWord, byForm: boolean): EntrySecret[] {
  const isScript = typeof word.path.at(-1) === 'number' && /\s/.test(word.text);
  const secrets = findSecrets(word.text);
  const inHost = secrets.length > 0 ? coverage(hostSpans(word.text), word.text.length) : undefined;
  return secrets.flatMap(({ kind, grade, span, marker }) => {
    const found = sliceWord(word, span.start, span.end);
    // In a script, an operator ends the value and starts another command.
    const operator = isScript && grade !== 'certain' ? found.text.search(/[&;|`(]/) : -1;
    const secret = operator === -1 ? found : sliceWord(found, 0, operator);
    const inVariable = /\{\w+:$/.test(word.text.slice(Math.max(0, span.start - 64), span.start));
    if (marker || (kind === 'secret' && byForm) || inHost?.(span)) return [];
    const isPassword = kind === 'url-credentials' && !VARIABLE.test(secret.text);
    if (grade !== 'certain' && (inVariable || (!isPassword && !isLiteral(secret.text)))) return [];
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

export function isLiteral(text: string): boolean {
  return !VARIABLE.test(text) && !isSetting(text);
}
