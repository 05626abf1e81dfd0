import * as vscode from 'vscode';
import { moveSecret } from '../../core/config/edits/move-secret';
import { labelText } from '../../core/encode/label';
import { describeItem } from '../../core/findings/describe';
import { ruleUri } from '../documents/rules';
import { rangeIn } from '../ranges';
import { isIgnorable } from '../team/ignore';
import type { Toolvet } from '../toolvet';
import type { Problem } from './diagnostics';

type Fixer = (problem: Problem, toolvet: Toolvet) => vscode.CodeAction | undefined;

function quickFix(title: string, { diagnostic }: Problem, parts: Partial<vscode.CodeAction>): vscode.CodeAction {
  return Object.assign(
    new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix),
    { diagnostics: [diagnostic] },
    parts,
  );
}

const repairSecret: Fixer = (problem, { workspace }) => {
  const { uri, server, story } = problem;
  const config = workspace.files.get(uri.fsPath);
  if (story?.rule !== 'plaintext-secret' || !server?.entry || !config || !workspace.configs.isCurrent(config))
    return undefined;
  const fix = moveSecret(config, server.entry, story);
  if (!fix) return undefined;
  const edit = new vscode.WorkspaceEdit();
  for (const { offset, length, content } of fix.edits) {
    edit.replace(uri, rangeIn(config, { start: offset, end: offset + length }), content);
  }
  return quickFix(fix.title, problem, { edit, isPreferred: true });
};

const pin: Fixer = (problem) => {
  if (problem.story?.rule !== 'unknown-server' || !problem.server?.entry) return undefined;
  const title = 'Pin to toolvet.lock…';
  return quickFix(title, problem, { command: { title, command: 'toolvet.pin', arguments: [problem.server.id] } });
};

const reviewChange: Fixer = (problem) => {
  const { server, story } = problem;
  if (!server?.changes.length || (story?.rule !== 'rug-pull' && story?.rule !== 'launch-changed')) return undefined;
  const title = 'Review the changes';
  return quickFix(title, problem, { command: { title, command: 'toolvet.reviewChanges', arguments: [server.id] } });
};

const ignore: Fixer = (problem) => {
  const { server, story } = problem;
  if (!story || !isIgnorable(problem)) return undefined;
  const title = `Ignore ${story.rule} on ${labelText(describeItem(story.item), 60)}…`;
  return quickFix(title, problem, {
    command: { title, command: 'toolvet.ignoreFinding', arguments: [{ server, story }] },
  });
};

const explain: Fixer = (problem) => {
  if (!problem.story) return undefined;
  const title = `Explain ${problem.story.rule}`;
  return quickFix(title, problem, {
    command: { title, command: 'vscode.open', arguments: [ruleUri(problem.story.rule)] },
  });
};

/** In the order in which they are offered. */
const FIXERS: readonly Fixer[] = [repairSecret, reviewChange, pin, ignore, explain];

export function registerQuickFixes(toolvet: Toolvet): void {
  const provider: vscode.CodeActionProvider = {
    async provideCodeActions(document, range): Promise<vscode.CodeAction[]> {
      const problems = await toolvet.problems.at(document, range);
      const actions = FIXERS.flatMap((fixer) => problems.flatMap((problem) => fixer(problem, toolvet) ?? []));
      return [...new Map(actions.map((action) => [action.edit ?? action.title, action])).values()];
    },
  };
  const metadata = { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] };
  toolvet.context.subscriptions.push(vscode.languages.registerCodeActionsProvider('*', provider, metadata));
}
