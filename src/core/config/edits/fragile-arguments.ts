import { isJsonObject, valueAt, type JsonPath } from '../../json';
import { CLIENTS } from '../clients';
import type { ServerEntry, Word } from '../entry';
import { ARGUMENT_VARIABLE } from '../read-guard';
import { referencesIn } from '../variables';
import { wordsIn } from '../words';
import type { ConfigEditor, NewMember } from './editor';

// On Windows the launcher puts cmd between a client and its server, and no quoting gets every argument through it. Such an
// argument moves to a variable, whose name takes its place. That is done on every system, since a team shares its entries.

/** cmd expands `%NAME%` and ends at a line break, and VS Code lets a backslash swallow the quote after it. */
const BREAKS_IN_CMD = /[%\n\r]|\\(?:"|$)|"[^"]{0,1000}[&<>^|]/;
/** cmd takes a line of 8,191 characters. */
const LONGEST = 2000;

function isFragile({ text }: Word, { client }: ServerEntry, platform?: NodeJS.Platform): boolean {
  const mayBeAnything =
    platform === 'win32' && referencesIn(text, CLIENTS[client]).some(({ kind }) => kind !== 'editor');
  return mayBeAnything || text.length > LONGEST || BREAKS_IN_CMD.test(text);
}

function envPathOf({ client, raw }: ServerEntry): JsonPath {
  return [...(isJsonObject(raw.command) ? ['command'] : []), client === 'opencode' ? 'environment' : 'env'];
}

export function moveFragileArguments(editor: ConfigEditor, entry: ServerEntry, platform?: NodeJS.Platform): void {
  const words = entry.written.words.slice(1).filter((word) => isFragile(word, entry, platform));
  const members = words.map(({ path }, index): NewMember => [`${ARGUMENT_VARIABLE}${index + 1}`, editor.source(path)]);
  const [first] = words;
  if (!first) return;
  words.forEach(({ path }, index) => editor.setValue(path, JSON.stringify(members[index]?.[0])));
  const envPath = envPathOf(entry);
  const env = valueAt(entry.raw, envPath);
  const last = isJsonObject(env) ? Object.keys(env).at(-1) : undefined;
  if (last !== undefined) editor.addAfter([...envPath, last], ...members);
  else if (env) editor.prepend(envPath, editor.objectOf(members).slice(1, -1));
  else editor.addAfter(first.path.slice(0, -1), [String(envPath.at(-1)), editor.objectOf(members)]);
}

export function restoreFragileArguments(editor: ConfigEditor, entry: ServerEntry): void {
  const { raw, written } = entry;
  const envPath = envPathOf(entry);
  const moved = new Set(
    written.words.map(({ path }) => String(path.at(-1))).filter((name) => name.startsWith(ARGUMENT_VARIABLE)),
  );
  if (moved.size === 0) return;
  for (const { text, path } of wordsIn(raw))
    if (moved.has(text)) editor.setValue(path, editor.source([...envPath, text]));
  const isWhole = written.env.length + written.unset.length === 0 && editor.wasWrittenWhole(envPath);
  if (isWhole) editor.remove(envPath.slice(0, -1), (name) => name === envPath.at(-1));
  else editor.remove(envPath, (name) => moved.has(name));
}
