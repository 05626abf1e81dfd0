import type { Edit } from 'jsonc-parser';
import type { Place } from '../../findings/finding';
import { isJsonArray, pointerOf, valueAt } from '../../json';
import type { Span } from '../../text/span';
import { CLIENTS } from '../clients';
import type { ConfigFile, NamedWord, ServerEntry } from '../entry';
import { inputPrefix, ownReferences, slugOf, variableFor } from '../own-references';
import { secretsIn } from '../secrets';
import { envReferences, referencesIn } from '../variables';
import { spanOf, wordsIn } from '../words';
import { JsoncEditor } from './jsonc-editor';

export interface Fix {
  /** Holds no text of the config but letters, digits and underscores. */
  readonly title: string;
  readonly edits: readonly Edit[];
  /** The input that it declares, and the secret that is its answer. Never show the value. */
  readonly input?: { readonly id: string; readonly value: string };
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
  const value = valueAt(entry.raw, path);
  const replace = (span: Span, text: string): void =>
    editor.replace(file.locate([...entry.path, ...path], { span }), typeof value === 'string' ? text : `"${text}"`);
  if (entry.client === 'vscode') {
    const label = slugOf(secret.name.replace(/^TOOLVET_HEADER_/, ''));
    const id = freeName(
      inputPrefix(entry) + label,
      '-',
      entry.inputs.map(({ id }) => id),
    );
    const declared = valueAt(file.root, [...entry.inputsHolder, 'inputs']);
    if (declared !== undefined && !isJsonArray(declared)) return undefined;
    const input = `{ "type": "promptString", "id": "${id}", "description": "${label} for ${slugOf(entry.name)}", "password": true }`;
    replace(spanOf(secret), `\${input:${id}}`);
    if (declared) editor.prependLine(['inputs'], () => input);
    else editor.prependLine([], (lineBreak) => `"inputs": [${lineBreak(1)}${input}${lineBreak(0)}]`);
    return { title: 'Move the secret to a password input', edits: editor.edits, input: { id, value: secret.text } };
  }
  const client = CLIENTS[entry.client];
  const text = typeof value === 'string' ? value : secret.text;
  const around = referencesIn(text, client).find(({ span }) => span.start < secret.offset && secret.offset < span.end);
  const used = wordsIn(entry.raw).flatMap((word) => referencesIn(word.text, client).map(({ name }) => name));
  const variable = around?.name ?? freeName(variableFor(entry, secret, secret.text === text), '_', used);
  const [reference] = envReferences(client, variable);
  if (reference === undefined || entry.client === 'unknown' || file.location.path.endsWith('.md')) return undefined;
  // A variable whose default is the secret only has to lose that default.
  const replaced = around?.span ?? spanOf(secret);
  const after = text.slice(0, replaced.start) + reference + text.slice(replaced.end);
  if (ownReferences({ text: after, path, offset: 0 }, entry).length === 0) return undefined;
  replace(replaced, reference);
  return { title: `Read the secret from the environment variable ${variable}`, edits: editor.edits };
}

function freeName(wanted: string, joint: string, taken: readonly string[]): string {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = wanted + joint + number;
  return name;
}
