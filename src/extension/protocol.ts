import type { Severity } from '../core/findings/severity';
import type { Json, JsonObject } from '../core/json';
import type { Region } from '../core/text/region';

// The extension is two programs. The client, in the extension host, only adapts VS Code's API. The worker, a process of
// its own, holds the audit and every feature, so that no judging stalls the editor. Only plain data passes between them.

export const PAGE_SCHEME = 'toolvet';

/** The absolute path of a file, or the URI of any other document. */
export type DocumentId = string;

export interface Location {
  readonly document: DocumentId;
  readonly region: Region;
}

export interface Settings {
  readonly timeoutSeconds: number;
  readonly userConfigs: boolean;
  readonly notifyOfChanges: boolean;
  readonly notifyOfRefusals: boolean;
  readonly jira: {
    readonly site: string;
    readonly project: string;
    readonly email: string;
    readonly issueType: string;
  };
}

/** Whether the editor runs Toolvet's hook before its agent calls a tool. */
export type HookState = 'on' | 'off' | 'off in the editor' | 'unsupported';

export interface WindowState {
  /** The open folders on this machine's disk. */
  readonly folders: readonly { readonly name: string; readonly path: string }[];
  readonly workspaceFile?: string;
  /** The mcp.json of the user's profile. */
  readonly profileConfig: string;
  readonly isTrusted: boolean;
  readonly hook: HookState;
  readonly settings: Settings;
  /** VS Code's settings that allow and deny MCP servers, where any is set. */
  readonly serverLists?: JsonObject;
  readonly app: { readonly name: string; readonly version: string; readonly language: string };
  readonly extension: { readonly id: string; readonly bundles: string };
}

/** One of VS Code's MCP tools. */
export interface EditorTool {
  readonly id: string;
  /** `server/tool`, where VS Code tells it. */
  readonly reference?: string;
  readonly description: string;
  readonly inputSchema?: JsonObject | 'too deep';
}

export interface Icon {
  readonly id: string;
  readonly colour?: string;
}

/** A command, with a server's id or a token that stands for what it acts on. */
export interface CommandView {
  readonly title: string;
  readonly command: string;
  readonly argument?: CommandArgument;
}

export type CommandArgument =
  string | readonly string[] | { readonly token: string } | { readonly document: DocumentId } | undefined;

/** Its text is encoded. */
export interface RowView {
  readonly token: string;
  readonly label: string;
  readonly description: string;
  readonly spoken: string;
  readonly icon: Icon;
  readonly context: string;
  readonly state: 'leaf' | 'collapsed' | 'expanded';
  readonly command?: string;
  /** Only on a row that is to be revealed. */
  readonly parent?: RowView;
}

export interface ProblemView extends Location {
  readonly message: string;
  readonly severity: Severity;
  readonly rule?: { readonly id: string; readonly page: DocumentId };
  readonly evidence?: Location & { readonly message: string };
  readonly isUnnecessary?: boolean;
}

export interface TextEdit {
  readonly region: Region;
  readonly text: string;
}

export interface QuickFixView {
  readonly title: string;
  readonly edits?: readonly TextEdit[];
  readonly command?: CommandView;
}

export interface PageView {
  readonly text: string;
  readonly marks: readonly { readonly region: Region; readonly severity: Severity }[];
}

/** What is in view all the time. */
export interface StatusView {
  /** Absent where there is nothing to tell. */
  readonly bar?: { readonly text: string; readonly tooltip: string; readonly isWarning: boolean };
  readonly badge?: { readonly value: number; readonly tooltip: string };
  readonly hint?: string;
  readonly hasChanges: boolean;
}

export interface WatchedFiles {
  readonly folder: string;
  readonly glob: string;
}

export interface PickItem {
  readonly label: string;
  readonly description?: string;
  readonly detail?: string;
  readonly picked?: boolean;
}

export interface Prompt {
  readonly title?: string;
  readonly prompt?: string;
  /** It closes when this task is cancelled. */
  readonly task?: string;
}

export interface ChatAnswer {
  readonly lines: readonly string[];
  readonly buttons: readonly CommandView[];
}

