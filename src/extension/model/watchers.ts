import path from 'node:path';
import * as vscode from 'vscode';

/** A changing set of file watchers that all report to one listener. */
export class Watchers implements vscode.Disposable {
  private readonly active = new Map<string, vscode.FileSystemWatcher>();

  constructor(private readonly onChange: () => void) {}

  /** Watchers that are still wanted keep running, so that no event falls between two of them. */
  watch(patterns: readonly vscode.RelativePattern[]): void {
    const wanted = new Map(patterns.map((pattern) => [path.join(pattern.baseUri.fsPath, pattern.pattern), pattern]));
    for (const [key, watcher] of this.active) {
      if (!wanted.has(key) && this.active.delete(key)) watcher.dispose();
    }
    for (const [key, pattern] of wanted) {
      if (this.active.has(key)) continue;
      const watcher = vscode.workspace.createFileSystemWatcher(pattern);
      for (const onEvent of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) onEvent(this.onChange);
      this.active.set(key, watcher);
    }
  }

  dispose(): void {
    this.watch([]);
  }
}
