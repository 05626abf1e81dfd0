import { CLIENTS } from './clients';
import type { ServerEntry } from './entry';
import { inputOf } from './read-declarations';
import { referencesIn } from './variables';
import { maskSpans } from './words';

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

/** Masks the server's own password inputs like the secrets that they replace. Another server's input stays visible. */
export function maskOwnInputs(text: string, entry: ServerEntry): string {
  const own = referencesIn(text, CLIENTS[entry.client]).filter(({ kind, name }) => {
    const input = kind === 'input' && name.startsWith(inputPrefix(entry)) ? inputOf(entry, name) : undefined;
    return input?.type === 'promptString' && input.password && input.default === undefined;
  });
  return maskSpans(
    text,
    own.map(({ span }) => span),
  );
}
