import { groupBy } from '../collections';
import { fingerprintOf, type Item } from '../listing/item';
import type { Pin } from '../pins/pins';
import { familyOf, prefixesOf, type HeldTool } from './held';

/** The tools that the editor has held of what seems to be one server. */
export interface KnownGroup {
  readonly key: string;
  readonly prefix: string;
  readonly pins: readonly Pin[];
  /** It had tools at the last look. */
  readonly isPresent: boolean;
}

export interface Group {
  readonly prefix: string;
  /** Each tool, with its item: named without the prefix, so that no fingerprint depends on what the server is called. */
  readonly items: ReadonlyMap<HeldTool, Item>;
  /** Absent for a server that is seen for the first time. */
  readonly known?: KnownGroup;
}

const bareItems = new WeakMap<HeldTool, Item>();

function bareItem(tool: HeldTool, prefix: string): Item {
  const name = tool.name.slice(prefix.length);
  let item = bareItems.get(tool);
  if (item?.name !== name)
    bareItems.set(tool, (item = { kind: 'tool', name, definition: { name, ...tool.definition } }));
  return item;
}

/** The longest prefix that all of `ids` could have. */
function commonPrefix(ids: readonly string[]): string {
  return prefixesOf(ids[0] ?? '').findLast((prefix) => ids.every((id) => id.startsWith(prefix))) ?? '';
}

/** Newcomers under a known prefix are that server's, unless both they and its tools share a longer prefix of their own. */
function prefixApart(newcomers: readonly string[], members: readonly string[]): string | undefined {
  if (newcomers.length < 2 || members.length < 2) return undefined;
  const [theirs, ours] = [commonPrefix(newcomers), commonPrefix(members)];
  return theirs.startsWith(ours) ? undefined : prefixesOf(theirs).find((prefix) => !ours.startsWith(prefix));
}

/** A tool keeps the prefix under which it was pinned. `hints` are prefixes that some server is known to have. */
function byPrefix(
  held: readonly HeldTool[],
  known: readonly KnownGroup[],
  hints: readonly string[],
): Map<string, HeldTool[]> {
  const pinnedUnder = new Map(
    known.flatMap(({ prefix, pins }) => pins.map(({ name }) => [prefix + name, prefix] as const)),
  );
  const members = groupBy(pinnedUnder.keys(), (id) => pinnedUnder.get(id));
  // A late hint must not split a server's new tools from its pinned ones.
  const taken = new Set([...pinnedUnder.keys()].flatMap(prefixesOf));
  const usable = new Set([...members.keys(), ...hints.filter((hint) => !taken.has(hint))]);
  const likely = (id: string): string =>
    prefixesOf(id).findLast((prefix, index) => index === 0 || usable.has(prefix)) ?? '';

  const moved = new Map<string, string | undefined>();
  for (const [prefix, newcomers] of groupBy(
    held.map(({ name }) => name).filter((id) => !pinnedUnder.has(id)),
    likely,
  )) {
    if (!hints.includes(prefix)) moved.set(prefix, prefixApart(newcomers, members.get(prefix) ?? []));
  }
  return groupBy(held, ({ name }) => pinnedUnder.get(name) ?? moved.get(likely(name)) ?? likely(name));
}

/** Zero where they are different servers. Content counts most, since a server can be renumbered or can rename itself. */
function likeness({ prefix, items }: Group, known: KnownGroup, shared: readonly { item: Item; pin: Pin }[]): number {
  const equal = shared.filter(({ item, pin }) => fingerprintOf(item) === pin.digest).length;
  const hasPrefix = prefix === known.prefix;
  const isRelated = (equal > 0 && known.isPresent) || familyOf(prefix) === familyOf(known.prefix);
  const isSame = hasPrefix
    ? shared.length > 0 || known.isPresent
    : isRelated && 2 * shared.length > Math.max(items.size, known.pins.length);
  return isSame ? 2 * (equal + shared.length) + Number(hasPrefix) : 0;
}

/** Sorts the tools into servers as far as their ids allow, and finds what is known of each. */
export function groupsOf(held: readonly HeldTool[], known: readonly KnownGroup[], hints: readonly string[]): Group[] {
  const groups = [...byPrefix(held, known, hints)].map(([prefix, tools]): Group => ({
    prefix,
    items: new Map(tools.map((tool) => [tool, bareItem(tool, prefix)])),
  }));
  const pinsByName = groupBy(
    known.flatMap((group) => group.pins.map((pin) => ({ group, pin }))),
    ({ pin }) => pin.name,
  );
  const pairs: { group: Group; known: KnownGroup; likeness: number }[] = [];
  for (const group of groups) {
    const namesakes = [];
    for (const item of group.items.values()) {
      fingerprintOf(item);
      namesakes.push(...(pinsByName.get(item.name) ?? []).map((pinned) => ({ ...pinned, item })));
    }
    const shared = groupBy(namesakes, (namesake) => namesake.group);
    for (const other of known)
      pairs.push({ group, known: other, likeness: likeness(group, other, shared.get(other) ?? []) });
  }

  const matches = new Map<Group, KnownGroup>();
  const matched = new Set<KnownGroup>();
  for (const pair of pairs.filter((each) => each.likeness > 0).sort((a, b) => b.likeness - a.likeness)) {
    if (matches.has(pair.group) || matched.has(pair.known)) continue;
    matches.set(pair.group, pair.known);
    matched.add(pair.known);
  }
  return groups.map((group) => ({ ...group, known: matches.get(group) }));
}
