import { applyEdits, type Edit } from 'jsonc-parser';
import * as vscode from 'vscode';
import { groupBy } from '../../core/collections';
import type { Rewrite } from '../../core/config/edits/guard-wrapping';
import type { RewriteRefusal } from '../../core/config/edits/wrapping-limits';
import type { ConfigFile, ServerEntry } from '../../core/config/entry';
import { UserError } from '../../core/errors';
import { loadConfig } from '../../host/config/load';
import { grant, launchGrant, readGrants } from '../../host/consent';
import { readText } from '../../host/files';
import { sourceOf } from '../model/configs';

export interface Refused extends RewriteRefusal {
  readonly entry: ServerEntry;
}

/** The rewrite of some entries of one file, made from the text of one version of its document. */
export interface FilePlan {
  readonly document: vscode.TextDocument;
  readonly config: ConfigFile;
  readonly entries: readonly ServerEntry[];
  readonly edits: readonly Edit[];
}

export interface Plan {
  readonly files: readonly FilePlan[];
  readonly entries: readonly ServerEntry[];
  readonly refused: readonly Refused[];
}

const GONE: RewriteRefusal = { reason: 'The entry is no longer in its file.', instead: 'Try again.' };

/** The editor can be slow to notice that a file changed on disk, and would then edit its old text. */
export async function openCurrent(uri: vscode.Uri): Promise<vscode.TextDocument> {
  const document = await vscode.workspace.openTextDocument(uri);
  if (document.isDirty || document.getText() === readText(uri.fsPath)) return document;
  await vscode.window.showTextDocument(document, { preview: false });
  if (vscode.window.activeTextEditor?.document === document)
    await vscode.commands.executeCommand('workbench.action.files.revert');
  return document;
}

export async function planRewrite(
  chosen: readonly ServerEntry[],
  rewrite: (config: ConfigFile, entry: ServerEntry) => Rewrite | Promise<Rewrite>,
): Promise<Plan> {
  const files: FilePlan[] = [];
  const refused: Refused[] = [];
  for (const [file, inFile] of groupBy(chosen, (entry) => entry.file.path)) {
    const document = await openCurrent(vscode.Uri.file(file));
    const config = loadConfig(inFile[0]?.file ?? { path: file, level: 'project' }, { text: document.getText() });
    const plan = { document, config, entries: new Array<ServerEntry>(), edits: new Array<Edit>() };
    for (const known of inFile) {
      const entry = config.servers.find(({ id }) => id === known.id);
      const result = entry ? await rewrite(config, entry) : GONE;
      if (!('edits' in result)) refused.push({ ...result, entry: known });
      else if (entry) {
        plan.entries.push(entry);
        plan.edits.push(...result.edits);
      }
    }
    if (plan.entries.length > 0) files.push(plan);
  }
  return { files, refused, entries: files.flatMap(({ entries }) => entries) };
}

export function addEdits(change: vscode.WorkspaceEdit, document: vscode.TextDocument, edits: readonly Edit[]): void {
  for (const { offset, length, content } of edits) {
    change.replace(
      document.uri,
      new vscode.Range(document.positionAt(offset), document.positionAt(offset + length)),
      content,
    );
  }
}

/** Makes one edit of it all. Returns the files that stay unsaved, as those do that held other unsaved changes. */
export async function applyPlan({ files }: Plan): Promise<string[]> {
  const [first] = files;
  // An edit can be undone only in an editor.
  if (first) await vscode.window.showTextDocument(first.document, { preview: false });
  const change = new vscode.WorkspaceEdit();
  const documents = await Promise.all(
    files.map(async ({ document }) => vscode.workspace.openTextDocument(document.uri)),
  );
  const plans = files.map((plan, index) => ({ ...plan, document: documents[index] ?? plan.document }));
  for (const { document, edits } of plans) addEdits(change, document, edits);
  const wereClean = documents.filter(({ isDirty }) => !isDirty);
  const isCurrent = plans.every(({ document, config }) => document.getText() === config.text);
  if (!isCurrent || !(await vscode.workspace.applyEdit(change)))
    throw new UserError('Nothing was changed: the config changed meanwhile, or is read-only.');

  await carryConsent(plans);
  for (const document of wereClean) await document.save();
  return documents.filter(({ isDirty }) => isDirty).map(({ uri }) => sourceOf(uri.fsPath));
}

/** A scan starts the same server with or without the guard, so consent to the one entry holds for the other. */
async function carryConsent(plans: readonly FilePlan[]): Promise<void> {
  const granted = readGrants();
  const carried = plans.flatMap(({ config, entries, edits }) => {
    const allowed = new Set(entries.filter((entry) => granted.has(launchGrant(entry))).map(({ id }) => id));
    return loadConfig(config.location, { text: applyEdits(config.text, [...edits]) }).servers.filter(({ id }) =>
      allowed.has(id),
    );
  });
  if (carried.length > 0) await grant(carried.map(launchGrant));
}
