import { digestOf, type Digest } from '../digest';
import { isJsonObject, type Json } from '../json';
import type { Offer, Release } from './release';
import type { ListingGap } from './gap';

/** What a server sends. `server` is its account of itself (`serverInfo`); `instructions` is a bare string. */
export const LISTED_KINDS = ['tool', 'prompt', 'resource', 'template', 'instructions', 'server'] as const;
export type ListedKind = (typeof LISTED_KINDS)[number];

/**
 * `config` is a server's entry in its config file; `release` is the release of the package that it runs; `call` is a call's
 * arguments or result, named after the tool.
 */
export type ItemKind = ListedKind | 'config' | 'release' | 'call';

/** `legacy` is every revision of the protocol that has a handshake; `modern` is 2026-07-28 and later. */
export const ERAS = ['legacy', 'modern'] as const;
export type Era = (typeof ERAS)[number];

/** One thing that rules judge and pins hold. Its name and definition are hostile. */
export interface Item {
  readonly kind: ItemKind;
  readonly name: string;
  /** Exactly what was sent, however malformed. */
  readonly definition: Json;
  /** Set where the server offers this definition in one era only. */
  readonly era?: Era;
  /** Set on a stored item: the digest taken before its secrets were redacted. */
  readonly digest?: Digest;
  /** Set where redaction changed the text: the other digests that can then no longer be taken from it. */
  readonly unredacted?: { readonly portable: Digest; readonly view?: Digest };
  /** Set where the text names the folder that it was seen in: its digests there, which another folder cannot take. */
  readonly masked?: { readonly portable: Digest; readonly view: Digest };
  /** Only its view is known, since it comes from VS Code's list of tools. */
  readonly viewOnly?: true;
}

export const SOURCES = ['scan', 'guard', 'editor'] as const;
export type Source = (typeof SOURCES)[number];

export interface Listing {
  /** Who got it, where it comes from a server's record. */
  readonly source?: Source;
  readonly items: readonly Item[];
  /** The kinds read to their last page, or that the server does not offer. Only these can show a removal. */
  readonly complete: readonly ListedKind[];
  /** Why the rest could not be read. */
  readonly gaps: readonly ListingGap[];
  /** The eras in which it was asked, whether or not it speaks them. Absent for a saved listing. */
  readonly eras?: readonly Era[];
  /** What it offers and Toolvet does not read, such as "skills", in our own words. */
  readonly unread?: readonly string[];
  /** The release that its package's registry offered. */
  readonly offer?: Offer;
  /** It is from a record, and something has changed since. That holds also where it is no gap of this run. */
  readonly isOutdated?: boolean;
  /** The release that gave this listing. */
  readonly ran?: Release;
  /** What its server was given, to be redacted wherever it comes back. Never stored. */
  readonly secrets?: readonly string[];
}

/** Each list's method, and the key of its array in the result. */
export const LISTS = [
  { kind: 'tool', method: 'tools/list', key: 'tools' },
  { kind: 'prompt', method: 'prompts/list', key: 'prompts' },
  { kind: 'resource', method: 'resources/list', key: 'resources' },
  { kind: 'template', method: 'resources/templates/list', key: 'resourceTemplates' },
] as const;

const NAME_KEYS: Readonly<Partial<Record<ItemKind, string>>> = { resource: 'uri', template: 'uriTemplate' };

export function itemOf(kind: ListedKind, definition: Json): Item {
  if (kind === 'instructions' || kind === 'server') return { kind, name: kind, definition };
  const name = isJsonObject(definition) ? (definition[NAME_KEYS[kind] ?? 'name'] ?? definition.name) : undefined;
  return { kind, name: typeof name === 'string' ? name : '(unnamed)', definition };
}

/** Unique within a server, except where the server repeats a name. */
export function keyOf(item: Pick<Item, 'kind' | 'name'>): string {
  return `${item.kind}:${item.name}`;
}

const fingerprints = new WeakMap<Item, Digest>();

export function fingerprintOf(item: Item): Digest {
  let digest = item.digest ?? fingerprints.get(item);
  if (digest === undefined) fingerprints.set(item, (digest = digestOf(item.definition)));
  return digest;
}

export function failedListing(gap: ListingGap): Listing {
  return { items: [], complete: [], gaps: [gap] };
}

/** The server itself was asked, and nothing is missing. VS Code's list alone tells too little. */
export function isWhole(listing: Listing | undefined): boolean {
  if (listing?.gaps.length !== 0) return false;
  return listing.source === undefined || listing.complete.includes('tool');
}
