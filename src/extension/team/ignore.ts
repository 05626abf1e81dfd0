import * as vscode from 'vscode';
import type { ServerAudit } from '../../core/audit/audit';
import type { FindingGroup } from '../../core/catalogue/group';
import { labelText } from '../../core/encode/label';
import { UserError } from '../../core/errors';
import { describeItem } from '../../core/findings/describe';
import { withIgnores } from '../../core/policy/add-ignores';
import { ignoreException } from '../../core/policy/exceptions';
import { canIgnore, ignoreFor, placeKey } from '../../core/policy/ignore';
import { groupsOfServer } from '../../core/report/page';
import { exceptionGrant, grant } from '../../host/consent';
import { SHARED, updateStore } from '../../host/files';
import { loadPolicy, POLICY_NAME } from '../../host/team';
import { today } from '../../host/today';
import { unsavedText } from '../model/configs';
import type { Toolvet } from '../toolvet';
import type { Row } from '../tree/row';
import type { TeamFiles } from './files';

/** A row of the tree or of Problems. */
export type FindingTarget = Pick<Row, 'server' | 'story'>;

const DAY_MS = 24 * 60 * 60 * 1000;

export function isIgnorable({ server, story }: FindingTarget): boolean {
  return server?.team !== undefined && story !== undefined && canIgnore(story.rule);
}

function titleOf(server: ServerAudit, story: FindingGroup): string {
  return labelText(`${story.rules.join(', ')} on ${describeItem(story.item)} of ${server.name}`, 200);
}

async function chooseFinding({ workspace }: Toolvet): Promise<FindingTarget | undefined> {
  const items = (await workspace.settled()).servers
    .flatMap((server) => groupsOfServer(server).map((story) => ({ server, story })))
    .filter(isIgnorable)
    .map(({ server, story }) => ({
      label: titleOf(server, story),
      detail: labelText(story.message, 300),
      server,
      story,
    }));
  if (items.length === 0) throw new UserError('There is no finding that can be ignored here.');
  return vscode.window.showQuickPick(items, { placeHolder: 'The finding to ignore' });
}

async function askTerms(title: string): Promise<{ reason: string; expires?: string } | undefined> {
  const reason = await vscode.window.showInputBox({
    title,
    prompt: `Why is this acceptable? Your team reads the reason in ${POLICY_NAME}.`,
    validateInput: (text) => (text.trim() === '' ? 'An ignore needs a reason.' : undefined),
    ignoreFocusOut: true,
  });
  if (!reason?.trim()) return undefined;
  const forDays = (days: number): vscode.QuickPickItem => ({
    label: `For ${days} days at most`,
    description: new Date(Date.parse(today()) + days * DAY_MS).toISOString().slice(0, 10),
  });
  const term = await vscode.window.showQuickPick(
    [{ label: 'Until the definition changes' }, forDays(30), forDays(90)],
    {
      title,
    },
  );
  return term && { reason: reason.trim(), expires: term.description };
}

/** Writes an ignore for each finding of a story. Its author need not accept it as well. */
export async function ignoreFinding(toolvet: Toolvet, files: TeamFiles, target?: FindingTarget): Promise<void> {
  const { server, story } = target ?? (await chooseFinding(toolvet)) ?? {};
  const team = server && files.teamOf(server);
  if (!server || !story || !team || !isIgnorable({ server, story })) return;
  if (unsavedText(team.policyPath) !== undefined) throw new UserError(`Save ${POLICY_NAME} first.`);
  const terms = await askTerms(`Ignore ${titleOf(server, story)}`);
  if (!terms) return;

  const name = { name: server.name, source: server.team?.policySource };
  const all = story.findings.map((finding) => ignoreFor(finding, name, terms.reason, terms.expires));
  const ignores = [...new Map(all.map((ignore) => [placeKey(ignore), ignore])).values()];
  await grant(ignores.map((ignore) => exceptionGrant(team.policyPath, ignoreException(ignore))));
  await updateStore(team.policyPath, SHARED, (text) => {
    // This throws for a damaged policy, which is then left as it is.
    loadPolicy(team.folder);
    return withIgnores(text, ignores);
  });
  files.reread();
}
