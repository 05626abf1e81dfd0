import { textOfPlace } from '../catalogue/evidence';
import type { Finding } from '../findings/finding';
import { valueAt, type Json, type JsonPath } from '../json';
import type { Item } from '../listing/item';
import { SCHEMA_KEYS } from '../listing/portable';
import type { Change } from './compare';
import { changedFields, sidesOf } from './difference';

/** What kind of change it is, most alarming first, in words that are shown as they are. */
const ASPECTS = ['new findings', 'weaker safety hints', 'launch', 'wording', 'schema', 'metadata'] as const;
export type Aspect = (typeof ASPECTS)[number];

/** The value of each hint at which a client asks the user for less. */
const REASSURING_HINTS = { readOnlyHint: true, destructiveHint: false, openWorldHint: false };
const PROSE_KEYS: readonly unknown[] = ['description', 'title'];

/** A hint weakens both ways: a new claim drops the confirmation, and a withdrawn one means the tool now does more. */
function hintsWeakened(change: Change): boolean {
  const { before, after } = sidesOf(change);
  return Object.entries(REASSURING_HINTS).some(([hint, reassuring]) => {
    const claims = (definition: Json = null): boolean => valueAt(definition, ['annotations', hint]) === reassuring;
    return claims(before) !== claims(after);
  });
}

function aspectOf(item: Item, path: JsonPath): Aspect {
  if (item.kind === 'config') return 'launch';
  if (item.kind === 'instructions' || (PROSE_KEYS.includes(path.at(-1)) && path.at(-2) !== 'properties'))
    return 'wording';
  return SCHEMA_KEYS.includes(path[0]) || path[0] === 'arguments' ? 'schema' : 'metadata';
}

/** Whether the text that `finding` points at came with the change. */
export function cameWith(change: Change, finding: Finding): boolean {
  if (!change.before) return true;
  const now = textOfPlace(finding);
  const existed = valueAt(change.before.definition, finding.path) !== undefined;
  if (now === undefined || finding.inKey || !existed) return !existed;
  const earlier = textOfPlace({ ...finding, item: change.before });
  return !earlier?.includes(now.slice(finding.span?.start, finding.span?.end));
}

export function aspectsOf(change: Change, bringsFindings: boolean): Aspect[] {
  const found = new Set<Aspect>(bringsFindings ? ['new findings'] : []);
  if (change.is === 'changed') {
    if (hintsWeakened(change)) found.add('weaker safety hints');
    for (const { path } of changedFields(change)) found.add(aspectOf(change.item, path));
  }
  return ASPECTS.filter((aspect) => found.has(aspect));
}
