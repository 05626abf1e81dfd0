import { CAPABILITIES, capabilitiesOf, CAPABILITY_LABELS } from '../capabilities/capabilities';
import { findingGroupsOf, type FindingGroup } from '../catalogue/passages';
import { groupBy } from '../collections';
import { namesOf } from '../findings/describe';
import { pointerOf } from '../json';
import type { Item } from '../listing/item';
import { NO_MASK } from '../listing/mask';
import { gainedCapabilities, newParameters, weakenedHints, type Aspect } from '../trust/aspects';
import { changeGroupsOf, type PendingChange } from '../trust/change-finding';
import { changedFields, editText, type FieldChange } from '../trust/difference';
import { releaseMessage } from '../trust/release-change';

/** Most alarming first, in words that are shown as they are. */
const TOPICS = [
  'new findings',
  'launch',
  'code',
  'new capabilities',
  'weaker safety hints',
  'added',
  'new parameters',
  'removed',
  'schema',
  'metadata',
  'wording',
] as const satisfies readonly (Aspect | 'added' | 'removed')[];
type Topic = (typeof TOPICS)[number];

export interface SummaryLine {
  readonly topic: Topic;
  /** In our own words: the rules, the capability or the hint. */
  readonly what?: string;
  readonly items: readonly Item[];
  /** The names of new parameters. Hostile text. */
  readonly detail?: string;
}

/** One field's edit that several entries have. */
export interface SharedEdit {
  readonly field: FieldChange;
  readonly items: readonly Item[];
}

/** The changes that are one finding, since they are the same edit throughout. */
export interface ReviewEntry {
  readonly group: FindingGroup;
  readonly change: PendingChange;
  readonly changes: readonly PendingChange[];
  /** The fields of `change` that only this entry has, and those that are among the shared edits. */
  readonly own: readonly FieldChange[];
  readonly shared: readonly FieldChange[];
}

/** What the terminal, the report and the editor show of a server's changes. Each part is ranked, most alarming first. */
export interface Review {
  readonly summary: readonly SummaryLine[];
  readonly entries: readonly ReviewEntry[];
  readonly sharedEdits: readonly SharedEdit[];
}

function topicsOf(change: PendingChange): Topic[] {
  const { is, aspects } = change;
  const gains = gainedCapabilities(change).length > 0;
  return TOPICS.filter(
    (topic) => topic === is || aspects.some((aspect) => aspect === topic) || (gains && topic === 'new capabilities'),
  );
}

function linesBy(
  topic: Topic,
  changes: readonly PendingChange[],
  wordsOf: (change: PendingChange) => string[],
): SummaryLine[] {
  const pairs = changes.flatMap((change) => wordsOf(change).map((what) => ({ what, item: change.item })));
  return [...groupBy(pairs, ({ what }) => what)].map(([what, alike]) => ({
    topic,
    what,
    items: alike.map(({ item }) => item),
  }));
}

/** What no tool of the server could do before comes first. */
function capabilityLines(changes: readonly PendingChange[], listed: readonly Item[]): SummaryLine[] {
  const changed = new Set(changes.map(({ item }) => item));
  const earlier = [...listed.filter((item) => !changed.has(item)), ...changes.flatMap(({ before }) => before ?? [])];
  const had = new Set(earlier.flatMap(capabilitiesOf));
  return CAPABILITIES.toReversed()
    .sort((a, b) => Number(had.has(a)) - Number(had.has(b)))
    .flatMap((capability) =>
      linesBy('new capabilities', changes, (change) =>
        gainedCapabilities(change).includes(capability)
          ? [`${CAPABILITY_LABELS[capability]}${had.has(capability) ? '' : ' (new for this server)'}`]
          : [],
      ),
    );
}

function linesOf(topic: Topic, all: readonly PendingChange[], listed: readonly Item[]): SummaryLine[] {
  if (topic === 'new capabilities') return capabilityLines(all, listed);
  if (topic === 'code')
    return linesBy(topic, all, (change) =>
      change.item.kind === 'release' && change.before ? [releaseMessage(change)] : [],
    );
  if (topic === 'weaker safety hints') return linesBy(topic, all, weakenedHints);
  if (topic === 'new findings')
    return findingGroupsOf(all.flatMap(({ brings }) => brings)).map(({ severity, rules, items }) => ({
      topic,
      what: `${severity}, ${rules.join(', ')}`,
      items,
    }));
  const changes = all.filter((change) => topicsOf(change).includes(topic));
  const names = topic === 'new parameters' ? [...new Set(changes.flatMap(newParameters))] : [];
  const detail = namesOf(names.map((name) => ({ name }))) || undefined;
  return changes.length > 0 ? [{ topic, items: changes.map(({ item }) => item), detail }] : [];
}

function rankOf({ changes }: Pick<ReviewEntry, 'changes'>): number {
  return changes.reduce((rank, change) => Math.min(rank, TOPICS.indexOf(topicsOf(change)[0] ?? 'wording')), Infinity);
}

/** A removal has no new text to read, and a new definition's name is in its heading. */
function fieldsToRead(change: PendingChange): FieldChange[] {
  if (change.is === 'removed') return [];
  const isName = ({ path, after }: FieldChange): boolean =>
    change.is === 'added' && path.join() === 'name' && after === change.item.name && /^[\w.-]{1,64}$/.test(after);
  return changedFields(change).filter((field) => !isName(field));
}

/** `listed` is all that the server offers now. `groups` are the findings on the changes, where an audit has them. */
export function reviewOf(
  changes: readonly PendingChange[],
  listed: readonly Item[] = [],
  groups: readonly FindingGroup[] = changeGroupsOf(changes, NO_MASK),
): Review {
  const changeOf = new Map(changes.map((change) => [change.item, change]));
  const ranked = groups
    .flatMap((group) => {
      const alike = group.items.flatMap((item) => changeOf.get(item) ?? []);
      const [change] = alike;
      return change
        ? { group, change, changes: alike, fields: fieldsToRead(change), rank: rankOf({ changes: alike }) }
        : [];
    })
    .sort((a, b) => a.rank - b.rank);
  // A new definition is read whole.
  const edits = ranked
    .filter(({ change }) => change.is === 'changed')
    .flatMap(({ group, fields }) => fields.map((field) => ({ field, items: group.items })));
  const repeated = [...groupBy(edits, ({ field }) => pointerOf(field.path) + editText(field)).values()].filter(
    (same) => same.length > 1,
  );
  const isShared = new Set(repeated.flat().map(({ field }) => field));
  return {
    summary: changes.length > 0 ? TOPICS.flatMap((topic) => linesOf(topic, changes, listed)) : [],
    entries: ranked.map(({ group, change, changes: alike, fields }) => ({
      group,
      change,
      changes: alike,
      own: fields.filter((field) => !isShared.has(field)),
      shared: fields.filter((field) => isShared.has(field)),
    })),
    sharedEdits: repeated.flatMap((same) =>
      same.slice(0, 1).map(({ field }) => ({ field, items: same.flatMap(({ items }) => items) })),
    ),
  };
}
