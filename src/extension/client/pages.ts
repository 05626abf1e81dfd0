import * as vscode from 'vscode';
import { atLeast, type Severity } from '../../core/findings/severity';
import { PAGE_SCHEME, type DocumentId, type Editor, type PageView } from '../protocol';
import { idOf, rangeOf } from './convert';
import type { WorkerProcess } from './worker-process';

function underline(colour: string): vscode.TextEditorDecorationType {
  return vscode.window.createTextEditorDecorationType({
    textDecoration: `underline wavy var(--vscode-${colour}-foreground)`,
    overviewRulerColor: new vscode.ThemeColor(`${colour}.foreground`),
    overviewRulerLane: vscode.OverviewRulerLane.Right,
  });
}

function colourOf(severity: Severity): string {
  return atLeast(severity, 'high') ? 'editorError' : severity === 'medium' ? 'editorWarning' : 'editorInfo';
}

/** The read-only documents. Their marks are underlined by decorations, so that Problems lists no finding twice. */
export function pages(
  { subscriptions }: vscode.ExtensionContext,
  workerProcess: WorkerProcess,
): Pick<Editor, 'rewritePages'> {
  const { window, workspace } = vscode;
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const marks = new Map<DocumentId, PageView['marks']>();
  const underlines = new Map(
    ['editorError', 'editorWarning', 'editorInfo'].map((colour) => [colour, underline(colour)]),
  );
  const decorate = (): void => {
    for (const editor of window.visibleTextEditors) {
      const shown = marks.get(idOf(editor.document.uri));
      for (const [colour, decoration] of shown ? underlines : []) {
        const alike = shown?.filter(({ severity }) => colourOf(severity) === colour) ?? [];
        editor.setDecorations(
          decoration,
          alike.map(({ region }) => rangeOf(region)),
        );
      }
    }
  };
  const provider: vscode.TextDocumentContentProvider = {
    onDidChange: changed.event,
    async provideTextDocumentContent(uri) {
      const page = await workerProcess.worker.page(idOf(uri));
      marks.set(idOf(uri), page.marks);
      decorate();
      return page.text;
    },
  };
  subscriptions.push(
    changed,
    ...underlines.values(),
    workspace.registerTextDocumentContentProvider(PAGE_SCHEME, provider),
    workspace.onDidCloseTextDocument(({ uri }) => marks.delete(idOf(uri))),
    workspace.onDidChangeTextDocument(({ document }) => document.uri.scheme === PAGE_SCHEME && decorate()),
    window.onDidChangeVisibleTextEditors(decorate),
  );
  return {
    rewritePages(kind) {
      for (const { uri } of workspace.textDocuments)
        if (uri.scheme === PAGE_SCHEME && uri.authority === kind) changed.fire(uri);
      return Promise.resolve();
    },
  };
}
