import type { ServerAudit } from '../../../core/audit/audit';
import { capabilitiesOf, CAPABILITY_LABELS } from '../../../core/capabilities/capabilities';
import { ruleInfo } from '../../../core/catalogue/catalogue';
import type { FindingGroup } from '../../../core/catalogue/passages';
import { groupBy } from '../../../core/collections';
import type { Digest } from '../../../core/digest';
import { plainName } from '../../../core/encode/plain';
import { countedItems, describeItem, namesOf } from '../../../core/findings/describe';
import { atLeast } from '../../../core/findings/severity';
import { fingerprintOf, keyOf, type Item } from '../../../core/listing/item';
import { releaseIn } from '../../../core/listing/release';
import { counted } from '../../../core/phrases';
import { kindOfChange } from '../../../core/report/review-words';
import type { PendingChange } from '../../../core/trust/change-finding';
import { namesakeKey } from '../../../core/trust/compare';
import { isQuietRelease } from '../../../core/trust/release-change';
import type { Icon } from '../../protocol';
import type { Row } from '../row';
import { ICONS, needsAttention, severityIcon } from './icons';
import { groupMarkdown } from './markdown';
import { isIgnorable } from './server-traits';

/** The rest of a longer list is one row, which opens the definitions. */
const MOST_ROWS = 200;
/** A server that opens by itself folds its other definitions away past this, or it would push the next out of sight. */
const MOST_UNFOLDED = 5;

/** The keys of the issues that were filed for a finding. */
export type IssueKeys = (server: ServerAudit, group: FindingGroup) => readonly string[];

export function capped<Value>(server: ServerAudit, values: readonly Value[], rowOf: (value: Value) => Row): Row[] {
  const rows = values.slice(0, MOST_ROWS).map(rowOf);
  const label = `${values.length - MOST_ROWS} more…`;
  const rest: Row = { kind: 'more', key: 'more', label, icon: { id: 'ellipsis' }, command: 'showDefinitions', server };
  return values.length > MOST_ROWS ? [...rows, rest] : rows;
}

export function labelOfItem(item: Item): string {
  const where = item.era ? ` (${item.era} protocol)` : '';
  return (item.kind === 'tool' ? plainName(item.name) : describeItem(item)) + where;
}

/** The rows of one server's findings and definitions: worst first, then those without findings. */
export class ItemRows {
  private readonly changes: ReadonlyMap<Item, PendingChange>;
  private readonly groupsOn: ReadonlyMap<Item, readonly FindingGroup[]>;
  private readonly ignored: ReadonlySet<Item>;
  private readonly approved: ReadonlySet<Digest>;

  constructor(
    private readonly server: ServerAudit,
    private readonly issueKeys: IssueKeys,
  ) {
    this.changes = new Map(server.changes.map((change) => [change.item, change]));
    this.groupsOn = groupBy(
      server.groups.filter(({ items }) => items.length === 1),
      ({ item }) => item,
    );
    this.ignored = new Set(server.ignored.flatMap(({ items }) => items));
    this.approved = new Set(server.record?.baseline.pins.filter((pin) => pin.approved).map((pin) => pin.digest));
  }

  all(): Row[] {
    const { server } = this;
    // A passage that several definitions repeat is one row, with them under it.
    const flagged = [...new Set(server.groups.map((group) => (group.items.length > 1 ? group : group.item)))];
    const shown = new Set(server.groups.flatMap(({ items }) => items.map(namesakeKey)));
    const quiet = server.listing?.items.filter((item) => item.kind !== 'server' && !shown.has(namesakeKey(item))) ?? [];
    const rowOf = (each: FindingGroup | Item): Row =>
      'passage' in each ? this.findingRow(each) : this.itemRow(each, this.groupsOn.get(each));
    if (!needsAttention(server) || quiet.length <= MOST_UNFOLDED) return capped(server, [...flagged, ...quiet], rowOf);
    const label = counted(quiet.length, flagged.length > 0 ? 'other definition' : 'definition');
    return [
      ...capped(server, flagged, rowOf),
      { kind: 'rest', key: 'rest', label, icon: { id: 'list-flat' }, children: () => capped(server, quiet, rowOf) },
    ];
  }

  private findingRow(group: FindingGroup): Row {
    const { server } = this;
    const { rule, rules, items, item, severity, passage, message } = group;
    const isChange = ruleInfo(rule).isChange === true;
    const change = isChange ? this.changes.get(item) : undefined;
    const waits = change !== undefined;
    // A change's message begins as every other does, and a sidebar shows only the beginning.
    const what = change ? kindOfChange(change) : message;
    const isShared = items.length > 1;
    return {
      kind: 'finding',
      key: passage,
      label: isShared ? countedItems(items) : what,
      description: [...(isShared ? [what, namesOf(items)] : [rules.join(', ')]), ...this.issueKeys(server, group)].join(
        ' · ',
      ),
      spoken: severity,
      icon: waits && atLeast(severity, 'medium') ? ICONS.changed : severityIcon(severity),
      tags: [waits && 'changed', isIgnorable({ server, group }) && 'ignorable'],
      command: waits ? 'reviewChanges' : isChange ? 'pin' : 'showEvidence',
      tooltip: () => groupMarkdown(group, { quote: true }),
      children: isShared
        ? () => capped(server, items, (each) => ({ ...this.itemRow(each, [], group), key: keyOf(each) }))
        : undefined,
      server,
      item,
      group,
    };
  }

  private itemRow(item: Item, groups: readonly FindingGroup[] = [], shared?: FindingGroup): Row {
    const { server } = this;
    const change = this.changes.get(item);
    const held = server.withheld.get(item);
    const isGuarded = server.entry?.guard?.genuine === true && !item.viewOnly;
    const { words, icon } = this.statusOf(item, groups[0] ?? shared);
    const abilities = capabilitiesOf(item)
      .map((capability) => CAPABILITY_LABELS[capability])
      .join(', ');
    const notes = [
      item.viewOnly && server.listing?.source !== 'editor' && 'as VS Code has it',
      held && isGuarded && (server.entry?.guard?.observe ? 'would be withheld' : 'withheld'),
      server.notPinned.has(item) && 'not pinned',
    ];
    return {
      kind: 'item',
      key: `${keyOf(item)} ${groups.length > 0}`,
      label: labelOfItem(item),
      description: [words, ...notes, abilities].filter(Boolean).join(' · ') || 'no findings',
      icon,
      tags: [Boolean(held?.rules.length) && server.address && 'releasable'],
      command: change ? 'reviewChanges' : item.kind === 'config' ? 'showEntry' : 'showEvidence',
      expanded: this.groupsOn.size <= 10,
      children: groups.length > 0 ? () => capped(server, groups, (group) => this.findingRow(group)) : undefined,
      server,
      item,
    };
  }

  private statusOf(item: Item, worst: FindingGroup | undefined): { words?: string; icon: Icon } {
    const change = this.changes.get(item);
    if (change && isQuietRelease(change))
      return { words: `${releaseIn(item)?.version} waits for review`, icon: { id: 'arrow-circle-up' } };
    if (change) return { words: change.is, icon: change.is === 'removed' ? { id: 'diff-removed' } : ICONS.changed };
    if (worst) return { words: worst.severity, icon: severityIcon(worst.severity) };
    if (this.ignored.has(item)) return { words: 'findings ignored', icon: ICONS.ignored };
    return this.approved.has(fingerprintOf(item)) ? { words: 'approved', icon: ICONS.approved } : { icon: ICONS.quiet };
  }
}
