import type { Edit } from 'jsonc-parser';
import type { Place } from '../../findings/finding';
import { isJsonArray, pointerOf, valueAt } from '../../json';
import { CLIENTS } from '../clients';
import type { ConfigFile, NamedWord, ServerEntry } from '../entry';
import { inputPrefix, slugOf } from '../own-inputs';
import { secretsIn } from '../secrets';
import { envReferences } from '../variables';
import { spanOf } from '../words';
import { JsoncEditor } from './editor';

export interface Fix {
  /** Holds no text of the config but letters, digits and underscores. */
  readonly title: string;
  readonly edits: readonly Edit[];
}

/**
 * The quick fix for a `plaintext-secret` finding: a password input in VS Code's files, and an environment variable
 * where the client has only those. There is none where the client would not fill in a variable.
 */
export function moveSecret(
  file: ConfigFile,
  entry: ServerEntry,
  { path, span }: Pick<Place, 'path' | 'span'>,
): Fix | undefined {
  const isMeant = (word: NamedWord): boolean =>
    pointerOf(word.path) === pointerOf(path) && word.offset === (span?.start ?? 0);
  const secret = secretsIn(entry).find(isMeant);
  const { words, env, headers } = entry.written;
  if (!secret || ![...words, ...env, ...headers].some((word) => pointerOf(word.path) === pointerOf(path)))
    return undefined;

  const editor = new JsoncEditor(file, entry.inputsHolder);
  const replaceWith = (reference: string): void => {
    const isText = typeof valueAt(entry.raw, path) === 'string';
    editor.replace(
      file.locate([...entry.path, ...path], { span: spanOf(secret) }),
      isText ? reference : `"${reference}"`,
    );
  };
  const label = slugOf(secret.name.replace(/^TOOLVET_HEADER_/, ''));
  if (entry.client === 'vscode') {
    const id = freeId(entry, inputPrefix(entry) + label);
    const declared = valueAt(file.root, [...entry.inputsHolder, 'inputs']);
    if (declared !== undefined && !isJsonArray(declared)) return undefined;
    const input = `{ "type": "promptString", "id": "${id}", "description": "${label} for ${slugOf(entry.name)}", "password": true }`;
    replaceWith(`\${input:${id}}`);
    if (declared) editor.prepend(['inputs'], input);
    else editor.prepend([], `"inputs": [${input}]`);
    return { title: 'Move the secret to a password input', edits: editor.edits };
  }
  const variable = (path[0] === 'env' ? label : inputPrefix(entry) + label)
    .toUpperCase()
    .replaceAll('-', '_')
    .replace(/^\d/, '_$&');
  const [reference] = envReferences(CLIENTS[entry.client], variable);
  if (reference === undefined || entry.client === 'unknown') return undefined;
  replaceWith(reference);
  return { title: `Read the secret from the environment variable ${variable}`, edits: editor.edits };
}

function freeId({ inputs }: ServerEntry, wanted: string): string {
  const taken = new Set(inputs.map(({ id }) => id));
  let id = wanted;
  for (let number = 2; taken.has(id); number++) id = `${wanted}-${number}`;
  return id;
}
