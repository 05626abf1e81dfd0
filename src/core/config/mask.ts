import { mapText, type Json } from '../json';
import { hostSpans } from '../redact/addresses';
import { isSecretUnder } from '../redact/shapes';
import { CLIENTS } from './clients';
import { commandsOf } from './commands';
import type { InputDeclaration, ServerEntry, Word } from './entry';
import { ownReferences } from './own-references';
import { wordsByPath } from './path-map';
import { runningWords } from './running';
import { secretIn } from './secret-slots';
import { secretsIn, type Written } from './secrets';
import { referencesIn, steersPrograms } from './variables';
import { argumentName, MASK, maskSpans, spanOf, wordsIn } from './words';

/** Gives the text of a word with each secret replaced by one fixed mark. */
export function masker(entry: Written): (word: Word) => string {
  const secrets = wordsByPath(secretsIn(entry));
  return ({ text, path, offset }) => {
    const spans = (secrets.get(path) ?? [])
      .map(spanOf)
      .map(({ start, end }) => ({ start: Math.max(start - offset, 0), end: end - offset }));
    return maskSpans(
      text,
      spans.filter(({ start, end }) => end > 0 && start < text.length),
    );
  };
}

/** As `masker`, and what the quick fix puts in a secret's place gets the same mark. */
export function pinMasker(entry: ServerEntry): (word: Word) => string {
  const masked = masker(entry);
  return (word) => {
    const text = masked(word);
    // `${X:-secret}` becomes `${X}` by the quick fix.
    const bare = text.replace(/(\$\{\w{1,256}):-<secret>\}/, '$1}');
    const spans = ownReferences({ ...word, text: bare }, entry);
    return spans.length > 0 ? maskSpans(bare, spans) : text;
  };
}

/** For a value that stands outside the entry, as if it were the variable `name` of one. */
function maskedValue(name: string, text: string): string {
  const written = {
    transport: 'stdio',
    words: [],
    env: [],
    unset: [],
    headers: [],
    envHeaders: [],
    extras: [],
  } as const;
  return masker({ raw: { env: { [name]: text } }, written })({ text, path: ['env', name], offset: 0 });
}

export function maskedJson(value: Json): Json {
  return mapText(value, (member, name = '') => (typeof member === 'string' ? maskedValue(name, member) : member));
}

/** For a value that may be code, where only a known format makes a secret. */
export function maskedCode(text: string): string {
  return maskedValue('NODE_OPTIONS', text);
}

/** Masks a default or an option of `input` as it would be masked where the entry uses it. */
export function inputMasker(entry: ServerEntry, { id, password }: InputDeclaration): (value: string) => string {
  const uses = ({ text }: Word): boolean =>
    referencesIn(text, CLIENTS[entry.client]).some(({ kind, name }) => kind === 'input' && name === id);
  const places = wordsIn(entry.raw).filter(uses);
  const inHost = ({ text }: Word): boolean =>
    hostSpans(text).some(({ start, end }) => text.slice(start, end).includes(`{input:${id}}`));
  const steers =
    runningWords(commandsOf(entry.written)).some(uses) ||
    places.some((place) => steersPrograms(place.name) || inHost(place));
  if (steers) return maskedCode;
  const names = [id, ...places.flatMap((place) => [place.name, argumentName(entry.raw, place.path) ?? ''])];
  return (value) => {
    const isNamed = names.some((name) => secretIn({ name, text: value, path: [], offset: 0 })[0]?.text === value);
    return isNamed || (password && isSecretUnder('mentions', value)) ? MASK : maskedValue(id, value);
  };
}
