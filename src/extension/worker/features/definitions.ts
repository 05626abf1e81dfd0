import type { ServerAudit } from '../../../core/audit/audit';
import { RULES } from '../../../core/catalogue/catalogue';
import { manualEntry } from '../../../core/report/manual';
import { definitionsPage } from '../../../core/report/page';
import type { Location } from '../../protocol';
import { notice, regionIn } from '../pages';
import type { Services } from '../services';
import type { CommandTarget } from '../tokens';
import { definitionsId, definitionsKey, locationInFile, rulePageId } from '../view/locate';

export async function showOnPage(
  { editor }: Services,
  server: ServerAudit,
  { item, group }: CommandTarget = {},
  beside = false,
): Promise<void> {
  const page = definitionsPage(server);
  const start = page.marks.find((mark) => mark.group === group)?.span.start ?? (item && page.starts.get(item)) ?? 0;
  await editor.open(definitionsId(server), { region: regionIn(page, { start, end: start }), beside });
}

/** The pages that only show: a server's definitions, and a rule's entry in the manual. */
export function registerDefinitions(services: Services): void {
  const { workspace, pages, editor } = services;
  const serverWithKey = async (key?: string): Promise<ServerAudit | undefined> =>
    (await workspace.settled()).servers.find(({ id }) => definitionsKey(id) === key);
  const open = (location?: Location): unknown => location && editor.open(location.document, location);
  pages.serve('definitions', async (key) => {
    const server = await serverWithKey(key);
    return server ? definitionsPage(server) : notice('This server is no longer part of the audit.');
  });
  pages.serve('rules', (key) => {
    const rule = RULES.find(({ id }) => id === key);
    return rule ? { text: manualEntry(rule), marks: [] } : notice('There is no such rule.');
  });
  workspace.onChange(() => editor.rewritePages('definitions'));

  services.command(
    'showRule',
    ({ ids = [] }) => RULES.filter(({ id }) => id === ids[0]).map(({ id }) => editor.open(rulePageId(id)))[0],
  );
  services.command('showDefinitions', async (invocation) => {
    const server = await services.chooseServer(invocation, 'The server whose definitions to show');
    if (server) await showOnPage(services, server);
  });
  // From a link in chat, which holds digests and no name, since the model reads it too.
  services.command('showPage', async ({ ids: [key, passage] = [] }) => {
    const server = await serverWithKey(key);
    const group = server?.groups.find((each) => each.passage.endsWith(passage ?? ''));
    if (server) await showEvidence({ server, group, item: group?.item });
  });
  const showEvidence = ({ server, item, group }: CommandTarget): unknown => {
    const inFile =
      server && group && (group.item.kind === 'config' || !server.entry)
        ? locationInFile(workspace, server, group)
        : undefined;
    return inFile ? open(inFile) : server && showOnPage(services, server, { item, group });
  };
  services.command('showEvidence', showEvidence);
  services.command('showEntry', async (invocation) => {
    const server = await services.chooseServer(
      invocation,
      'The server whose config entry to open',
      ({ entry }) => entry !== undefined,
    );
    await open(server && locationInFile(workspace, server));
  });
}
