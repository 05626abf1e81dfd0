import * as vscode from 'vscode';
import type { ServerAudit } from '../../core/audit/audit';
import { counted } from '../../core/phrases';
import { exceptionGrant } from '../../host/consent';
import { askAgreement } from '../agreement';
import { registerCommand } from '../commands';
import type { Toolvet } from '../toolvet';
import type { Row } from '../tree/row';
import { teamDiagnostics } from './diagnostics';
import { TeamFiles } from './files';
import { ignoreFinding, type FindingTarget } from './ignore';
import { registerPinning } from './pin';
import { teamApproved, teamRows } from './rows';

async function acceptExceptions(files: TeamFiles): Promise<void> {
  const requests = files.teams.flatMap(({ policyPath, unaccepted }) =>
    unaccepted.map((exception) => ({ lines: [exception.description], grant: exceptionGrant(policyPath, exception) })),
  );
  if (requests.length === 0)
    return void vscode.window.showInformationMessage('No exception is waiting to be accepted.');
  await askAgreement(requests, {
    title: (count) => `Accept ${counted(count, 'exception')} from toolvet.json?`,
    explanation:
      'They let through what Toolvet would report or refuse. Whoever can change this repository can write one.',
    yes: 'Accept',
  });
  files.reread();
}

/** The lockfile and the policy that a team commits. */
export function registerTeam(toolvet: Toolvet): void {
  const { context, workspace, tree } = toolvet;
  const files = new TeamFiles(context, workspace);
  const diagnostics = vscode.languages.createDiagnosticCollection('toolvet-team');
  /** Only a row or a lens can hold one of these, so no link or agent can make up an approval. */
  const shown = new WeakSet<ServerAudit>();
  const onAudit = workspace.onDidAudit((audit) => {
    for (const server of audit.servers) shown.add(server);
    diagnostics.clear();
    diagnostics.set(files.teams.flatMap((team) => teamDiagnostics(team, audit)));
  });
  context.subscriptions.push(diagnostics, onAudit);
  workspace.contribute(files);
  tree.contribute(teamRows(files));

  registerPinning(toolvet, files);
  registerCommand(toolvet, 'ignoreFinding', (target?: FindingTarget) => ignoreFinding(toolvet, files, target));
  registerCommand(toolvet, 'acceptExceptions', () => acceptExceptions(files));
  registerCommand(toolvet, 'acceptTeamChanges', async ({ server }: Pick<Row, 'server'> = {}) => {
    if (server && shown.has(server)) await workspace.approve(teamApproved(server));
  });
}
