import * as vscode from 'vscode';
import { plainName } from '../../core/encode/plain';
import { atLeast } from '../../core/findings/severity';
import type { Mark, Page } from '../../core/report/page';
import { rangeIn } from '../ranges';

export const SCHEME = 'toolvet';

/** `kind` picks who writes the page, and `key` tells them which. The title is hostile, and only for show. */
export function pageUri(kind: string, title: string, key: string): vscode.Uri {
  return vscode.Uri.from({
    scheme: SCHEME,
    authority: kind,
    path: `/${plainName(title).replace(/[^\p{L}\p{N}_-]/gu, '-')}.toolvet`,
    query: key,
  });
}

export function notice(text: string): Page {
  return { text: `# ${text}\n`, marks: [] };
}

/** The tabs that show a page, alone or as the right side of a diff. */
export function tabsOf(page: vscode.Uri): vscode.Tab[] {
  const uriOf = ({ input }: vscode.Tab): vscode.Uri | undefined =>
    input instanceof vscode.TabInputTextDiff
      ? input.modified
      : input instanceof vscode.TabInputText
        ? input.uri
        : undefined;
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter((tab) => uriOf(tab)?.toString() === page.toString());
}

export async function closePage(page: vscode.Uri): Promise<void> {
  await vscode.window.tabGroups.close(tabsOf(page));
}

function underline(colour: string): vscode.TextEditorDecorationType {
  return vscode.window.createTextEditorDecorationType({
    textDecoration: `underline wavy var(--vscode-${colour}-foreground)`,
    overviewRulerColor: new vscode.ThemeColor(`${colour}.foreground`),
    overviewRulerLane: vscode.OverviewRulerLane.Right,
  });
}

function colourOf({ group: { severity } }: Mark): string {
  return atLeast(severity, 'high') ? 'editorError' : severity === 'medium' ? 'editorWarning' : 'editorInfo';
}

/** The read-only documents. Their marks are underlined by decorations, so that Problems lists no finding twice. */
export class Pages implements vscode.TextDocumentContentProvider {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly writers = new Map<string, (key: string) => Page | Promise<Page>>();
  private readonly shown = new Map<string, Page>();
  private readonly underlines = new Map(
    ['editorError', 'editorWarning', 'editorInfo'].map((colour) => [colour, underline(colour)]),
  );

  constructor(context: vscode.ExtensionContext) {
    context.subscriptions.push(
      this.changed,
      ...this.underlines.values(),
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.shown.delete(uri.toString())),
      vscode.workspace.onDidChangeTextDocument(({ document }) => document.uri.scheme === SCHEME && this.decorate()),
      vscode.window.onDidChangeVisibleTextEditors(() => this.decorate()),
    );
  }

  serve(kind: string, write: (key: string) => Page | Promise<Page>): void {
    this.writers.set(kind, write);
  }

  /** Writes the open pages of one kind again. */
  rewrite(kind: string): void {
    for (const { uri } of vscode.workspace.textDocuments) {
      if (uri.scheme === SCHEME && uri.authority === kind) this.changed.fire(uri);
    }
  }

  pageOf(document: vscode.TextDocument): Page | undefined {
    return this.shown.get(document.uri.toString());
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    const page = (await this.writers.get(uri.authority)?.(uri.query)) ?? notice('There is no such page.');
    this.shown.set(uri.toString(), page);
    this.decorate();
    return page.text;
  }

  private decorate(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const page = this.pageOf(editor.document);
      if (!page) continue;
      for (const [colour, decoration] of this.underlines) {
        editor.setDecorations(
          decoration,
          page.marks.filter((mark) => colourOf(mark) === colour).map(({ span }) => rangeIn(page, span)),
        );
      }
    }
  }
}
