import * as vscode from 'vscode';
import type { AgentContext } from '../../agent/tool';
import { jsonText } from '../../core/encode/json';
import { UserError } from '../../core/errors';
import { defaultLedgerFile } from '../../host/home';
import type { Scope } from '../../core/scope/scope';
import type { Toolvet } from '../toolvet';

const PREFIX = 'toolvet_';

/** package.json declares these from the catalogue, and a test keeps the three in step. */
const NAMES = ['scan_tools', 'list_servers', 'get_findings', 'check_target', 'add_finding', 'redact'];

/** The workspace's scopes as one: a deny rule of any folder wins. A repository's allow rules count once accepted. */
async function workspaceScope(): Promise<Scope | undefined> {
  const { loadAcceptedPolicy } = await import('../../host/team');
  const folders = vscode.workspace.isTrusted ? (vscode.workspace.workspaceFolders ?? []) : [];
  let scopes: Scope[];
  try {
    scopes = folders.flatMap(({ uri }) => loadAcceptedPolicy(uri.fsPath).grantedScope ?? []);
  } catch (cause) {
    throw new UserError('Toolvet cannot read the scope, so nothing is in scope. The Problems panel says why.', {
      cause,
    });
  }
  const [first] = scopes;
  return (
    first && { ...first, allow: scopes.flatMap((scope) => scope.allow), deny: scopes.flatMap((scope) => scope.deny) }
  );
}

async function invoke({ workspace }: Toolvet, name: string, input: unknown): Promise<vscode.LanguageModelToolResult> {
  const { runTool } = await import('../../agent/catalogue');
  const context: AgentContext = {
    audit: () => workspace.settled(),
    scope: workspaceScope,
    ledgerFile: defaultLedgerFile(),
  };
  return new vscode.LanguageModelToolResult([
    new vscode.LanguageModelTextPart(jsonText(await runTool(name, input, context), 0)),
  ]);
}

/** The agent's catalogue as language-model tools. An error that a tool throws goes back to the model. */
export function registerAgentTools(toolvet: Toolvet): void {
  for (const name of NAMES) {
    toolvet.context.subscriptions.push(
      vscode.lm.registerTool(PREFIX + name, { invoke: ({ input }) => invoke(toolvet, name, input) }),
    );
  }
}
