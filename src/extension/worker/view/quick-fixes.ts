import { pinnedReleaseOf, releaseOf } from '../../../core/audit/releases';
import { ruleInfo } from '../../../core/catalogue/catalogue';
import { describeGroupPlace } from '../../../core/catalogue/passages';
import { moveSecret } from '../../../core/config/edits/move-secret';
import { nameVersion } from '../../../core/config/edits/name-version';
import { labelText } from '../../../core/encode/label';
import type { Region } from '../../../core/text/region';
import type { CommandView, DocumentId, QuickFixView } from '../../protocol';
import { textEditsOf } from '../pages';
import type { Services } from '../services';
import { problemsAt, type Problem } from './problems';
import { actionFor, GAP_ACTIONS, isIgnorable } from './server-traits';

type Fixer = (problem: Problem, services: Services) => QuickFixView | undefined;

function running(command: CommandView): QuickFixView {
  return { title: command.title, command };
}

const repairSecret: Fixer = ({ view, server, group }, services) => {
  const config = services.workspace.configs.files.get(view.document);
  const fix = group?.rule === 'plaintext-secret' && server?.entry && config && moveSecret(config, server.entry, group);
  if (!fix) return undefined;
  const { title, edits, input } = fix;
  const command = input && services.commandOn('keepInput', title, { server, input }, [server.id, group.passage]);
  return { title, edits: textEditsOf(config, edits), command };
};

/** The pinned release, or else the one that was last offered. Before any scan neither is known. */
const nameRelease: Fixer = ({ view, server, group }, { workspace }) => {
  const config = workspace.configs.files.get(view.document);
  if (group?.rule !== 'unpinned-package' || !server?.entry || !config) return undefined;
  const release = pinnedReleaseOf(server) ?? releaseOf(server);
  if (!release && !server.listing?.source)
    return running({
      title: 'Scan the server to learn its version',
      command: 'toolvet.rescanServer',
      argument: server.id,
    });
  const edit = release && nameVersion(config, server.entry, release);
  return edit && { title: `Name the exact version, ${release.version}`, edits: textEditsOf(config, [edit]) };
};

const resolveGap: Fixer = ({ server, gap }, services) =>
  server &&
  gap &&
  running(
    services.commandOn('resolveGap', GAP_ACTIONS[actionFor(gap, server)], { server, gap }, [server.id, gap.reason]),
  );

const reviewChange: Fixer = ({ server, group }) =>
  group && server?.changes.some(({ item }) => item === group.item) && ruleInfo(group.rule).isChange
    ? running({ title: 'Review the changes', command: 'toolvet.reviewChanges', argument: server.id })
    : undefined;

const pin: Fixer = ({ server, group }) =>
  server?.entry && (group?.rule === 'unknown-server' || server.unshared.some(({ item }) => item === group?.item))
    ? running({ title: 'Pin to toolvet.lock…', command: 'toolvet.pin', argument: server.id })
    : undefined;

const ignore: Fixer = ({ server, group }, services) => {
  if (!server || !group || !isIgnorable({ server, group })) return undefined;
  const title = `Ignore ${group.rule} on ${labelText(describeGroupPlace(group), 60)}…`;
  return running(services.commandOn('ignoreFinding', title, { server, group }, [server.id, group.passage]));
};

const explain: Fixer = ({ group }) =>
  group && running({ title: `Explain ${group.rule}`, command: 'toolvet.showRule', argument: group.rule });

/** In the order in which they are offered. */
const FIXERS: readonly Fixer[] = [repairSecret, nameRelease, resolveGap, reviewChange, pin, ignore, explain];

export async function quickFixesAt(services: Services, document: DocumentId, at: Region): Promise<QuickFixView[]> {
  await services.workspace.settled();
  const problems = problemsAt(services.workspace, document, at);
  const fixes = FIXERS.flatMap((fixer) => problems.flatMap((problem) => fixer(problem, services) ?? []));
  return [...new Map(fixes.map((fix) => [JSON.stringify(fix), fix])).values()];
}
