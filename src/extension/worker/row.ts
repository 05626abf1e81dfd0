import type { Icon } from '../protocol';
import type { CommandTarget } from './tokens';

/** A row of the tree. */
export interface Row extends CommandTarget {
  /** The first word of its context value: `server`, `item`, `finding`, or a feature's own. */
  readonly kind: string;
  /** Tells it from its siblings, and stays the same across audits. */
  readonly key: string;
  /** Hostile, like `description`: the tree encodes both. */
  readonly label: string;
  readonly description?: string;
  readonly icon: Icon;
  /** What the icon says, for a screen reader, where the text does not. */
  readonly spoken?: string;
  /** These join its context value, for `viewItem =~ /\bword\b/` in menus. */
  readonly tags?: readonly (string | false | undefined)[];
  /** Run on a click. It approves nothing. */
  readonly command?: string;
  readonly expanded?: boolean;
  readonly children?: () => readonly Row[] | Promise<readonly Row[]>;
  /** Markdown. */
  readonly tooltip?: () => string;
}

/** The editor keeps a row open or closed by its id. So a row gets a new id when it should open, and at no other time. */
export class Openings {
  private readonly rows = new Map<string, { readonly times: number; readonly isOpen: boolean }>();

  timesOpened(place: string, isOpen = false): number {
    const earlier = this.rows.get(place);
    const times = (earlier?.times ?? 0) + Number(isOpen && !earlier?.isOpen);
    if (times > 0) this.rows.set(place, { times, isOpen });
    return times;
  }
}
