import * as z from 'zod/mini';
import { compareText } from '../collections';
import { digestOf } from '../digest';
import { jsonText } from '../encode/json';
import { ERAS, keyOf, type Item, type ItemKind } from '../listing/item';
import type { Mask } from '../listing/mask';
import { portableDefinition, portableDigestOf } from '../listing/portable';
import { STORED_ITEM, storedItem } from '../listing/stored';
import { viewDigestOf } from '../listing/view';
import { releaseIn } from '../listing/release';
import { damaged, parseStored } from '../stored';
import { listName, PINNED_KINDS, pinOf, type Baseline, type Pin } from './baseline';
import { hasMarker } from './covers';
import { fromReviewable, toReviewable } from './reviewable';
import { version1Pin } from './version-1';

export const LOCKFILE_NAME = 'toolvet.lock';
const VERSION = 2;

export interface LockedServer {
  /** The config file or saved listing, relative to the lockfile, with forward slashes. */
  readonly source: string;
  readonly name: string;
  readonly baseline: Baseline;
}

/** By `lockKey`. */
export type Lockfile = ReadonlyMap<string, LockedServer>;

export function lockKey(server: Pick<LockedServer, 'source' | 'name'>): string {
  return JSON.stringify([server.source, server.name]);
}

/** A lockfile allows only what it holds, so every list counts as seen, but for an era that `pin` did not ask in. */
export function lockedBaseline(pins: readonly Pin[], hasModern = true): Baseline {
  const kinds: ItemKind[] = [...PINNED_KINDS, 'resource'];
  return { seen: [...kinds, ...(hasModern ? kinds.map((kind) => listName(kind, 'modern')) : [])], pins };
}

/** A definition as the lockfile holds it: the same on every machine. */
export function lockedPin(item: Item, mask: Mask): Pin {
  if (item.kind === 'release') return pinOf(item);
  const { kind, name, era, definition: redacted } = storedItem(item);
  const [definition, digest] = [portableDefinition(redacted, mask), portableDigestOf(item, mask)];
  return checkedByText({ kind, name: mask(name), era, digest, definition });
}

/** The text of a poisoned definition does not belong in a repository, where agents would read it. */
export function refusedPin(item: Item, mask: Mask): Pin {
  const { kind, name, era, digest } = lockedPin(item, mask);
  return {
    kind,
    name,
    era,
    digest,
    definition: null,
    unredacted: { portable: digest, view: viewDigestOf(item, mask) },
    refused: true,
  };
}

function checkedByText(pin: Pin): Pin {
  return hasMarker(pin.definition) ? { match: 'digest-and-text', ...pin, unredacted: { portable: pin.digest } } : pin;
}

const LOCKFILE = z.object({
  version: z.int(),
  servers: z.array(
    z.object({
      source: z.string(),
      name: z.string(),
      eras: z.optional(z.array(z.enum(ERAS))),
      pins: z.array(z.extend(STORED_ITEM, { era: z.optional(z.enum(ERAS)), fromVersion: z.optional(z.literal(1)) })),
      notPinned: z.optional(
        z.array(
          z.extend(z.omit(STORED_ITEM, { definition: true }), { era: z.optional(z.enum(ERAS)), view: z.string() }),
        ),
      ),
    }),
  ),
});

/** Throws a UserError, naming `store`, for a damaged, conflicted or newer file. */
export function readLockfile(text: string, store: string): Lockfile {
  const { version, servers } = parseStored(text, VERSION, LOCKFILE, store);
  const lockfile = new Map<string, LockedServer>();
  for (const { source, name, eras, pins: written, notPinned = [] } of servers) {
    const pins = written.map(({ fromVersion = version, ...stored }) => {
      const pin = { ...stored, definition: fromReviewable(stored.definition) };
      // Otherwise a pull request could change a digest alone, and its reviewers would see no new sentence.
      if (digestOf(pin.definition) !== pin.digest && !hasMarker(pin.definition))
        throw damaged(store, `the digest of ${pin.kind} "${pin.name}" is not that of its text`);
      if (pin.kind === 'release' && !releaseIn(pin)) throw damaged(store, `the release of "${name}" is not one`);
      return checkedByText(fromVersion === 1 ? version1Pin(pin) : pin);
    });
    const refused = notPinned.map(({ view, ...pin }): Pin => ({
      ...pin,
      definition: null,
      unredacted: { portable: pin.digest, view },
      refused: true,
    }));
    const baseline = lockedBaseline([...pins, ...refused], eras?.includes('modern') ?? false);
    lockfile.set(lockKey({ source, name }), { source, name, baseline });
  }
  if (lockfile.size < servers.length) throw damaged(store, 'a server is in it twice');
  return lockfile;
}

export function hasModernEra({ seen }: Baseline): boolean {
  return seen.includes(listName('tool', 'modern'));
}

/** Equal pins always give equal bytes. */
export function lockfileText(lockfile: Lockfile): string {
  const servers = [...lockfile.values()]
    .sort((a, b) => compareText(a.source, b.source) || compareText(a.name, b.name))
    .map(({ source, name, baseline }) => {
      const pins = baseline.pins.toSorted((a, b) => compareText(keyOf(a), keyOf(b)) || compareText(a.digest, b.digest));
      const heading = (pin: Pin): object => ({ kind: pin.kind, name: pin.name, era: pin.era, digest: pin.digest });
      const notPinned = pins
        .filter(({ refused }) => refused)
        .map((pin) => ({ ...heading(pin), view: pin.unredacted?.view }));
      return {
        source,
        name,
        eras: hasModernEra(baseline) ? ERAS : undefined,
        pins: pins
          .filter(({ refused }) => !refused)
          .map((pin) => ({
            ...heading(pin),
            fromVersion: pin.match === 'text' ? 1 : undefined,
            definition: toReviewable(pin.definition),
          })),
        notPinned: notPinned.length > 0 ? notPinned : undefined,
      };
    });
  return `${jsonText({ version: VERSION, servers })}\n`;
}

/** What a lockfile lets pass. */
export function withoutRefused(baseline: Baseline): Baseline {
  return { ...baseline, pins: baseline.pins.filter(({ refused }) => !refused) };
}