/** What the worker may ask of the editor. All text must be encoded for its place. */
export interface Editor {
  notify(level: 'info' | 'warning' | 'error', message: string, ...buttons: string[]): Promise<string | undefined>;
  confirm(message: string, detail: string, ...buttons: string[]): Promise<string | undefined>;
  /** Gives the places of the chosen items. */
  pick(items: readonly PickItem[], options: Prompt & { readonly many?: boolean }): Promise<number[] | undefined>;
  input(
    options: Prompt & { readonly value?: string; readonly password?: boolean; readonly ifEmpty?: string },
  ): Promise<string | undefined>;
  flash(message: string): Promise<void>;
  /** Shows progress until `endTask`. Resolves to true as soon as the user cancels. */
  beginTask(task: string, title: string): Promise<boolean>;
  advanceTask(task: string, percent: number, message?: string): Promise<void>;
  endTask(task: string): Promise<void>;
  log(level: 'info' | 'warn' | 'error', text: string): Promise<void>;

  open(document: DocumentId, options?: { readonly region?: Region; readonly beside?: boolean }): Promise<void>;
  openDiff(before: DocumentId, after: DocumentId, title: string, at: Region): Promise<void>;
  openInBrowser(url: string): Promise<boolean>;
  close(page: DocumentId): Promise<void>;
  isInFront(page: DocumentId): Promise<boolean>;
  /** Asks again for the open pages of one kind. */
  rewritePages(kind: string): Promise<void>;
  showReport(html: string, reveal: boolean): Promise<void>;
  /** As the editor holds it, unsaved edits included. */
  textOf(document: DocumentId): Promise<string>;
  /** Makes one edit of it all, if each file still has its `text`. Gives the files that stay unsaved, or undefined. */
  edit(
    files: readonly { readonly file: string; readonly text: string; readonly edits: readonly TextEdit[] }[],
  ): Promise<string[] | undefined>;
  /** The JSON document in front, if any. */
  documentInFront(): Promise<DocumentId | undefined>;
  chooseFile(title: string): Promise<DocumentId | undefined>;
  clipboard(): Promise<string>;

  showStatus(status: StatusView): Promise<void>;
  /** Those of `kept` stay as they are, since their files were edited meanwhile. */
  showProblems(problems: readonly ProblemView[], kept: readonly DocumentId[]): Promise<void>;
  redraw(): Promise<void>;
  /** Only the children of the rows of this kind that have been opened. The editor drops a click on a row that it is redrawing. */
  redrawUnder(kind: string): Promise<void>;
  reveal(row: RowView): Promise<void>;
  /** Edits to `documents` are passed on, and changes to `files` on disk. */
  follow(documents: readonly DocumentId[], files: readonly WatchedFiles[]): Promise<void>;
  /** Resolves once the worker has been given the tools that VS Code holds now. */
  sendTools(): Promise<void>;
  runCommand(command: string, ...args: unknown[]): Promise<void>;

  setting(key: string, file: string): Promise<Json | undefined>;
  changeSetting(key: string, value: Json): Promise<void>;
  state(key: string): Promise<Json | undefined>;
  changeState(key: string, value: Json | undefined): Promise<void>;
  secret(key: string): Promise<string | undefined>;
  changeSecret(key: string, value: string | undefined): Promise<void>;
  secretKeys(): Promise<string[]>;
}

/** What the client may ask of the worker. */
export interface Worker {
  windowChanged(window: WindowState): void;
  /** `unsaved` is absent once the document is closed, or is as it is on disk. */
  documentChanged(document: DocumentId, unsaved: string | undefined): void;
  /** Without `file`, any may have. */
  filesChanged(file?: string): void;
  /** A long list comes in parts. `isCached` marks what VS Code may have had since before this window opened. */
  toolsChanged(
    part: readonly EditorTool[],
    place: { readonly isFirst: boolean; readonly isLast: boolean; readonly isCached: boolean },
  ): void;
  viewsChanged(visible: { readonly tree: boolean; readonly report: boolean }): void;

  run(command: string, argument: CommandArgument): Promise<void>;
  rows(parent?: string): Promise<RowView[]>;
  /** Markdown. */
  tooltip(token: string): string | undefined;
  page(document: DocumentId): Promise<PageView>;
  /** Markdown. */
  hover(document: DocumentId, at: Region): Promise<{ readonly parts: readonly string[]; readonly region?: Region }>;
  lenses(document: DocumentId): Promise<(CommandView & { readonly region: Region })[]>;
  quickFixes(document: DocumentId, at: Region): Promise<QuickFixView[]>;
  answer(command: string | undefined, prompt: string): Promise<ChatAnswer>;
  /** JSON text. What it throws goes back to the model. */
  invokeTool(name: string, input: unknown): Promise<string>;
}
