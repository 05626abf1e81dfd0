import * as vscode from 'vscode';
import { stat } from 'node:fs';
import path from 'node:path';
import type { DocumentId, WatchedFiles } from '../protocol';
import { idOf } from './convert';
import type { WorkerProcess } from './worker-process';

const NEVER_SEARCHED = /[\\/](?:node_modules|\.git)(?:[\\/]|$)/;

/** Passes on edits to the documents that the worker follows, and changes to its files on disk. */
export class Follower implements vscode.Disposable {
  private documents = new Set<DocumentId>();
  private readonly watchers = new Map<string, vscode.FileSystemWatcher>();
  private readonly listeners: vscode.Disposable[];

  constructor(private readonly workerProcess: WorkerProcess) {
    const { workspace } = vscode;
    const creations = workspace.createFileSystemWatcher('**', false, true, true);
    this.listeners = [
      creations,
      creations.onDidCreate(({ fsPath }) => this.passOnFolder(fsPath)),
      // The first keystroke is reported before the document counts as dirty, and once more when it does.
      workspace.onDidChangeTextDocument(({ document }) => this.passOn(document)),
      workspace.onDidOpenTextDocument((document) => document.isDirty && this.passOn(document)),
      workspace.onDidSaveTextDocument((document) => this.passOn(document)),
      workspace.onDidCloseTextDocument((document) => this.passOn(document)),
      workerProcess.onDidStart(() => this.documents.clear()),
    ];
  }

  has(document: DocumentId): boolean {
    return this.documents.has(document);
  }

  follow(documents: readonly DocumentId[], files: readonly WatchedFiles[]): void {
    const earlier = this.documents;
    this.documents = new Set(documents);
    for (const document of vscode.workspace.textDocuments)
      if (document.isDirty && !earlier.has(idOf(document.uri))) this.passOn(document);
    // Watchers that are still wanted keep running, so that no event falls between two of them.
    const wanted = new Map(files.map((each) => [path.join(each.folder, each.glob), each]));
    for (const [key, watcher] of this.watchers) if (!wanted.has(key) && this.watchers.delete(key)) watcher.dispose();
    for (const [key, { folder, glob }] of wanted) {
      if (this.watchers.has(key)) continue;
      const watcher = vscode.workspace.createFileSystemWatcher(
        new vscode.RelativePattern(vscode.Uri.file(folder), glob),
      );
      for (const onEvent of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete])
        onEvent(({ fsPath }) => this.workerProcess.tell((worker) => worker.filesChanged(fsPath)));
      this.watchers.set(key, watcher);
    }
  }

  dispose(): void {
    this.follow([], []);
    for (const listener of this.listeners) listener.dispose();
  }

  /** A folder that is pulled or moved in may be reported alone, without the configs in it. */
  private passOnFolder(created: string): void {
    if (NEVER_SEARCHED.test(created)) return;
    stat(created, (error, found) => {
      if (!error && found.isDirectory()) this.workerProcess.tell((worker) => worker.filesChanged(created));
    });
  }

  private passOn(document: vscode.TextDocument): void {
    const id = idOf(document.uri);
    if (!this.documents.has(id)) return;
    const isUnsaved = !document.isClosed && (document.isDirty || document.uri.scheme !== 'file');
    this.workerProcess.tell((worker) => worker.documentChanged(id, isUnsaved ? document.getText() : undefined));
  }
}
