import type { Gap, ServerAudit } from '../../../core/audit/audit';
import { groupBy } from '../../../core/collections';
import { markdownText } from '../../../core/encode/markdown';
import { plainName } from '../../../core/encode/plain';
import { countedItems } from '../../../core/findings/describe';
import { keyOf, type Item } from '../../../core/listing/item';
import { counted } from '../../../core/phrases';
import type { IgnoredGroup } from '../../../core/policy/ignore';
import { capabilityCounts } from '../../../core/report/facts';
import { guardWords, hasChanged, statusWords } from '../../../core/report/status';
import { loadConfig } from '../../../host/config/load';
import type { Row } from '../row';
import { SAMPLE_ID, type Workspace } from '../workspace/workspace';
import { ICONS, needsAttention, openCalls, serverIcon } from './icons';
import { capped, ItemRows, labelOfItem, type IssueKeys } from './item-rows';
import { groupMarkdown, paragraphs, serverMarkdown } from './markdown';
import { recordRows } from './record-rows';
import {
  actionFor,
  GAP_ACTIONS,
  isStartable,
  isUnguarded,
  isWrapped,
  reasonOfGap,
  teamApproved,
} from './server-traits';

export function gapRow(gap: Gap, server?: ServerAudit): Row {
  const action = GAP_ACTIONS[actionFor(gap, server)];
  const reason = reasonOfGap(gap, server);
  const place = gap.server === null ? gap.source : `${gap.server} (${gap.source})`;
  return {
    kind: 'gap',
    key: `${place} ${gap.reason}`,
    ...(server ? { label: reason } : { label: place, description: reason }),
    spoken: 'not checked',
    icon: ICONS.failed,
    tags: server && [server.entry && 'configured', isStartable(server) && 'startable'],
    command: 'resolveGap',
    tooltip: () => paragraphs(markdownText(reason), `Click to ${action.toLowerCase()}.`),
    server,
    gap,
  };
}

/** Each failure, then what to do about them. Side by side, a sidebar has room for neither. */
function failureRows(server: ServerAudit): Row[] {
  const gaps = server.listing?.gaps.map((gap) => ({ ...gap, server: server.name, source: server.source })) ?? [];
  const actions = [...groupBy(gaps, (gap) => GAP_ACTIONS[actionFor(gap, server)])].map(([label, [gap]]): Row => ({
    kind: 'action',
    key: label,
    label,
    icon: ICONS.action,
    command: 'resolveGap',
    server,
    gap,
  }));
  return [...gaps.map((gap) => gapRow(gap, server)), ...actions];
}

function ignoredRows(server: ServerAudit): Row[] {
  const icon = ICONS.ignored;
  const rowOf = (ignored: IgnoredGroup): Row => {
    const { reason, expires } = ignored.ignore;
    return {
      kind: 'ignored',
      key: ignored.passage,
      label: ignored.items.length > 1 ? countedItems(ignored.items) : labelOfItem(ignored.item),
      description: `${reason}${expires ? ` (until ${expires})` : ''} · ${ignored.rules.join(', ')}`,
      command: 'openIgnore',
      tooltip: () => groupMarkdown(ignored, { quote: true }),
      icon,
      server,
      ignored,
    };
  };
  const label = counted(server.ignored.length, 'ignored finding');
  return server.ignored.length > 0
    ? [{ kind: 'ignores', key: 'ignores', label, icon, children: () => capped(server, server.ignored, rowOf) }]
    : [];
}

function capabilityRows(server: ServerAudit): Row[] {
  const abilities = capabilityCounts(server.listing?.items ?? []);
  const toolRow = (item: Item): Row => ({
    kind: 'able',
    key: keyOf(item),
    label: plainName(item.name),
    icon: { id: 'tools' },
    command: 'showEvidence',
    server,
    item,
  });
  const children = (): Row[] =>
    abilities.map(({ words, tools }) => ({
      kind: 'section',
      key: words,
      label: words,
      description: counted(tools.length, 'tool'),
      icon: { id: 'circle-small' },
      children: () => capped(server, tools, toolRow),
    }));
  const description = abilities.map(({ words }) => words).join(', ');
  return abilities.length > 0
    ? [{ kind: 'section', key: 'capabilities', label: 'Can do', description, icon: { id: 'zap' }, children }]
    : [];
}

function unreadRows({ listing }: ServerAudit): Row[] {
  const description = listing?.unread?.join(', ');
  return description
    ? [{ kind: 'section', key: 'unread', label: 'Not read by Toolvet', description, icon: { id: 'question' } }]
    : [];
}

function guardState(server: ServerAudit, { unsaved }: Workspace): string | undefined {
  const { entry } = server;
  if (!entry?.guard?.genuine) return undefined;
  const isSaved =
    !unsaved.has(entry.file.path) || loadConfig(entry.file).servers.some(({ id, guard }) => id === entry.id && guard);
  return isSaved ? guardWords(server) : 'guarded once saved';
}

export function summaryOf(server: ServerAudit, workspace: Workspace): string {
  if (workspace.scanning.has(server.id)) return 'scanning';
  const stopped = openCalls(server).length;
  // Nobody can allow these, so they ask for no attention.
  const denied =
    server.record?.refusals.filter(({ allowable, asked, dismissed }) => !allowable && !asked && !dismissed).length ?? 0;
  return [
    stopped > 0 && !hasChanged(server) && `${counted(stopped, 'call')} stopped`,
    statusWords(server),
    stopped === 0 && denied > 0 && `${counted(denied, 'call')} stopped`,
    teamApproved(server).length > 0 && 'approved by the team',
    guardState(server, workspace),
  ]
    .filter(Boolean)
    .join(' · ');
}

export function serverRow(
  server: ServerAudit,
  workspace: Workspace,
  options: { showsSource: boolean; expanded: boolean; issueKeys: IssueKeys },
): Row {
  const { id, name, source, entry, listing, groups, ignored, changes, record } = server;
  const children = (): Row[] => {
    const { before, after } = recordRows(server, workspace.window.app.language);
    const items = new ItemRows(server, options.issueKeys).all();
    const abilities = capabilityRows(server);
    return [
      ...failureRows(server),
      ...before,
      ...(needsAttention(server) ? [...items, ...abilities] : [...abilities, ...items]),
      ...unreadRows(server),
      ...ignoredRows(server),
      ...after,
    ];
  };
  const hasChildren = [
    listing?.gaps,
    listing?.items,
    groups,
    ignored,
    record?.history,
    record?.refusals,
    record?.allowances,
  ].some((some) => some?.length);
  return {
    kind: 'server',
    key: id,
    label: plainName(name),
    description: summaryOf(server, workspace) + (options.showsSource ? ` · ${source}` : ''),
    icon: workspace.scanning.has(id) ? { id: 'loading~spin' } : serverIcon(server),
    tags: [
      entry && 'configured',
      server.address && 'recorded',
      isStartable(server) && 'startable',
      changes.length > 0 && 'changed',
      teamApproved(server).length > 0 && 'teamApproved',
      isWrapped(server) && 'guarded',
      isUnguarded(server) && 'unguarded',
      (workspace.saved.has(id) || workspace.vetted.has(id)) && 'saved',
      id === SAMPLE_ID && 'sample',
    ],
    command: hasChildren ? undefined : 'showEntry',
    expanded: options.expanded,
    children: hasChildren ? children : undefined,
    tooltip: () => serverMarkdown(server),
    server,
  };
}
