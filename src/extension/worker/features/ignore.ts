import { contextOf, type ServerAudit } from '../../../core/audit/audit';
import { describeGroupPlace, type FindingGroup } from '../../../core/catalogue/passages';
import { labelText } from '../../../core/encode/label';
import { UserError } from '../../../core/errors';
import { counted } from '../../../core/phrases';
import { withIgnores, withoutIgnore } from '../../../core/policy/add-ignores';
import { forbidsExceptions } from '../../../core/policy/combine';
import { ignoreException } from '../../../core/policy/exceptions';
import { ignoreFor } from '../../../core/policy/ignore';
import { exceptionAgreement, exceptionGrant, grant } from '../../../host/consent';
import { logEvents } from '../../../host/events';
import { SHARED, updateStore } from '../../../host/files';
import { loadPolicy, POLICY_NAME } from '../../../host/team';
import { today } from '../../../host/today';
import type { Services } from '../services';
import type { CommandTarget } from '../tokens';
import { isIgnorable } from '../view/server-traits';
import { locationOfIgnore } from '../view/team-problems';
import type { FolderTeam } from '../workspace/teams';
import { askAgreement } from './agreement';

const DAY_MS = 24 * 60 * 60 * 1000;
const TERMS_IN_DAYS = [undefined, 30, 90];

function titleOf(server: ServerAudit, group: FindingGroup): string {
  return labelText(`${group.rules.join(', ')} on ${describeGroupPlace(group)} of ${server.name}`, 200);
}

async function chooseFinding(services: Services): Promise<CommandTarget | undefined> {
  const all = (await services.workspace.settled()).servers
    .flatMap((server) => server.groups.map((group) => ({ server, group })))
    .filter(isIgnorable);
  if (all.length === 0) throw new UserError('There is no finding that can be ignored here.');
  const items = all.map(({ server, group }) => ({
    label: titleOf(server, group),
    detail: labelText(group.message, 300),
  }));
  return (await services.pick(all, items, { prompt: 'The finding to ignore' }))?.[0];
}

async function askTerms(services: Services, title: string): Promise<{ reason: string; expires?: string } | undefined> {
  const prompt = `Why is this acceptable? Your team reads the reason in ${POLICY_NAME}.`;
  const reason = (await services.editor.input({ title, prompt, ifEmpty: 'An ignore needs a reason.' }))?.trim();
  if (!reason) return undefined;
  const terms = TERMS_IN_DAYS.map((days) => ({
    label: days ? `For ${days} days at most` : 'Until the definition changes',
    description: days ? new Date(Date.parse(today()) + days * DAY_MS).toISOString().slice(0, 10) : undefined,
  }));
  const [term] = (await services.pick(terms, terms, { title })) ?? [];
  return term && { reason, expires: term.description };
}

/** Throws before anything is asked if the policy cannot be edited. */
function editablePolicy({ workspace }: Services, server: ServerAudit): FolderTeam {
  const team = workspace.teams.of(server);
  if (!team) throw new UserError('An ignore needs an open folder that you trust.');
  const forbidding = forbidsExceptions(workspace.teams.organisation);
  if (forbidding !== undefined) throw new UserError(`The policy ${forbidding} lets no project ignore a finding.`);
  if (workspace.unsaved.has(team.policyPath)) throw new UserError(`Save ${POLICY_NAME} first.`);
  loadPolicy(team.folder);
  return team;
}

async function editPolicy(
  { workspace }: Services,
  team: FolderTeam,
  change: (text: string | undefined) => string,
): Promise<void> {
  await updateStore(team.policyPath, SHARED, (text) => {
    // This throws for a policy that was damaged meanwhile, which is then left as it is.
    loadPolicy(team.folder);
    return change(text);
  });
  await workspace.refresh();
}

async function acceptExceptions(services: Services): Promise<void> {
  const { workspace, editor } = services;
  const requests = workspace.teams.all.flatMap(({ policyPath, unaccepted }) =>
    unaccepted.map((exception) => ({
      lines: [exception.description],
      agreement: exceptionAgreement(policyPath, exception),
    })),
  );
  if (requests.length === 0) return void editor.notify('info', 'No exception is waiting to be accepted.');
  await askAgreement(services, requests, {
    title: (count) => `Accept ${counted(count, 'exception')} from toolvet.json?`,
    explanation:
      'They let through what Toolvet would report or refuse. Whoever can change this repository can write one.',
    yes: 'Accept',
  });
  await workspace.refresh();
}

export function registerIgnores(services: Services): void {
  services.command('ignoreFinding', async (invocation) => {
    const { server, group } = invocation.group ? invocation : ((await chooseFinding(services)) ?? {});
    if (!server || !group || !isIgnorable({ server, group })) return;
    const team = editablePolicy(services, server);
    const terms = await askTerms(services, `Ignore ${titleOf(server, group)}`);
    if (!terms) return;
    const ignore = ignoreFor(group, contextOf(server), terms.reason, terms.expires);
    // Its author need not accept it as well.
    await grant([exceptionGrant(team.policyPath, ignoreException(ignore))]);
    await editPolicy(services, team, (text) => withIgnores(text, [ignore]));
    await logEvents([{ action: 'finding-ignored', server, rule: group.rule, message: terms.reason }]);
  });
  services.command('undoIgnore', async ({ server, ignored }) => {
    if (!server || !ignored) return;
    await editPolicy(services, editablePolicy(services, server), (text = '') =>
      ignored.ignores.reduce(withoutIgnore, text),
    );
    await logEvents([{ action: 'ignore-undone', server, rule: ignored.rule, message: ignored.ignore.reason }]);
  });
  services.command('openIgnore', async ({ server, ignored }) => {
    const team = server && services.workspace.teams.of(server);
    const location = team && ignored && locationOfIgnore(team, ignored.ignore);
    if (location) await services.editor.open(location.document, location);
  });
  services.command('acceptExceptions', () => acceptExceptions(services));
}
