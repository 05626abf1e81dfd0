import * as vscode from 'vscode';
import path from 'node:path';
import type { Region } from '../../core/text/region';
import type { CommandView, DocumentId, TextEdit } from '../protocol';

export function uriOf(document: DocumentId): vscode.Uri {
  return path.isAbsolute(document) ? vscode.Uri.file(document) : vscode.Uri.parse(document);
}

export function idOf(uri: vscode.Uri): DocumentId {
  return uri.scheme === 'file' ? uri.fsPath : uri.toString(true);
}

export function rangeOf({ startLine, startColumn, endLine, endColumn }: Region): vscode.Range {
  return new vscode.Range(startLine - 1, startColumn - 1, endLine - 1, endColumn - 1);
}

export function regionOf({ start, end }: vscode.Range): Region {
  return {
    startLine: start.line + 1,
    startColumn: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
}

export function commandOf({ title, command, argument }: CommandView): vscode.Command {
  return { title, command, arguments: argument === undefined ? [] : [argument] };
}

export function editOf(
  files: readonly { readonly file: DocumentId; readonly edits: readonly TextEdit[] }[],
): vscode.WorkspaceEdit {
  const change = new vscode.WorkspaceEdit();
  for (const { file, edits } of files)
    for (const { region, text } of edits) change.replace(uriOf(file), rangeOf(region), text);
  return change;
}
