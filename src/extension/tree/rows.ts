import * as vscode from 'vscode';
import { strayGaps, type Audit, type ServerAudit } from '../../core/audit/audit';
import type { FindingGroup } from '../../core/catalogue/group';
import { groupBy } from '../../core/collections';
import { describeItem } from '../../core/findings/describe';
import { pointerOf } from '../../core/json';
import { fingerprintOf, keyOf, type Item } from '../../core/listing/item';
import { counted } from '../../core/phrases';
import type { PendingChange } from '../../core/pins/change-finding';
import { groupsOfServer } from '../../core/report/page';
import { serverMarkdown, storyMarkdown } from '../markdown';
import { isStartable } from '../scan/rescan';
import { ICONS, needsAttention, severityIcon, standingOf, summaryOf, type Standing } from '../standing';
import type { Row } from './row';

/** The rest of a longer list is one row, which opens the definitions. */
const MOST_ROWS = 200;
/** A server that opens by itself folds its other definitions away past this, or it would push the next out of sight. */
const MOST_UNFOLDED = 5;

function capped<Value>(server: ServerAudit, values: readonly Value[], rowOf: (value: Value) => Row): Row[] {
  const rows = values.slice(0, MOST_ROWS).map(rowOf);
  const label = `${values.length - MOST_ROWS} more…`;
  const rest: Row = {
    kind: 'more',
    key: 'more',
    label,
    icon: new vscode.ThemeIcon('ellipsis'),
    command: 'toolvet.showDefinitions',
    server,
  };
  return values.length > MOST_ROWS ? [...rows, rest] : rows;
}

function findingRow(server: ServerAudit, story: FindingGroup, change?: PendingChange): Row {
  const isChange = change !== undefined && (story.rule === 'rug-pull' || story.rule === 'launch-changed');
  return {
    kind: 'finding',
    key: `${story.rule} ${pointerOf(story.path)} ${story.span?.start}`,
    label: story.message,
    description: story.rules.join(', '),
    spoken: story.severity,
    icon: severityIcon(story.severity),
    tags: isChange ? [{ context: 'changed' }] : [],
    command: isChange ? 'toolvet.reviewChanges' : 'toolvet.showEvidence',
    tooltip: () => storyMarkdown(story, { quote: true }),
    server,
    item: story.item,
    story,
  };
}

function itemStanding(
  stories: readonly FindingGroup[],
  change: PendingChange | undefined,
  otherwise: Standing,
): Standing {
  const [worst] = stories;
  if (change)
    return { words: change.is, icon: change.is === 'removed' ? new vscode.ThemeIcon('diff-removed') : ICONS.changed };
  return worst ? { words: worst.severity, icon: severityIcon(worst.severity) } : otherwise;
}

/** Worst first, then those without findings. */
function itemRows(server: ServerAudit): Row[] {
  const groupsOn = groupBy(groupsOfServer(server), (story) => story.item);
  const changes = new Map(server.changes.map((change) => [change.item, change]));
  const approved = new Set(server.pins?.items.filter((pin) => pin.approved).map((pin) => pin.digest));
  const ignored = new Set(server.ignored.map(({ item }) => item));
  const quietStanding = (item: Item): Standing => {
    if (ignored.has(item)) return { words: 'findings ignored', icon: ICONS.ignored };
    return approved.has(fingerprintOf(item))
      ? { words: 'approved', icon: ICONS.approved }
      : { words: 'no findings', icon: ICONS.quiet };
  };
  const listed = server.listing?.items.filter(({ kind }) => kind !== 'server') ?? [];
  const rowOf = (item: Item): Row => {
    const stories = groupsOn.get(item) ?? [];
    const change = changes.get(item);
    const { words, icon } = itemStanding(stories, change, quietStanding(item));
    return {
      kind: 'item',
      key: `${keyOf(item)} ${stories.length > 0}`,
      label: item.kind === 'tool' ? item.name : describeItem(item),
      description: words,
      icon,
      command: change ? 'toolvet.reviewChanges' : item.kind === 'config' ? 'toolvet.showEntry' : 'toolvet.showEvidence',
      expanded: groupsOn.size <= 10,
      children:
        stories.length > 0 ? () => capped(server, stories, (story) => findingRow(server, story, change)) : undefined,
      server,
      item,
    };
  };
  const flagged = [...groupsOn.keys()];
  const quiet = listed.filter((item) => !groupsOn.has(item));
  if (!needsAttention(server) || quiet.length <= MOST_UNFOLDED) return capped(server, [...flagged, ...quiet], rowOf);
  const children = (): Row[] => capped(server, quiet, rowOf);
  const label = counted(quiet.length, flagged.length > 0 ? 'other definition' : 'definition');
  return [
    ...capped(server, flagged, rowOf),
    { kind: 'rest', key: 'rest', label, icon: new vscode.ThemeIcon('list-flat'), children },
  ];
}

function gapRow(label: string, description?: string): Row {
  return { kind: 'gap', key: `${description} ${label}`, label, description, spoken: 'not checked', icon: ICONS.failed };
}

export interface ServerRowOptions {
  readonly isScanning: boolean;
  readonly showsSource: boolean;
  readonly expanded: boolean;
  readonly extraRows: readonly Row[];
}

export function serverRow(
  server: ServerAudit,
  { isScanning, showsSource, expanded, extraRows }: ServerRowOptions,
): Row {
  const { id, name, source, entry, listing, findings, changes } = server;
  const contexts = [entry && 'configured', isStartable(server) && 'startable', changes.length > 0 && 'changed'];
  const gaps = listing?.gaps.map(({ reason }) => gapRow(reason)) ?? [];
  const hasChildren = gaps.length + extraRows.length + findings.length + (listing?.items.length ?? 0) > 0;
  return {
    kind: 'server',
    // The editor keeps a row's expansion by its id, so a server that turns out to need attention opens as a new row.
    key: `${id} ${expanded}`,
    label: name,
    description: summaryOf(server, isScanning) + (showsSource ? ` · ${source}` : ''),
    icon: standingOf(server, isScanning).icon,
    tags: contexts.flatMap((context) => (context ? [{ context }] : [])),
    command: hasChildren ? undefined : 'toolvet.showEntry',
    expanded,
    children: hasChildren ? () => [...gaps, ...extraRows, ...itemRows(server)] : undefined,
    tooltip: () => serverMarkdown(server),
    server,
  };
}

export function strayGapRows(audit: Audit): Row[] {
  return strayGaps(audit)
    .slice(0, MOST_ROWS)
    .map(({ source, server, reason }) => gapRow(server === null ? source : `${server} (${source})`, reason));
}
