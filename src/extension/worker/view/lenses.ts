import type { ServerAudit } from '../../../core/audit/audit';
import { labelText } from '../../../core/encode/label';
import { fingerprintOf } from '../../../core/listing/item';
import { counted } from '../../../core/phrases';
import type { CommandView, DocumentId } from '../../protocol';
import { partsOfPage } from '../pages';
import type { Lens, Services } from '../services';
import { serverIcon } from './icons';
import { serversIn } from './locate';
import { summaryOf } from './server-rows';
import { isStartable, isUnguarded, isWrapped, teamApproved } from './server-traits';

function commandsFor(services: Services, server: ServerAudit): CommandView[] {
  const { workspace } = services;
  const { isTrusted } = workspace.window;
  const command = (name: string, title: string): CommandView => ({
    command: `toolvet.${name}`,
    title,
    argument: server.id,
  });
  const agreed = teamApproved(server);
  const accept = `Accept ${counted(agreed.length, 'change')} approved by the team`;
  return [
    command('showDefinitions', `$(${serverIcon(server).id}) Toolvet: ${labelText(summaryOf(server, workspace))}`),
    server.changes.length > 0 && command('reviewChanges', `Review ${counted(server.changes.length, 'change')}`),
    agreed.length > 0 &&
      services.commandOn(
        'acceptTeamChanges',
        accept,
        { server },
        agreed.map(({ item }) => server.id + fingerprintOf(item)),
      ),
    isTrusted && isStartable(server) && command('rescanServer', server.listing ? 'Rescan' : 'Scan'),
    isTrusted && isWrapped(server) && command('removeGuard', 'Remove Guard'),
    isTrusted && isUnguarded(server) && command('protect', 'Protect with Guard'),
  ].filter((each) => each !== false);
}

export async function lensesIn(services: Services, document: DocumentId): Promise<Lens[]> {
  const { kind, key } = partsOfPage(document);
  if (kind) return services.pageLenses.get(kind)?.(key) ?? [];
  await services.workspace.settled();
  return serversIn(services.workspace, document).flatMap(({ server, region }) =>
    commandsFor(services, server).map((command) => ({ ...command, region })),
  );
}
