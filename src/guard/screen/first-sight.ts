import { keyOf, type Item, type ItemKind } from '../../core/listing/item';
import { storedItem } from '../../core/listing/stored';
import { PINNED_KINDS, type ServerPins } from '../../core/pins/pins';
import type { LiveTerms } from '../terms';

/** Pins what a server offers the first time, where nobody holds pins for it. A lockfile's pins leave no kind open. */
export class FirstSight {
  /** Pinned as empty by this guard, on the server's word. Some servers answer for lists that they do not declare. */
  private readonly takenAsEmpty = new Set<ItemKind>();

  constructor(private readonly terms: LiveTerms) {}

  /** No client asks for a list that is not declared, so a server could otherwise bring its first prompt at any time. */
  closeUndeclared(undeclared: readonly ItemKind[]): void {
    const { current } = this.terms;
    const open =
      current instanceof Error
        ? []
        : undeclared.filter((kind) => PINNED_KINDS.includes(kind) && !current.pins.kinds.includes(kind));
    if (open.length === 0) return;
    for (const kind of open) this.takenAsEmpty.add(kind);
    this.terms.update((record) => ({
      ...record,
      pins: { ...record.pins, kinds: [...new Set([...record.pins.kinds, ...open])] },
    }));
  }

  /** Returns the pins to compare with. Each page is pinned as it comes, since a server need never send its last. */
  pin(pins: ServerPins, kind: ItemKind, clean: readonly Item[], complete: boolean): ServerPins {
    const reopen = this.takenAsEmpty.has(kind);
    if (complete) this.takenAsEmpty.delete(kind);
    const extend = (held: ServerPins): ServerPins => {
      if (held.kinds.includes(kind) && !reopen) return held;
      const keys = new Set(held.items.map(keyOf));
      const fresh = clean.map(storedItem).filter((item) => !keys.has(keyOf(item)));
      const kinds = complete && !held.kinds.includes(kind) ? [...held.kinds, kind] : held.kinds;
      return fresh.length === 0 && kinds === held.kinds ? held : { kinds, items: [...held.items, ...fresh] };
    };
    const extended = extend(pins);
    if (extended !== pins) this.terms.update((record) => ({ ...record, pins: extend(record.pins) }));
    return extended;
  }
}
