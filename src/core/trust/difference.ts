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
import { gainFields } from './release-change';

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
  if (item.kind === 'release' && isJsonObject(definition))
    return { before: before.definition, after: { ...gainFields({ item, before }), ...definition } };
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

/** A reworded phrase reads as one removal and one addition, and not word by word. */
function joined(parts: readonly DiffPart[]): DiffPart[] {
  const result: DiffPart[] = [];
  let [removed, added] = ['', ''];
  const endEdit = (): void => {
    if (removed) result.push({ is: 'removed', text: removed });
    if (added) result.push({ is: 'added', text: added });
    [removed, added] = ['', ''];
  };
  parts.forEach((part, index) => {
    const isBetweenEdits = part.text === ' ' && index > 0 && index < parts.length - 1;
    if (part.is === 'same' && !isBetweenEdits) {
      endEdit();
      result.push(part);
      return;
    }
    if (part.is !== 'added') removed += part.text;
    if (part.is !== 'removed') added += part.text;
  });
  endEdit();
  return result;
}

const knownParts = new WeakMap<FieldChange, DiffPart[]>();

function partsOf(field: FieldChange): DiffPart[] {
  let parts = knownParts.get(field);
  if (!parts) knownParts.set(field, (parts = joined(wordsThatDiffer(field))));
  return parts;
}

function wordsThatDiffer({ path, before, after }: FieldChange): DiffPart[] {
  const isProse = [before, after].every((side) => side === undefined || typeof side === 'string');
  const show = (side?: Json): string =>
    side === undefined ? '' : visible(isProse && typeof side === 'string' && side !== '' ? side : canonical(side)).text;
  const [old, now] = [show(before), show(after)];
  // Two digests share letters only by chance.
  const parts =
    old === now || path.join() === 'integrity'
      ? undefined
      : diffWordsWithSpace(old, now, { maxEditLength: MOST_EDITS });
  return (
    parts?.map(({ added, removed, value }) => ({
      is: added ? 'added' : removed ? 'removed' : 'same',
      text: value,
    })) ?? [
      { is: 'removed', text: old },
      { is: 'added', text: now },
    ]
  );
}

/** Long unchanged stretches are shortened; what changed is never cut. */
export function wordDiff(field: FieldChange): DiffPart[] {
  return partsOf(field).map(({ is, text }, index, parts) => ({
    is,
    text: is === 'same' ? shorten(text, index === 0, index === parts.length - 1) : text,
  }));
}

/**
 * Equal for two fields that had the same edit. An edit inside a sentence takes that sentence along: to drop a "not" is
 * harmless in one and an attack in another.
 */
export function editText(field: FieldChange): string {
  const parts = partsOf(field);
  const kept = parts.map(({ is, text }, index) => {
    if (is !== 'same') return [is, text];
    const sentences = `${text.trim()} `.split(/(?<=[.!?]) /);
    const [earlier, later] = [parts[index - 1]?.text, parts[index + 1]?.text];
    const head = earlier === undefined || /[.!?] ?$/.test(earlier) ? '' : sentences[0];
    const tail = later === undefined || /^[.!?] /.test(later) ? '' : sentences.at(-1);
    return head || tail ? [is, head, tail] : [];
  });
  return JSON.stringify(kept.flat());
}
