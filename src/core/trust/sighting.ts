import type { Finding } from '../findings/finding';
import { fingerprintOf, type Item, type Listing, type Source } from '../listing/item';
import { PROJECT_FOLDER, type Mask } from '../listing/mask';
import { maskedDefinition, portableDigestOf } from '../listing/portable';
import { redactedItem, storedItem } from '../listing/stored';
import { viewDigestOf, viewOf } from '../listing/view';
import { redactJson, redactSecrets } from '../redact/redact';
import { inspect } from '../rules/inspect';
import type { TrustContext } from './baseline';
import type { PinIndex } from './compare';
import type { HiddenFinding, Observation, Sighting } from './record';

function hiddenFindings(original: Item, stored: Item, known: readonly string[]): HiddenFinding[] {
  const findingsOn = (item: Item): Finding[] => inspect([{ id: '', name: '', items: [item] }]);
  const kept = new Set(findingsOn(stored).map(({ rule, severity }) => rule + severity));
  const hide = (text: string): string => redactJson(text, { known }) as string;
  return findingsOn(original)
    .filter(({ rule, severity }) => !kept.has(rule + severity))
    .map(({ rule, severity, message, path, inKey, decoded }) => ({
      rule,
      severity,
      inKey,
      message: hide(message),
      path: path.map((step) => hide(String(step))),
      decoded: decoded && hide(decoded),
    }));
}

function namesFolder({ definition }: Item, mask: Mask): boolean {
  const masked = maskedDefinition(definition, mask);
  return masked !== definition && JSON.stringify(masked).includes(PROJECT_FOLDER);
}

function digestsOf(item: Item, mask: Mask): NonNullable<Item['masked']> {
  return { portable: portableDigestOf(item, mask), view: viewDigestOf(item, mask) };
}

/** The form in which a definition is kept. All that redaction would lose is taken first. `known` are its server's secrets. */
export function sightingOf(item: Item, since: string, mask: Mask, known: readonly string[] = []): Sighting {
  if (item.digest !== undefined) return { ...storedItem(item), since };
  const stored = redactedItem(item, known);
  if (stored.definition === item.definition)
    return { ...stored, since, ...(namesFolder(item, mask) && { masked: digestsOf(item, mask) }) };
  return { ...stored, since, unredacted: digestsOf(item, mask), hidden: hiddenFindings(item, stored, known) };
}

export function observationOf(
  listing: Listing,
  source: Source,
  time: string,
  { mask, launch, runs }: TrustContext,
): Observation {
  const { items, complete, gaps, eras, unread, secrets, offer, ran = runs } = listing;
  return {
    source,
    time,
    launch: launch && fingerprintOf(launch),
    items: items.map((item) => sightingOf(item, time, mask, secrets)),
    gaps: gaps.map((gap) => ({ ...gap, reason: redactSecrets(gap.reason) })),
    complete,
    eras,
    unread,
    offer,
    ran,
  };
}

/** VS Code does not tell which secrets it gave a server. Where a scan or a guard redacted the same text, theirs is kept. */
export function heldSightingOf(
  tool: Item,
  since: string,
  redacted: PinIndex,
  mask: Mask,
  known: readonly string[],
): Sighting {
  const sighting = sightingOf(tool, since, mask, known);
  const twin = redacted.covering(sighting);
  if (!twin || twin.refused) return sighting;
  return {
    ...sighting,
    unredacted: digestsOf(tool, mask),
    definition: { name: sighting.name, ...viewOf(twin.definition) },
  };
}
