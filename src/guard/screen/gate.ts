import { groupBy } from '../../core/collections';
import type { Digest } from '../../core/digest';
import type { Finding } from '../../core/findings/finding';
import { LIMITS } from '../../core/limits';
import { fingerprintOf, type Item, type ListedKind } from '../../core/listing/item';
import { storedItem } from '../../core/listing/stored';
import { compare } from '../../core/pins/compare';
import { snapshotOf } from '../../core/pins/pins';
import { inspect } from '../../core/rules/inspect';
import type { GuardOptions } from '../options';
import { isAllowed } from '../store/decisions';
import type { Withheld } from '../store/record';
import type { LiveTerms, Terms } from '../terms';
import type { Judged } from '../trace/journal';
import { FirstSight } from './first-sight';
import { serious } from './reasons';

/** What the server now offers of one kind, and what was decided about it. */
interface View {
  readonly items: ReadonlyMap<Digest, Item>;
  readonly byName: ReadonlyMap<string, readonly Item[]>;
  readonly findings: readonly Finding[];
  readonly complete: boolean;
  withheld: ReadonlyMap<Digest, Withheld>;
  /** Changes when what the client may see changes. */
  shown: string;
}

/** Why a definition does not pass: what is held against it, or what kept it from being checked. */
export type Objection = Withheld | Error;

/** Decides which definitions pass, and keeps the stored record of those that do not. */
export class Gate {
  readonly firstSight: FirstSight;
  private readonly views = new Map<ListedKind, View>();
  private readonly published = new Map<ListedKind, string>();

  constructor(
    private readonly options: GuardOptions,
    private readonly terms: LiveTerms,
    private readonly onJudged: (kind: ListedKind, judged: Judged) => void,
  ) {
    this.firstSight = new FirstSight(terms);
  }

  /** Judges a whole list, or adds a page to what is known. Returns whether what the client may see has changed. */
  see(kind: ListedKind, listed: readonly Item[], complete: boolean): boolean {
    const earlier = this.views.get(kind);
    const items = new Map(listed.map((item) => [fingerprintOf(item), item]));
    const unknown = [...items].filter(([digest]) => !earlier?.items.has(digest));
    const isSame =
      earlier && unknown.length === 0 && (!complete || (earlier.complete && items.size === earlier.items.size));
    if (isSame) return false;

    const kept = !complete && earlier && earlier.items.size < LIMITS.itemsPerServer ? earlier : undefined;
    const all = kept ? new Map([...kept.items, ...unknown]) : items;
    const findings = [
      ...(kept?.findings ?? []),
      ...this.inspect(kept ? unknown.map(([, item]) => item) : [...items.values()], complete && kind === 'tool'),
    ];
    const byName = groupBy(all.values(), (item) => item.name);
    const view = { items: all, byName, findings, complete, withheld: new Map(), shown: earlier?.shown ?? '' };
    this.views.set(kind, view);
    return this.decide(kind, view);
  }

  /** For when the terms have changed. Returns the kinds of which the client may now see something else. */
  decideAgain(): ListedKind[] {
    return [...this.views].filter(([kind, view]) => this.decide(kind, view)).map(([kind]) => kind);
  }

  /** `item` must have been seen. */
  objectionTo(item: Item): Objection | undefined {
    const { current } = this.terms;
    return current instanceof Error
      ? current
      : this.views.get(item.kind as ListedKind)?.withheld.get(fingerprintOf(item));
  }

  /** More than one where the server repeats a name. */
  named(kind: ListedKind, name: string): readonly Item[] {
    return this.views.get(kind)?.byName.get(name) ?? [];
  }

