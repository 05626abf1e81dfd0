import { diffWordsWithSpace } from 'diff';
import { canonical } from '../digest';
import { visible } from '../encode/visible';
import { isJsonArray, isJsonObject, valueAt, type Json, type JsonPath } from '../json';
import { fingerprintOf } from '../listing/item';
import { NO_MASK } from '../listing/mask';
import { portableDefinition } from '../listing/portable';
import { storedItem } from '../listing/stored';
import { viewOf } from '../listing/view';
import type { Change } from './compare';
import { comparedPart } from './covers';

/** One value that differs, with its secrets redacted. An absent side means that it was added or removed. */
export interface FieldChange {
  readonly path: JsonPath;
  readonly before?: Json;
  readonly after?: Json;
}

/** Visible text that needs only its output's escaping. */
export interface DiffPart {
  readonly is: 'same' | 'added' | 'removed';
  readonly text: string;
}

/** Past this many edits a word diff is unreadable and slow, so the two texts are shown whole. */
const MOST_EDITS = 300;
const CONTEXT = 50;

function collect(
  before: Json | undefined,
  after: Json | undefined,
  path: JsonPath,
  into: FieldChange[],
): FieldChange[] {
  if (before === after) return into;
  if (isJsonObject(before) && isJsonObject(after)) {
    for (const key of new Set([...Object.keys(after), ...Object.keys(before)])) {
      collect(valueAt(before, [key]), valueAt(after, [key]), [...path, key], into);
    }
  } else if (isJsonArray(before) && isJsonArray(after) && before.length === after.length) {
    before.forEach((child, index) => collect(child, after[index], [...path, index], into));
  } else if (before === undefined || after === undefined || canonical(before) !== canonical(after)) {
    into.push({ path, before, after });
  }
  return into;
}

/** The redacted definitions before and after, less what only one side knows and what merely stands in another order. */
export function sidesOf({ is, item, before }: Change): { readonly before?: Json; readonly after?: Json } {
  const { name, definition } = storedItem(item);
  if (is !== 'changed') return is === 'added' ? { after: definition } : { before: definition };
  const side = (whole: Json): Json =>
    portableDefinition((item.viewOnly ?? before.viewOnly) ? { name, ...viewOf(whole) } : whole, NO_MASK);
  return { before: side(before.definition), after: side(comparedPart(item, before)) };
}

/** Never empty: where redaction hides the difference, the fingerprints stand in for it. */
export function changedFields(change: Change): FieldChange[] {
  let fields = knownFields.get(change);
  if (!fields) knownFields.set(change, (fields = fieldsThatDiffer(change)));
  return fields;
}

const knownFields = new WeakMap<Change, FieldChange[]>();

function fieldsThatDiffer(change: Change): FieldChange[] {
  const { before, after } = sidesOf(change);
  // A definition that came or went is shown key by key too.
  const nothing = isJsonObject(after ?? before) ? {} : undefined;
  const fields = collect(before ?? nothing, after ?? nothing, [], []);
  return fields.length > 0 ? fields : [{ path: [], before: change.before?.digest, after: fingerprintOf(change.item) }];
}

function shorten(text: string, isFirst: boolean, isLast: boolean): string {
  if (text.length <= 3 * CONTEXT) return text;
  const head = isFirst ? '' : text.slice(0, CONTEXT).replace(/[\uD800-\uDBFF]$/, '');
  const tail = isLast ? '' : text.slice(-CONTEXT).replace(/^[\uDC00-\uDFFF]/, '');
  return `${head}…${tail}`;
}

/** Long unchanged stretches are shortened; what changed is never cut. */
export function wordDiff({ before, after }: FieldChange): DiffPart[] {
  const isProse = [before, after].every((side) => side === undefined || typeof side === 'string');
  const show = (side?: Json): string =>
    side === undefined ? '' : visible(isProse && typeof side === 'string' && side !== '' ? side : canonical(side)).text;
  const [old, now] = [show(before), show(after)];
  const parts = old === now ? undefined : diffWordsWithSpace(old, now, { maxEditLength: MOST_EDITS });
  const whole: DiffPart[] = [
    { is: 'removed', text: old },
    { is: 'added', text: now },
  ];
  return (
    parts?.map(({ added, removed, value }, index): DiffPart => {
      if (added || removed) return { is: added ? 'added' : 'removed', text: value };
      return { is: 'same', text: shorten(value, index === 0, index === parts.length - 1) };
    }) ?? whole.filter((part) => part.text !== '')
  );
}

/** Only what came and went, so that it is equal for two fields that had the same edit. */
export function editText(field: FieldChange): string {
  const parts = wordDiff(field).filter(({ is }) => is !== 'same');
  return JSON.stringify(parts.map(({ is, text }) => [is, text]));
}
