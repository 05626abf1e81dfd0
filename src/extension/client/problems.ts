import * as vscode from 'vscode';
import { groupBy } from '../../core/collections';
import type { Severity } from '../../core/findings/severity';
import { PAGE_SCHEME, type DocumentId, type Editor, type ProblemView } from '../protocol';
import { commandOf, editOf, idOf, rangeOf, regionOf, uriOf } from './convert';
import type { WorkerProcess } from './worker-process';

const { Error, Warning, Information } = vscode.DiagnosticSeverity;
/** The panel leaves hints out, and would then count fewer findings than the tree. */
const LEVELS: Readonly<Record<Severity, vscode.DiagnosticSeverity>> = {
  critical: Error,
  high: Error,
  medium: Warning,
  low: Information,
  info: Information,
};

function diagnosticOf({ region, message, severity, rule, evidence, isUnnecessary }: ProblemView): vscode.Diagnostic {
  const related =
    evidence &&
    new vscode.DiagnosticRelatedInformation(
      new vscode.Location(uriOf(evidence.document), rangeOf(evidence.region)),
      evidence.message,
    );
  return Object.assign(new vscode.Diagnostic(rangeOf(region), message, LEVELS[severity]), {
    source: 'Toolvet',
    code: rule && { value: rule.id, target: uriOf(rule.page) },
    relatedInformation: related && [related],
    tags: isUnnecessary ? [vscode.DiagnosticTag.Unnecessary] : undefined,
  });
}

/** Diagnostics, and the hovers, lenses and quick fixes around them. The worker is asked only about its own documents. */
export function problems(
  { subscriptions }: vscode.ExtensionContext,
  workerProcess: WorkerProcess,
  isFollowed: (document: DocumentId) => boolean,
  onRedraw: vscode.Event<void>,
): Pick<Editor, 'showProblems'> {
  const { languages } = vscode;
  const collection = languages.createDiagnosticCollection('toolvet');
  const isOurs = ({ uri }: vscode.TextDocument): boolean => uri.scheme === PAGE_SCHEME || isFollowed(idOf(uri));
  const hovers: vscode.HoverProvider = {
    async provideHover(document, position) {
      if (!isOurs(document)) return undefined;
      const { parts, region } = await workerProcess.worker.hover(
        idOf(document.uri),
        regionOf(new vscode.Range(position, position)),
      );
      // Untrusted and without HTML, so that no link in it can run a command.
      const markdown = parts.map((part) => new vscode.MarkdownString(part));
      return parts.length > 0 ? new vscode.Hover(markdown, region && rangeOf(region)) : undefined;
    },
  };
  const lenses: vscode.CodeLensProvider = {
    onDidChangeCodeLenses: onRedraw,
    async provideCodeLenses(document) {
      const found = isOurs(document) ? await workerProcess.worker.lenses(idOf(document.uri)) : [];
      return found.map((lens) => new vscode.CodeLens(rangeOf(lens.region), commandOf(lens)));
    },
  };
  const fixes: vscode.CodeActionProvider = {
    async provideCodeActions(document, range, { diagnostics }) {
      const file = idOf(document.uri);
      const found = isOurs(document) ? await workerProcess.worker.quickFixes(file, regionOf(range)) : [];
      return found.map(({ title, edits, command }) =>
        Object.assign(new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix), {
          diagnostics: diagnostics.filter(({ source }) => source === 'Toolvet'),
          edit: edits && editOf([{ file, edits }]),
          isPreferred: edits !== undefined,
          command: command && commandOf(command),
        }),
      );
    },
  };
  subscriptions.push(
    collection,
    languages.registerHoverProvider('*', hovers),
    languages.registerCodeLensProvider('*', lenses),
    languages.registerCodeActionsProvider('*', fixes, { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] }),
  );
  let shown: DocumentId[] = [];
  return {
    showProblems(all, kept) {
      const byDocument = groupBy(all, ({ document }) => document);
      for (const document of new Set([...shown, ...byDocument.keys()])) {
        if (!kept.includes(document)) collection.set(uriOf(document), byDocument.get(document)?.map(diagnosticOf));
      }
      shown = [...byDocument.keys(), ...kept];
      return Promise.resolve();
    },
  };
}
