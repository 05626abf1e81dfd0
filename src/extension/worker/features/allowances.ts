import type { ServerAudit } from '../../../core/audit/audit';
import { plainName, plainText } from '../../../core/encode/plain';
import { describeItem } from '../../../core/findings/describe';
import type { Refusal } from '../../../core/trust/record';
import { answerRefusal, releaseDefinition, revokeAllowances } from '../../../host/trust/actions';
import type { Services } from '../services';

const ONCE = 'Once';

/** The question names the file or destination, so that nobody allows more than they meant. */
export async function askAboutCall(
  { editor, workspace }: Services,
  server: ServerAudit,
  refusal: Refusal,
): Promise<void> {
  const { tool, subject, message } = refusal;
  const always = subject === undefined ? 'Always for This Tool' : 'Always for This File or Destination';
  const title = `Allow ${plainName(tool)}${subject === undefined ? '' : ` to use ${plainText(subject, 300)}`}?`;
  const answer = await editor.confirm(
    title,
    `${plainText(message)}\n\nThe agent has to try the call again.`,
    ONCE,
    always,
    'No',
  );
  if (answer === undefined) return;
  await answerRefusal(server, refusal, answer === ONCE ? 'once' : answer === always ? 'always' : 'no');
  await workspace.refresh();
}

export function registerAllowances(services: Services): void {
  const { editor, workspace } = services;
  services.command(
    'allowCall',
    ({ server, refusal }) => server && refusal?.allowable && askAboutCall(services, server, refusal),
  );
  services.command('dismissCall', async ({ server, refusal }) => {
    if (server && refusal) await answerRefusal(server, refusal, 'no');
    await workspace.refresh();
  });
  services.command('revokeAllowance', async ({ server, allowances }) => {
    if (server && allowances) await revokeAllowances(server, allowances);
    await workspace.refresh();
  });
  services.command('releaseDefinition', async ({ server, item }) => {
    const held = item && server?.withheld.get(item);
    if (!server || !item || !held) return;
    const next = held.change ? ' Its change needs your approval as well.' : '';
    const detail = `It is held back for ${plainText(held.rules.join(', '))}. Release it only if you have read it and this is a false alarm, because your agent will read it too.${next}`;
    if (!(await editor.confirm(`Release ${plainName(describeItem(item))}?`, detail, 'Release'))) return;
    await releaseDefinition(server, item, held.rules);
    await workspace.refresh();
  });
}
