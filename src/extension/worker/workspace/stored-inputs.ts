import { CLIENTS } from '../../../core/config/clients';
import type { ServerEntry } from '../../../core/config/entry';
import { inputOf } from '../../../core/config/read-declarations';
import { referencesIn } from '../../../core/config/variables';
import { wordsIn } from '../../../core/config/words';
import { digestOf } from '../../../core/digest';
import type { Editor } from '../../protocol';

/** The ids of the inputs that an entry uses. */
export function inputsOf({ raw, client }: ServerEntry): string[] {
  const references = wordsIn(raw).flatMap(({ text }) => referencesIn(text, CLIENTS[client]));
  return [...new Set(references.filter(({ kind }) => kind === 'input').map(({ name }) => name))];
}

/** An input belongs to its config file, so one project cannot read another's by using the same id. */
export function inputKeyOf({ file }: ServerEntry, input: string): string {
  return `toolvet.input.${digestOf([file.path, input])}`;
}

/** What the user has typed for the entry's password inputs. */
export async function storedPasswords(editor: Editor, entry: ServerEntry): Promise<string[]> {
  const ids = inputsOf(entry).filter((id) => inputOf(entry, id)?.password ?? true);
  const answers = await Promise.all(ids.map((id) => editor.secret(inputKeyOf(entry, id))));
  return answers.filter((answer) => answer !== undefined);
}
