import { hiddenFindingsOf } from '../../core/audit/recorded';
import type { Digest } from '../../core/digest';
import type { Finding } from '../../core/findings/finding';
import { LIMITS } from '../../core/limits';
import { fingerprintOf, type Era, type Item, type ListedKind } from '../../core/listing/item';
import { NO_MASK } from '../../core/listing/mask';
import { redactSecrets } from '../../core/redact/redact';
import { inspect } from '../../core/rules/inspect';
import { compare } from '../../core/trust/compare';
import type { Sighting } from '../../core/trust/record';
import { sightingOf } from '../../core/trust/sighting';
import { withheldOf, type Withheld } from '../../core/trust/withheld';
import { now } from '../../host/trust/actions';
import type { LiveConfig } from '../live-config';
import type { GuardOptions } from '../options';
import { Observer } from './observer';
import { notIgnored, type Obstacle } from './reasons';

/** What the server now offers of one kind, and what was decided about it. All is keyed by the digest of the raw text. */
class View {
  readonly items = new Map<Digest, Sighting>();
  readonly byName = new Map<string, Sighting[]>();
  readonly findings: Finding[] = [];
  readonly withheld = new Map<Digest, Withheld>();

  constructor(
    readonly era: Era,
    readonly isWhole: boolean,
  ) {}

  add(item: Sighting): void {
    this.items.set(item.digest, item);
    if (!this.byName.get(item.name)?.push(item)) this.byName.set(item.name, [item]);
  }

  /** Changes when what the client may see changes. */
  get shown(): string {
    return [...this.items.keys()]
      .filter((digest) => !this.withheld.has(digest))
      .sort()
      .join();
  }
}

/** Where a reply stands in its list. */
export interface PagePlace {
  readonly isFirst: boolean;
  readonly isLast: boolean;
  readonly era: Era;
}

export type Decided = readonly (readonly [Item, Withheld | undefined])[];

/** Decides which definitions pass. */
export class Gate {
  readonly observer: Observer;
  private readonly views = new Map<ListedKind, View>();
  /** The definitions on the pages since the last first page. */
  private readonly pages = new Map<ListedKind, Map<Digest, Sighting>>();

  constructor(
    private readonly options: GuardOptions,
    private readonly config: LiveConfig,
    /** With `isAll`, it gets all that the server now offers of the kind. */
    private readonly onDecided: (kind: ListedKind, decided: Decided, isAll: boolean) => void,
  ) {
    this.observer = new Observer(config);
  }

  /** Takes in one page, which may be the whole list. Returns whether what the client may see has changed. */
  see(kind: ListedKind, listed: readonly Item[], { isFirst, isLast, era }: PagePlace): boolean {
    const earlier = this.views.get(kind);
    const page = new Map(
      listed.map((item) => [fingerprintOf(item), earlier?.items.get(fingerprintOf(item)) ?? this.sightingOf(item)]),
    );
    const begun = isFirst ? new Map<Digest, Sighting>() : this.pages.get(kind);
    for (const [digest, item] of page) begun?.set(digest, item);
    if (begun && !isLast && begun.size <= LIMITS.itemsPerServer) this.pages.set(kind, begun);
    else this.pages.delete(kind);
    return begun && isLast ? this.seeWhole(kind, begun, era) : this.seePart(kind, page, era);
  }

  /** No client asks for a list that is not declared, so a server could otherwise bring its first prompt at any time. */
  closeUndeclared(kinds: readonly ListedKind[], era: Era): void {
    for (const kind of kinds) if (this.observer.isUnseen(kind, era)) this.observer.tell(kind, [], era, false);
  }

  /** For when the config has changed. Returns the kinds of which the client may now see something else. */
  decideAgain(): ListedKind[] {
    return [...this.views].flatMap(([kind, view]) => {
      const [shown, items] = [view.shown, [...view.items.values()]];
      if (this.observer.isUnseen(kind, view.era)) this.observer.tell(kind, items, view.era, view.isWhole);
      this.decide(kind, view, items, view.findings);
      return view.shown === shown ? [] : kind;
    });
  }

