import * as vscode from 'vscode';
import type { InputDeclaration, ServerEntry } from '../../core/config/entry';
import { digestOf } from '../../core/digest';
import { labelText } from '../../core/encode/label';

async function ask(
  input: InputDeclaration,
  { name }: ServerEntry,
  token: vscode.CancellationToken,
): Promise<string | undefined> {
  const shared = { title: labelText(`Toolvet: input "${input.id}" of ${name}`), ignoreFocusOut: true };
  const prompt = labelText(input.description ?? input.id, 300);
  if (input.type === 'promptString') {
    return vscode.window.showInputBox({ ...shared, prompt, password: input.password, value: input.default }, token);
  }
  const items = input.options.map((value) => ({ label: labelText(value), value }));
  return (await vscode.window.showQuickPick(items, { ...shared, placeHolder: prompt }, token))?.value;
}

/** The value of a `${input:id}`, asked for once and kept in SecretStorage. VS Code does not share the answers that it holds. */
export async function answerInput(
  secrets: vscode.SecretStorage,
  input: InputDeclaration,
  entry: ServerEntry,
  token: vscode.CancellationToken,
): Promise<string | undefined> {
  // An input belongs to its config file, so one project cannot read another's by using the same id.
  const key = `toolvet.input.${digestOf([entry.file.path, input.id])}`;
  const known = await secrets.get(key);
  const answer = known ?? (await ask(input, entry, token));
  if (known === undefined && answer !== undefined) await secrets.store(key, answer);
  return answer;
}
