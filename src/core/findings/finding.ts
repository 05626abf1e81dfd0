import type { JsonPath } from '../json';
import type { Item } from '../listing/item';
import type { Span } from '../text/span';
import type { RuleId } from './rule';
import type { Severity } from './severity';

/** A config file plus a name, or a saved listing's path. Opaque, and not for display. */
export type ServerId = string;

export interface Place {
  readonly server: ServerId;
  readonly item: Item;
  /** Into `item.definition`. */
  readonly path: JsonPath;
  /** The text in question is the last key of `path`, not the value there. */
  readonly inKey?: boolean;
  /** Into the original string; absent when the whole value is meant. */
  readonly span?: Span;
}

export interface Times {
  readonly count: number;
  /** ISO 8601. */
  readonly first: string;
  readonly last: string;
}

/** How often a traced call came to one end. */
export interface Tally extends Times {
  readonly outcome: 'refused' | 'observed' | 'passed';
}

export interface Finding extends Place {
  readonly rule: RuleId;
  readonly severity: Severity;
  /** One plain sentence. It may name tools and servers, so it is hostile text, but it never repeats the payload. */
  readonly message: string;
  /** What the span says once decoded or made visible, where that differs from how it looks. */
  readonly decoded?: string;
  /** The evidence, where that is in a package's code and not in the item. */
  readonly quote?: string;
  readonly related?: readonly Place[];
  readonly tallies?: readonly Tally[];
}