  /** `item` must have been seen. */
  obstacleTo(item: Item): Obstacle | undefined {
    const { current } = this.config;
    return current instanceof Error
      ? current
      : this.views.get(item.kind as ListedKind)?.withheld.get(fingerprintOf(item));
  }

  /** Withheld or not. */
  offered(kind: ListedKind): Item[] {
    return [...(this.views.get(kind)?.items.values() ?? [])];
  }

  /** More than one where the server repeats a name. */
  named(kind: ListedKind, name: string): readonly Item[] {
    const { byName } = this.views.get(kind) ?? {};
    return byName?.get(name) ?? byName?.get(redactSecrets(name)) ?? [];
  }

  private seeWhole(kind: ListedKind, items: ReadonlyMap<Digest, Sighting>, era: Era): boolean {
    const earlier = this.views.get(kind);
    if (
      earlier?.isWhole &&
      earlier.items.size === items.size &&
      [...items.keys()].every((digest) => earlier.items.has(digest))
    ) {
      this.observer.confirm(kind, items.values(), era);
      return false;
    }
    this.add(kind, new View(era, true), [...items.values()]);
    return this.views.get(kind)?.shown !== (earlier?.shown ?? '');
  }

  private seePart(kind: ListedKind, page: ReadonlyMap<Digest, Sighting>, era: Era): boolean {
    const earlier = this.views.get(kind);
    const view = earlier && earlier.items.size < LIMITS.itemsPerServer ? earlier : new View(era, false);
    const fresh = [...page.values()].filter(({ digest }) => !view.items.has(digest));
    if (fresh.length > 0) this.add(kind, view, fresh);
    return fresh.length > 0;
  }

  private add(kind: ListedKind, view: View, items: readonly Sighting[]): void {
    const isWhole = view.isWhole && view.items.size === 0;
    this.views.set(kind, view);
    for (const item of items) view.add(item);
    const findings = this.inspect(items, isWhole && kind === 'tool');
    for (const finding of findings) view.findings.push(finding);
    // Resources can come in hundreds of pages, and go on record with the last.
    if (isWhole || kind !== 'resource' || this.observer.isUnseen(kind, view.era))
      this.observer.tell(kind, items, view.era, isWhole);
    this.decide(kind, view, items, findings);
  }

  private sightingOf(item: Item): Sighting {
    const { current } = this.config;
    return sightingOf(item, now(), current instanceof Error ? NO_MASK : current.context.mask, this.options.secrets);
  }

  /** Rules read a mention of the server's own tools differently from one of another's, so they are given the names. */
  private inspect(items: readonly Item[], holdsAllTools: boolean): Finding[] {
    const { current } = this.config;
    const pinned = current instanceof Error ? [] : current.record.baseline.pins.filter(({ kind }) => kind === 'tool');
    const siblings = holdsAllTools
      ? []
      : [...pinned.map(({ name }) => name), ...(this.views.get('tool')?.byName.keys() ?? [])];
    const { id, name } = this.options.server;
    return items.length === 0 ? [] : [...inspect([{ id, name, items, siblings }]), ...hiddenFindingsOf(id, items)];
  }

  private decide(kind: ListedKind, view: View, items: readonly Sighting[], findings: readonly Finding[]): void {
    const { current } = this.config;
    if (current instanceof Error) {
      for (const { digest } of items) view.withheld.set(digest, { rules: [] });
      return;
    }
    const { record, policy, context, lockedOnly } = current;
    const changes = compare(lockedOnly ?? record.baseline, { items, complete: [] }, { ...context, launch: undefined });
    const withheld = withheldOf(notIgnored(findings, current), changes, {
      ...context,
      threshold: policy.threshold,
      allowances: record.allowances,
    });
    const decided = items.map((item) => [item, withheld.get(item)] as const);
    for (const [{ digest }, reason] of decided) {
      if (reason) view.withheld.set(digest, reason);
      else view.withheld.delete(digest);
    }
    this.onDecided(kind, decided, items.length === view.items.size);
  }
}