  /** Rules read a mention of the server's own tools differently from one of another's, so they are given the names. */
  private inspect(items: readonly Item[], holdsAllTools: boolean): Finding[] {
    const { current } = this.terms;
    const pinned = current instanceof Error ? [] : current.pins.items.filter(({ kind }) => kind === 'tool');
    const names = new Set(
      holdsAllTools ? [] : [...pinned.map(({ name }) => name), ...(this.views.get('tool')?.byName.keys() ?? [])],
    );
    for (const item of items) if (item.kind === 'tool') names.delete(item.name);
    const siblings = new Set([...names].map((name): Item => ({ kind: 'tool', name, definition: {} })));
    const { name } = this.options.identity;
    return items.length === 0
      ? []
      : inspect([{ id: name, name, items: [...items, ...siblings] }]).filter(({ item }) => !siblings.has(item));
  }

  private decide(kind: ListedKind, view: View): boolean {
    const terms = this.terms.current;
    const wasShown = view.shown;
    view.shown = '';
    if (terms instanceof Error) return wasShown !== '';

    const rules = this.rulesAgainst(view.findings, terms);
    const pinsResources = terms.policy.pinResources.includes(this.options.identity.name);
    const listing = { items: [...view.items.values()], complete: [kind], gaps: [] };
    const now = snapshotOf(listing, undefined, pinsResources);
    const clean = now.items.filter((item) => !rules.has(item));
    const pins = now.complete.length > 0 ? this.firstSight.pin(terms.pins, kind, clean, view.complete) : terms.pins;
    const ofKind = { ...pins, items: pins.items.filter((pin) => pin.kind === kind) };

    const withheld = new Map<Digest, Withheld>();
    for (const [item, against] of rules)
      withheld.set(fingerprintOf(item), { item: storedItem(item), unpinned: false, rules: against });
    const neverPinned = new Set(
      terms.record.withheld.flatMap(({ item, fromTheStart }) => (fromTheStart ? item.digest : [])),
    );
    for (const { item, before } of compare(ofKind, { items: now.items, complete: [] }, terms.mask)) {
      const stored = storedItem(item);
      const fromTheStart = !before && (!terms.pins.kinds.includes(kind) || neverPinned.has(stored.digest));
      withheld.set(stored.digest, { item: stored, unpinned: true, before, fromTheStart, rules: rules.get(item) ?? [] });
    }
    this.onJudged(
      kind,
      [...view.items].map(([digest, item]) => [item, withheld.get(digest)]),
    );
    view.withheld = withheld;
    view.shown = [...view.items.keys()]
      .filter((digest) => !withheld.has(digest))
      .sort()
      .join();
    this.publish(kind, [...withheld.values()], terms);
    return view.shown !== wasShown;
  }

  private rulesAgainst(findings: readonly Finding[], terms: Terms): Map<Item, string[]> {
    const isReleased = ({ rule, item }: Finding): boolean =>
      isAllowed(terms.record.allowances, { rule, tool: storedItem(item).name, digest: fingerprintOf(item) });
    const standing = serious(findings, terms).filter((finding) => !isReleased(finding));
    return new Map(
      [...groupBy(standing, ({ item }) => item)].map(([item, onItem]) => [
        item,
        [...new Set(onItem.map(({ rule }) => rule))],
      ]),
    );
  }

  private publish(kind: ListedKind, withheld: readonly Withheld[], { record }: Terms): void {
    const summary = (entries: readonly Withheld[]): string =>
      JSON.stringify(
        entries.map(({ item, unpinned, before, rules }) => [item.digest, unpinned, before?.digest, rules]),
      );
    // Compared with what this guard wrote last, so that two guards that see different lists do not overwrite each other for ever.
    const stored = this.published.get(kind) ?? summary(record.withheld.filter(({ item }) => item.kind === kind));
    const isOtherMode =
      !this.published.size && (record.observing !== this.options.observe || record.lockfile !== this.options.lockfile);
    this.published.set(kind, summary(withheld));
    if (stored === summary(withheld) && !isOtherMode) return;
    this.terms.update((held) => ({
      ...held,
      withheld: [...held.withheld.filter(({ item }) => item.kind !== kind), ...withheld],
    }));
  }
}
