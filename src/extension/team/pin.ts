import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { ServerAudit } from '../../core/audit/audit';
import { pinServers, type PinOutcome } from '../../core/audit/pin-servers';
import { groupBy } from '../../core/collections';
import type { ConfigFile } from '../../core/config/entry';
import { plainText } from '../../core/encode/plain';
import { UserError } from '../../core/errors';
import { fingerprintOf } from '../../core/listing/item';
import type { PendingChange } from '../../core/pins/change-finding';
import { isInside } from '../../host/paths';
import { departed, writePins } from '../../host/pin';
import { idOf, registerCommand, type ServerTarget } from '../commands';
import { closePage, notice, pageUri, SCHEME } from '../documents/pages';
import { sourceOf } from '../model/configs';
import type { Toolvet } from '../toolvet';
import { faultText, type FolderTeam, type TeamFiles } from './files';

const KIND = 'pin';

/** What one lockfile is about to take in: the servers exactly as they were audited when the preview opened. */
interface Batch {
  readonly team: FolderTeam;
  readonly servers: readonly ServerAudit[];
  readonly configs: readonly ConfigFile[];
}

interface Proposal {
  readonly uri: vscode.Uri;
  readonly text: string;
  readonly batches: readonly Batch[];
}

/** Without a target: every enabled server that the project's own files configure. */
async function batchesFor({ workspace }: Toolvet, files: TeamFiles, target: ServerTarget): Promise<Batch[]> {
  if (!vscode.workspace.isTrusted) throw new UserError('In Restricted Mode, Toolvet does not use toolvet.lock.');
  const id = idOf(target);
  const isMeant = ({ id: own, entry }: ServerAudit): boolean =>
    entry?.disabled === false && (id === undefined ? entry.file.level === 'project' : own === id);
  const servers = (await workspace.reread()).servers.filter(isMeant);
  if (!servers.some(({ listing }) => listing?.gaps.length === 0))
    throw new UserError('Rescan first: no server is listed in full.');
  return [...groupBy(servers, (server) => files.teamOf(server))].flatMap(([team, members]) => {
    for (const [file, fault] of team?.faults ?? []) throw new UserError(faultText(file, fault));
    const configs = [...workspace.files.values()].filter(
      ({ location }) => team && isInside(team.folder, location.path),
    );
    return team ? { team, servers: members, configs: id === undefined ? configs : [] } : [];
  });
}

async function previewOf(batches: readonly Batch[]): Promise<string> {
  const { pinReport } = await import('../../core/report/text-pins');
  const sections = batches.map(({ team: { lockfile = new Map(), lockfilePath, folder }, servers, configs }) => {
    const report = pinReport(pinServers(lockfile, servers).outcomes, departed(lockfile, folder, configs), [], {
      color: false,
      width: Infinity,
    });
    return `# To be written to ${plainText(sourceOf(lockfilePath))}. A definition with a high finding is left out.\n\n${report}`;
  });
  return sections.join('\n');
}

/** Whoever pins a change for the team has approved it for themselves. */
function changesSettledBy({ server, accepted }: PinOutcome): PendingChange[] {
  const digests = new Set(accepted.map(({ item }) => fingerprintOf(item)));
  return server.changes.filter(({ item }) => digests.has(fingerprintOf(item)));
}

export function registerPinning(toolvet: Toolvet, files: TeamFiles): void {
  const { workspace, pages, context } = toolvet;
  let proposal: Proposal | undefined;
  const write = async ({ uri, batches }: Proposal): Promise<void> => {
    for (const { team, servers, configs } of batches) {
      const { outcomes } = await writePins(team.lockfilePath, servers, configs);
      files.reread();
      await workspace.approve(outcomes.flatMap(changesSettledBy));
    }
    await closePage(uri);
    void vscode.window.showInformationMessage('Wrote toolvet.lock. Commit it for your team.');
  };

  pages.serve(KIND, (key) =>
    proposal?.uri.query === key ? { text: proposal.text, marks: [] } : notice('This preview has ended.'),
  );
  registerCommand(toolvet, 'pin', async (target: ServerTarget) => {
    const batches = await batchesFor(toolvet, files, target);
    proposal = { uri: pageUri(KIND, 'pins', randomUUID()), text: await previewOf(batches), batches };
    await vscode.window.showTextDocument(proposal.uri);
  });
  // Only the lens holds the proposal itself. Any other caller needs a person to confirm.
  registerCommand(toolvet, 'writePins', async (given: unknown) => {
    const shown = proposal;
    if (!shown) return;
    const confirm = (): Thenable<unknown> =>
      vscode.window.showWarningMessage('Pin what the preview shows?', { modal: true }, 'Write');
    if (given === shown || (await confirm())) await write(shown);
  });
  const lens = (): vscode.CodeLens =>
    new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), {
      title: 'Write toolvet.lock',
      command: 'toolvet.writePins',
      arguments: [proposal],
    });
  const provider: vscode.CodeLensProvider = {
    provideCodeLenses: ({ uri }) => (uri.query === proposal?.uri.query ? [lens()] : []),
  };
  context.subscriptions.push(vscode.languages.registerCodeLensProvider({ scheme: SCHEME }, provider));
}
