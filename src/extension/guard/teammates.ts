import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { recommendationEdits } from '../../core/config/edits/recommend';
import { plainText } from '../../core/encode/plain';
import { UserError } from '../../core/errors';
import { isTracked } from '../../host/git';
import { sourceOf } from '../model/configs';
import { addEdits, openCurrent, type Plan } from './rewrite';

const RECOMMEND = 'Protect and Recommend Toolvet';

function recommendationsOf(folder: vscode.Uri): vscode.Uri {
  return vscode.Uri.joinPath(folder, '.vscode', 'extensions.json');
}

async function lacksRecommendation(file: vscode.Uri, extension: string): Promise<boolean> {
  return !existsSync(file.fsPath) || recommendationEdits((await openCurrent(file)).getText(), extension)?.length !== 0;
}

/** Says what a guard in a tracked file means for others. Returns the extensions.json files to add to, or undefined to stop. */
export async function askAboutTeammates({ files }: Plan, extension: string): Promise<vscode.Uri[] | undefined> {
  const tracked: vscode.Uri[] = [];
  for (const { document } of files) if (await isTracked(document.uri.fsPath)) tracked.push(document.uri);
  if (tracked.length === 0) return [];

  const lacking: vscode.Uri[] = [];
  for (const folder of new Set(tracked.flatMap((uri) => vscode.workspace.getWorkspaceFolder(uri) ?? []))) {
    const file = recommendationsOf(folder.uri);
    if (await lacksRecommendation(file, extension)) lacking.push(file);
  }
  const detail = [
    `Git tracks ${plainText(tracked.map(({ fsPath }) => sourceOf(fsPath)).join(', '), 500)}.`,
    'Once you commit this edit, a guarded server starts only for those who have the Toolvet extension.',
    ...(lacking.length > 0 ? ['Recommending it in .vscode/extensions.json makes VS Code offer it to them.'] : []),
  ].join(' ');
  const buttons = [...(lacking.length > 0 ? [RECOMMEND] : []), 'Protect'];
  const answer = await vscode.window.showWarningMessage(
    'Your teammates will need Toolvet.',
    { modal: true, detail },
    ...buttons,
  );
  return answer === undefined ? undefined : answer === RECOMMEND ? lacking : [];
}

export async function recommend(file: vscode.Uri, extension: string): Promise<void> {
  if (!existsSync(file.fsPath)) await vscode.workspace.fs.writeFile(file, new Uint8Array());
  const document = await openCurrent(file);
  const edits = recommendationEdits(document.getText(), extension);
  if (!edits)
    throw new UserError(`${sourceOf(file.fsPath)} is malformed, so add "${extension}" to its recommendations by hand.`);
  const wasClean = !document.isDirty;
  const change = new vscode.WorkspaceEdit();
  addEdits(change, document, edits);
  if ((await vscode.workspace.applyEdit(change)) && wasClean) await document.save();
}
