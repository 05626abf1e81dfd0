import { randomUUID } from 'node:crypto';
import type { ServerAudit } from '../../../core/audit/audit';
import { pinServers } from '../../../core/audit/pin-servers';
import { groupBy } from '../../../core/collections';
import type { ConfigFile } from '../../../core/config/entry';
import { plainText } from '../../../core/encode/plain';
import { UserError } from '../../../core/errors';
import { isWhole } from '../../../core/listing/item';
import { pinReport } from '../../../core/report/text-pins';
import { isInside } from '../../../host/paths';
import { departed, writePins } from '../../../host/pin';
import { lockfileAt } from '../../../host/team';
import { notice, pageId, TOP } from '../pages';
import type { Invocation, Services } from '../services';
import { isStartable } from '../view/server-traits';
import { faultText, type FolderTeam } from '../workspace/teams';

const KIND = 'pin';

/** What one lockfile is about to take in: the servers exactly as they were audited when the preview opened. */
interface Batch {
  readonly team: FolderTeam;
  readonly servers: readonly ServerAudit[];
  /** Given these, the servers that have left them are dropped. */
  readonly configs?: readonly ConfigFile[];
}

/** Without a target: every enabled server that the project's own files configure. */
async function batchesFor({ workspace }: Services, { ids }: Invocation): Promise<Batch[]> {
  if (!workspace.window.isTrusted) throw new UserError('In Restricted Mode, Toolvet does not use toolvet.lock.');
  const servers = (await workspace.reread()).servers
    .filter(isStartable)
    .filter(({ id, entry }) => ids?.includes(id) ?? entry.file.level === 'project');
  if (!servers.some(({ listing }) => isWhole(listing)))
    throw new UserError('Rescan first: no server is listed in full.');
  return [...groupBy(servers, (server) => workspace.teams.of(server))].flatMap(([team, members]) => {
    for (const [file, fault] of team?.faults ?? []) throw new UserError(faultText(file, fault));
    const configs = [...workspace.configs.files.values()].filter(
      ({ location }) => team && isInside(team.folder, location.path),
    );
    return team ? { team, servers: members, configs: ids ? undefined : configs } : [];
  });
}

function previewOf(
  { workspace }: Services,
  { team: { lockfile = new Map(), lockfilePath, folder }, servers, configs }: Batch,
): string {
  const dropped = configs ? departed(lockfile, folder, configs) : [];
  const report = pinReport(pinServers(lockfile, servers).outcomes, dropped, [], { color: false, width: Infinity });
  return `# To be written to ${plainText(workspace.sourceOf(lockfilePath))}. A definition with a high finding is left out.\n\n${report}`;
}

export function registerPinning(services: Services): void {
  const { workspace, pages, editor } = services;
  let proposal: { readonly key: string; readonly text: string; readonly batches: readonly Batch[] } | undefined;
  pages.serve(KIND, (key) =>
    proposal?.key === key ? { text: proposal.text, marks: [] } : notice('This preview has ended.'),
  );
  services.pageLenses.set(KIND, (key) =>
    proposal?.key === key
      ? [{ ...services.commandOn('writePins', 'Write toolvet.lock', { page: key }, key), region: TOP }]
      : [],
  );
  services.command('pin', async (invocation) => {
    const batches = await batchesFor(services, invocation);
    proposal = { key: randomUUID(), text: batches.map((batch) => previewOf(services, batch)).join('\n'), batches };
    await editor.open(pageId(KIND, 'pins', proposal.key));
  });
  // Only the lens holds a token. Any other caller needs a person to confirm.
  services.command('writePins', async ({ page }) => {
    const shown = proposal;
    if (!shown || !(page === shown.key || (await editor.confirm('Pin what the preview shows?', '', 'Write')))) return;
    proposal = undefined;
    for (const { team } of shown.batches) {
      if (lockfileAt(team.lockfilePath).lockTime !== team.lockTime)
        throw new UserError('toolvet.lock changed since this preview was made. Pin again.');
    }
    for (const { team, servers, configs } of shown.batches) await writePins(team.lockfilePath, servers, configs);
    await workspace.refresh();
    await editor.close(pageId(KIND, 'pins', shown.key));
    void editor.notify('info', 'Wrote toolvet.lock. Commit it for your team.');
  });
}
