import { capabilitiesOf, type Capability } from '../capabilities/capabilities';
import { textOfPlace } from '../catalogue/evidence';
import { parametersOf } from '../engine/context';
import type { Finding } from '../findings/finding';
import { valueAt, type JsonPath } from '../json';
import type { Item } from '../listing/item';
import { SCHEMA_KEYS } from '../listing/portable';
import { storedItem } from '../listing/stored';
import type { Change } from './compare';
import { changedFields, sidesOf } from './difference';

/** What kind of change it is, most alarming first, in words that are shown as they are. */
const ASPECTS = [
  'new findings',
  'launch',
  'code',
  'new capabilities',
  'weaker safety hints',
  'new parameters',
  'schema',
  'metadata',
  'wording',
] as const;
export type Aspect = (typeof ASPECTS)[number];

/** The value of each hint at which a client asks the user for less, and what the tool then claims. */
const REASSURING_HINTS = [
  { hint: 'readOnlyHint', value: true, claim: 'to be read-only' },
  { hint: 'destructiveHint', value: false, claim: 'to destroy nothing' },
  { hint: 'openWorldHint', value: false, claim: 'to reach nothing outside' },
];
const PROSE_KEYS: readonly unknown[] = ['description', 'title'];

const knownSides = new WeakMap<Change, readonly [Item, Item]>();

/** A changed definition before and after, as far as both sides are known. */
function comparable(change: Change): readonly [Item, Item] {
  let sides = knownSides.get(change);
  if (!sides) {
    const { kind, name } = storedItem(change.item);
    const { before = null, after = null } = sidesOf(change);
    sides = [
      { kind, name, definition: before },
      { kind, name, definition: after },
    ];
    knownSides.set(change, sides);
  }
  return sides;
}

/** A hint weakens both ways: a new claim drops the confirmation, and a withdrawn one means the tool now does more. */
export function weakenedHints(change: Change): string[] {
  if (change.is !== 'changed') return [];
  return REASSURING_HINTS.flatMap(({ hint, value, claim }) => {
    const [did, does] = comparable(change).map(
      ({ definition }) => valueAt(definition, ['annotations', hint]) === value,
    );
    return did === does ? [] : `${does ? 'now' : 'no longer'} claims ${claim}`;
  });
}

export function gainedCapabilities(change: Change): readonly Capability[] {
  if (change.is !== 'changed') return change.is === 'added' ? capabilitiesOf(change.item) : [];
  const [before, after] = comparable(change);
  return capabilitiesOf(after).filter((capability) => !capabilitiesOf(before).includes(capability));
}

/** Hostile text. */
export function newParameters(change: Change): string[] {
  if (change.is !== 'changed') return [];
  const [before, after] = comparable(change);
  return Object.keys(parametersOf(after)).filter((name) => !Object.hasOwn(parametersOf(before), name));
}

function aspectOf(item: Item, path: JsonPath): Aspect {
  if (item.kind === 'config') return 'launch';
  if (item.kind === 'release') return 'code';
  if (item.kind === 'instructions' || (PROSE_KEYS.includes(path.at(-1)) && path.at(-2) !== 'properties'))
    return 'wording';
  return SCHEMA_KEYS.includes(path[0]) || path[0] === 'arguments' ? 'schema' : 'metadata';
}

/** Whether the text that `finding` points at came with the change. */
export function cameWith(change: Change, finding: Finding): boolean {
  if (!change.before) return true;
  const now = textOfPlace(finding);
  const existed = valueAt(change.before.definition, finding.path) !== undefined;
  if (now === undefined || finding.inKey || !existed) return !existed;
  const earlier = textOfPlace({ ...finding, item: change.before });
  return !earlier?.includes(now.slice(finding.span?.start, finding.span?.end));
}

export function aspectsOf(change: Change, bringsFindings: boolean): Aspect[] {
  const found = new Set<Aspect>(bringsFindings ? ['new findings'] : []);
  if (change.is === 'changed') {
    const parameters = new Set<unknown>(newParameters(change));
    if (gainedCapabilities(change).length > 0) found.add('new capabilities');
    if (weakenedHints(change).length > 0) found.add('weaker safety hints');
    if (parameters.size > 0) found.add('new parameters');
    const isTold = ([key, member, name]: JsonPath): boolean =>
      key === 'annotations'
        ? found.has('weaker safety hints') && String(member).endsWith('Hint')
        : member === 'properties' && parameters.has(name);
    for (const { path } of changedFields(change)) if (!isTold(path)) found.add(aspectOf(change.item, path));
  }
  return ASPECTS.filter((aspect) => found.has(aspect));
}
