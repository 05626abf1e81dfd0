import * as vscode from 'vscode';
import { readText } from '../../host/files';
import type { DocumentId, Editor } from '../protocol';
import { editOf, idOf, rangeOf, uriOf } from './convert';

type Documents = Pick<
  Editor,
  'open' | 'openDiff' | 'close' | 'isInFront' | 'textOf' | 'edit' | 'documentInFront' | 'clipboard'
>;

/** The tabs that show a page, alone or as the right side of a diff. */
function tabsOf(page: DocumentId): vscode.Tab[] {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ input }) => {
      if (input instanceof vscode.TabInputTextDiff) return idOf(input.modified) === page;
      return input instanceof vscode.TabInputText && idOf(input.uri) === page;
    });
}

/** The editor can be slow to notice that a file changed on disk, and would then edit its old text. */
async function openCurrent(id: DocumentId): Promise<vscode.TextDocument> {
  const document = await vscode.workspace.openTextDocument(uriOf(id));
  if (document.isDirty || document.uri.scheme !== 'file' || document.getText() === readText(id)) return document;
  await vscode.window.showTextDocument(document, { preview: false });
  if (vscode.window.activeTextEditor?.document === document)
    await vscode.commands.executeCommand('workbench.action.files.revert');
  return document;
}

export function documents(): Documents {
  const { window, workspace } = vscode;
  return {
    async open(document, { region, beside } = {}) {
      const { start } = region ? rangeOf(region) : { start: undefined };
      const viewColumn = beside ? vscode.ViewColumn.Two : undefined;
      await window.showTextDocument(uriOf(document), {
        viewColumn,
        selection: start && new vscode.Range(start, start),
      });
    },
    async openDiff(before, after, title, at) {
      // Without a selection the editor scrolls to the first difference, past the summary.
      const options = { preview: false, selection: rangeOf(at) };
      await vscode.commands.executeCommand('vscode.diff', uriOf(before), uriOf(after), title, options);
    },
    close: async (page) => void (await window.tabGroups.close(tabsOf(page))),
    isInFront: (page) => Promise.resolve(tabsOf(page).some(({ isActive }) => isActive)),
    textOf: async (document) => (await openCurrent(document)).getText(),
    async edit(files) {
      // An edit can be undone only in an editor.
      if (files[0]) await window.showTextDocument(uriOf(files[0].file), { preview: false });
      const open = await Promise.all(files.map(async ({ file }) => workspace.openTextDocument(uriOf(file))));
      const wereClean = open.filter(({ isDirty }) => !isDirty);
      const isCurrent = open.every((document, index) => document.getText() === files[index]?.text);
      if (!isCurrent || !(await workspace.applyEdit(editOf(files)))) return undefined;
      for (const document of wereClean) await document.save();
      return open.filter(({ isDirty }) => isDirty).map(({ uri }) => idOf(uri));
    },
    documentInFront() {
      const { uri, isUntitled, languageId } = window.activeTextEditor?.document ?? {};
      return Promise.resolve(uri && (isUntitled || languageId?.startsWith('json')) ? idOf(uri) : undefined);
    },
    clipboard: async () => vscode.env.clipboard.readText(),
  };
}
