import { classOfName } from '../redact/names';
import type { Span } from '../text/span';
import { CLIENTS } from './clients';
import type { ServerEntry, Word } from './entry';
import { inputOf } from './read-declarations';
import { referencesIn } from './variables';
import { argumentName } from './words';

// The inputs and variables that the quick fix puts in a secret's place. They are pinned as the secret was.

export function slugOf(name: string): string {
  return (
    name
      .slice(0, 64)
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join('-') ?? 'secret'
  );
}

/** How the ids start that the quick fix gives to a server's secrets. */
export function inputPrefix({ name }: ServerEntry): string {
  return `${slugOf(name)}-`;
}

/** The environment variable for a secret in `place`. It goes by the place alone, which stays when the secret is gone. */
export function variableFor(entry: ServerEntry, { path }: Pick<Word, 'path'>, isWholeValue: boolean): string {
  const last = path.at(-1) ?? '';
  const key = String(last).replace(/^TOOLVET_HEADER_/, '');
  const isVariable = key === last && /^env(?:ironment)?$/.test(String(path.at(-2)));
  const isHeader = key !== last || /headers$/.test(String(path.at(-2)));
  const label = isVariable || isHeader ? key : (argumentName(entry.raw, path) ?? 'secret');
  const isApt = (classOfName(label) ?? 'describes') !== 'describes' && (isWholeValue || !isVariable);
  return `${isVariable ? '' : inputPrefix(entry)}${slugOf(label)}${isApt ? '' : '-secret'}`
    .toUpperCase()
    .replaceAll('-', '_')
    .replace(/^\d/, '_$&');
}

/** Where `word` uses one of them. Another server's input, or any other variable, is not among these. */
export function ownReferences(word: Word, entry: ServerEntry): Span[] {
  const own = referencesIn(word.text, CLIENTS[entry.client]).filter(({ kind, name, fallback, span }) => {
    if (kind === 'env') {
      const hasDefault = fallback !== undefined && fallback !== '' && !fallback.startsWith('$');
      const variable = variableFor(entry, word, span.end - span.start === word.text.length);
      return entry.client !== 'vscode' && !hasDefault && [name, name.replace(/_\d{1,3}$/, '')].includes(variable);
    }
    const input = kind === 'input' && name.startsWith(inputPrefix(entry)) ? inputOf(entry, name) : undefined;
    return input?.type === 'promptString' && input.password && input.default === undefined;
  });
  return own.map(({ span }) => span);
}
