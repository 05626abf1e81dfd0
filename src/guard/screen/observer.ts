import type { Era, ListedKind } from '../../core/listing/item';
import { isPinnedKind, listName } from '../../core/trust/baseline';
import { observe } from '../../core/trust/observe';
import type { Observation, Sighting } from '../../core/trust/record';
import { observationOf } from '../../core/trust/sighting';
import { now } from '../../host/trust/actions';
import type { LiveConfig } from '../live-config';

/** Tells the server's record what the server lists to this guard. */
export class Observer {
  /** The lists whose first sight this guard has begun and not finished: in pages, or as empty on the server's word. */
  private readonly opening = new Set<ListedKind>();
  private readonly refusedEras = new Set<Era>();
  /** The record's listing when it last agreed with this guard about a kind. */
  private readonly agreed = new Map<ListedKind, Observation | undefined>();

  constructor(private readonly config: LiveConfig) {}

  isUnseen(kind: ListedKind, era: Era): boolean {
    const { current } = this.config;
    if (current instanceof Error || !isPinnedKind(kind, current.context)) return false;
    const { seen } = current.record.baseline;
    return !seen.includes(listName(kind)) && !seen.includes(listName(kind, era));
  }

  /** A server that refuses an era now cannot bring other definitions in it later as a first sight. */
  noteRefused(era: Era): void {
    this.refusedEras.add(era);
  }

  tell(kind: ListedKind, items: readonly Sighting[], era: Era, isWhole: boolean): void {
    const { current } = this.config;
    if (current instanceof Error) return;
    const { context } = current;
    if (!isWhole && this.isUnseen(kind, era)) this.opening.add(kind);
    const opening = this.opening.has(kind) ? [kind] : [];
    if (isWhole) this.opening.delete(kind);
    const eras = [...new Set([era, ...this.refusedEras])];
    const observation = observationOf(
      { items, eras, complete: isWhole ? [kind] : [], gaps: [] },
      'guard',
      now(),
      context,
    );
    const isNews = isWhole && !this.isOnRecord(kind, items) && isPinnedKind(kind, context);
    this.config.update((record) => observe(record, observation, context, opening), { mustBeSaved: isNews });
    if (isWhole && !(this.config.current instanceof Error)) this.agreed.set(kind, this.config.current.record.listed);
  }

  /** For a whole list that is as it was. A scan may have put another on record meanwhile. */
  confirm(kind: ListedKind, items: Iterable<Sighting>, era: Era): void {
    const { current } = this.config;
    if (current instanceof Error || this.agreed.get(kind) === current.record.listed) return;
    const all = [...items];
    if (this.isOnRecord(kind, all)) this.agreed.set(kind, current.record.listed);
    else this.tell(kind, all, era, true);
  }

  private isOnRecord(kind: ListedKind, items: readonly Sighting[]): boolean {
    const { current } = this.config;
    const listed =
      current instanceof Error ? undefined : current.record.listed?.items.filter((item) => item.kind === kind);
    const [ours, theirs] = [items, listed ?? []].map((some) => new Set(some.map(({ digest }) => digest)));
    return (
      items.every(({ digest }) => theirs?.has(digest)) &&
      (listed ?? []).every(({ digest, era }) => era ?? ours?.has(digest))
    );
  }
}
