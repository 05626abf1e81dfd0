// Helpers for the suites that run inside the extension host.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import type { Toolvet } from '../../../src/extension/main';
import type { RowView } from '../../../src/extension/protocol';
import { findConfigs } from '../../../src/host/config/discover';
import { loadConfig } from '../../../src/host/config/load';
import { grant, launchGrant } from '../../../src/host/consent';
import { eventually } from '../../support/eventually';
import { writeFiles } from '../../support/scratch';

export const folder = vscode.workspace.workspaceFolders![0].uri.fsPath;
export const CONFIG = '.vscode/mcp.json';
export const uriOf = (file: string) => vscode.Uri.file(path.resolve(folder, file));
export const run = (command: string, ...args: unknown[]) =>
  vscode.commands.executeCommand(`toolvet.${command}`, ...args);

const extension = vscode.extensions.getExtension<Toolvet>('toolvet.toolvet')!;
export const toolvet = () => extension.exports;

/** Waits until `check` gives something. */
export const until = <Value>(check: () => Value | Promise<Value>) =>
  eventually(async () => (await check()) || assert.fail(`Never became true: ${check}`));

/** For `beforeEach`: an empty folder and no open editor. Records stay, so each test gives its servers names of their own. */
export async function reset() {
  await extension.activate();
  for (const document of vscode.workspace.textDocuments.filter(
    ({ isDirty, fileName }) => isDirty && fileName.startsWith(folder),
  )) {
    await vscode.window.showTextDocument(document);
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  await vscode.commands.executeCommand('workbench.action.closeAllEditors');
  mkdirSync(path.join(folder, '.vscode'), { recursive: true });
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (name !== '.vscode') rmSync(path.join(folder, name), { recursive: true, force: true });
  }
  await write({});
}

/** Writes files in the folder, and waits until they are audited. */
export async function write(files: Record<string, unknown>) {
  writeFiles(folder, files);
  await toolvet().workerProcess.worker.filesChanged(folder);
  await rows();
}

/** The editor refuses to show dialogs to a suite, so consent is stored beforehand. The installed suites use the dialog. */
export async function consentAndScan() {
  await grant(findConfigs(folder).flatMap((location) => loadConfig(location).servers.map(launchGrant)));
  await run('rescanAll');
}

/** Opens a file, once the editor holds the text that is on disk. */
export async function open(file: string) {
  const editor = await vscode.window.showTextDocument(uriOf(file));
  await vscode.commands.executeCommand('workbench.action.files.revert');
  return editor;
}

export const codeOf = ({ code }: vscode.Diagnostic) => (typeof code === 'object' ? code.value : code);

export function diagnostics(uri = uriOf(CONFIG)) {
  return vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'Toolvet');
}

/** Waits for a diagnostic with that rule. */
export async function diagnosticFor(rule: string, uri = uriOf(CONFIG)) {
  return (await until(() => diagnostics(uri).find((diagnostic) => codeOf(diagnostic) === rule)))!;
}

export async function hoverText(uri: vscode.Uri, position: vscode.Position) {
  const hovers = await vscode.commands.executeCommand<vscode.Hover[]>('vscode.executeHoverProvider', uri, position);
  return hovers.flatMap(({ contents }) => contents.map((part) => (part as vscode.MarkdownString).value)).join('\n');
}

export async function lenses(uri: vscode.Uri) {
  const found = await vscode.commands.executeCommand<vscode.CodeLens[]>('vscode.executeCodeLensProvider', uri);
  return found.map(({ command }) => command!).filter(({ command }) => command === '' || command.startsWith('toolvet.'));
}

/** The tree down to `depth`, each row with its line. */
export async function rows(depth = 1, parent?: RowView, indent = ''): Promise<(RowView & { line: string })[]> {
  const all = [];
  for (const row of depth > 0 ? (await toolvet().tree.getChildren(parent))! : []) {
    const line = `${indent}${row.label}${row.description && ` | ${row.description}`}`;
    all.push({ ...row, line }, ...(await rows(depth - 1, row, `${indent}  `)));
  }
  return all;
}

export const treeText = async (depth = 3) => (await rows(depth)).map(({ line }) => line).join('\n');
export const treeHas = (pattern: RegExp, depth = 3) =>
  eventually(async () => assert.match(await treeText(depth), pattern));
export const serverRow = async (name: string) => (await rows()).find(({ label }) => label === name)!;

/** Opens the review of all pending changes. `click` runs the first CodeLens whose title matches. */
export async function review() {
  await run('reviewChanges');
  const input = () => vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  await until(() => input() instanceof vscode.TabInputTextDiff);
  const { original, modified } = input() as vscode.TabInputTextDiff;
  return {
    uri: modified,
    before: (await vscode.workspace.openTextDocument(original)).getText(),
    after: (await vscode.workspace.openTextDocument(modified)).getText(),
    async click(title: RegExp) {
      const { command, arguments: args = [] } = await until(async () =>
        (await lenses(modified)).find((lens) => title.test(lens.title)),
      );
      await vscode.commands.executeCommand(command, ...args);
    },
  };
}
