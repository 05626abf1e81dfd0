import * as z from 'zod/mini';
import { digestOf, type Digest } from '../digest';
import { GAIN_KINDS, type Gain } from './gain';

/** These go into a command line, where a launcher takes a word that ends like an archive for a file. */
export const RELEASE = z.object({
  ecosystem: z.enum(['npm', 'pypi']),
  name: z.string().check(z.regex(/^(?:@[\w.-]{1,214}\/)?\w[\w.-]{0,213}$/)),
  version: z.string().check(z.regex(/^\d[\w.+!-]{0,255}(?<!\.(?:tgz|tar|gz|whl|zip))$/i)),
  integrity: z.string().check(z.regex(/^sha\d{3}-[\w+/= -]+$/)),
});

/** One published version of a package. `integrity` has a digest for each of its archives, as in Subresource Integrity. */
export type Release = Readonly<z.infer<typeof RELEASE>>;

/** What gets pinned. It holds no secret, so it is stored as it is. */
export interface ReleaseItem {
  readonly kind: 'release';
  readonly name: string;
  readonly definition: Release;
  readonly digest: Digest;
}

export interface Comparison {
  /** The digest of the pin that it was compared with. */
  readonly from: Digest;
  readonly gains: readonly Gain[];
}

/** The release that a launch resolved to, when its registry was last asked. */
export interface Offer extends ReleaseItem {
  /** The fingerprint of the launch entry that it is for, where that is known. */
  readonly launch?: Digest;
  /** The entry names an older version exactly, so this one runs only if the entry is moved. */
  readonly isUpgrade?: true;
  readonly comparisons: readonly Comparison[];
}

const GAIN = z.object({
  kind: z.enum(GAIN_KINDS),
  what: z.string(),
  file: z.optional(z.string()),
  line: z.optional(z.int()),
  quote: z.optional(z.string()),
});

export const OFFER = z.object({
  kind: z.literal('release'),
  name: z.string(),
  digest: z.string(),
  definition: RELEASE,
  launch: z.optional(z.string()),
  isUpgrade: z.optional(z.literal(true)),
  comparisons: z.array(z.object({ from: z.string(), gains: z.array(GAIN) })),
});

export function releaseItem({ ecosystem, name, version, integrity }: Release): ReleaseItem {
  const definition = { ecosystem, name, version, integrity };
  return { kind: 'release', name: 'release', definition, digest: digestOf(definition) };
}

export function releaseIn(
  item: { readonly kind: string; readonly definition: unknown } | undefined,
): Release | undefined {
  return item?.kind === 'release' ? RELEASE.safeParse(item.definition).data : undefined;
}

export function isSameRelease(a: Release | undefined, b: Release | undefined): boolean {
  return a !== undefined && b !== undefined && releaseItem(a).digest === releaseItem(b).digest;
}

/** "mail-mcp 1.0.16". */
export function describeRelease({ name, version }: Release): string {
  return `${name} ${version}`;
}
