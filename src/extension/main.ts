import * as vscode from 'vscode';
import { registerChat } from './agent/chat';
import { showLedger } from './agent/ledger';
import { registerAgentTools } from './agent/tools';
import { announceChanges } from './announce';
import { registerApproval } from './documents/approve';
import { registerDefinitions } from './documents/definitions';
import { Pages } from './documents/pages';
import { Reviews } from './documents/review';
import { registerRulePages } from './documents/rules';
import { registerForget } from './forget';
import { registerJira } from './jira/jira';
import { registerProtection } from './guard/protection';
import { Workspace } from './model/workspace';
import { registerCodeLens } from './problems/code-lens';
import { registerHovers } from './problems/hover';
import { Problems } from './problems/problems';
import { registerQuickFixes } from './problems/quick-fixes';
import { registerReport } from './report';
import { registerRescan } from './scan/rescan';
import { registerSavedListings } from './scan/saved';
import { showStatus } from './status';
import { registerTeam } from './team/team';
import type { Toolvet } from './toolvet';
import { Tree } from './tree/tree';
import { registerWalkthrough } from './walkthrough';

/** Each adds its commands and providers, and does no work until they are used. */
const FEATURES: readonly ((toolvet: Toolvet) => void)[] = [
  registerRescan,
  registerSavedListings,
  registerDefinitions,
  registerRulePages,
  registerApproval,
  registerForget,
  registerTeam,
  registerReport,
  registerWalkthrough,
  registerHovers,
  registerProtection,
  registerCodeLens,
  registerQuickFixes,
  announceChanges,
  showStatus,
  registerJira,
  registerAgentTools,
  registerChat,
  showLedger,
];

/** Only tests get the parts: through them another extension could approve a change. */
export function activate(context: vscode.ExtensionContext): Toolvet | undefined {
  const log = vscode.window.createOutputChannel('Toolvet', { log: true });
  context.subscriptions.push(log);
  const workspace = new Workspace(context, log);
  const pages = new Pages(context);
  const toolvet: Toolvet = {
    context,
    log,
    workspace,
    pages,
    reviews: new Reviews(pages),
    tree: new Tree(context, workspace),
    problems: new Problems(context, workspace),
  };
  for (const register of FEATURES) register(toolvet);
  void workspace.refresh();
  return context.extensionMode === vscode.ExtensionMode.Test ? toolvet : undefined;
}
