import { withPinnedEnvFile } from '../config/settings';
import { canonical } from '../digest';
import { isJsonArray, isJsonObject, valueAt, type Json } from '../json';
import { fingerprintOf, type Item } from '../listing/item';
import type { Mask } from '../listing/mask';
import { portableDefinition, portableDigestOf } from '../listing/portable';
import { storedItem } from '../listing/stored';
import { outsideView, viewDigestOf, viewOf } from '../listing/view';
import type { Pin } from './baseline';

const WHOLE_MARKER = /\[REDACTED:[\w#-]{1,100}\]|<secret>/g;

export function hasMarker(definition: Json): boolean {
  return canonical(definition).includes('[REDACTED:');
}

/** Each marker of `masked` stands for text without a space, so none can stand for a sentence. */
function fillsMarkers(masked: readonly string[], text: string): boolean {
  let end = 0;
  return masked.every((piece, index) => {
    const start = index === masked.length - 1 ? text.length - piece.length : text.indexOf(piece, end);
    const fits =
      start >= end && text.startsWith(piece, start) && (index === 0 ? start === 0 : !/\s/.test(text.slice(end, start)));
    end = start + piece.length;
    return fits;
  });
}

/** What a marker calls its secret is no part of the text. Its tag is, where it has one. */
function tagsOf(text: string): (string | undefined)[] {
  return [...text.matchAll(WHOLE_MARKER)].map(([marker]) => marker.split('#')[1]);
}

function hasSameTags(a: string, b: string): boolean {
  const others = tagsOf(b);
  return tagsOf(a).every((tag, index) => tag === undefined || (others[index] ?? tag) === tag);
}

/** Two releases of Toolvet, or two users, may mask different parts of one text. */
function isSameWhereShown(a: Json | undefined, b: Json | undefined): boolean {
  if (typeof a === 'string' && typeof b === 'string') {
    const [piecesOfA, piecesOfB] = [a.split(WHOLE_MARKER), b.split(WHOLE_MARKER)];
    if (piecesOfA.length === piecesOfB.length)
      return piecesOfA.every((piece, index) => piece === piecesOfB[index]) && hasSameTags(a, b);
    return piecesOfA.length > piecesOfB.length ? fillsMarkers(piecesOfA, b) : fillsMarkers(piecesOfB, a);
  }
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b;
  const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
  return (
    isJsonArray(a) === isJsonArray(b) &&
    [...keys].every((key) => isSameWhereShown(valueAt(a, [key]), valueAt(b, [key])))
  );
}

/** The part of a definition that `pin` has something to say about. */
export function comparedPart(item: Item, pin: Pin): Json {
  const { definition } = storedItem(item);
  if (item.kind !== 'config' || pin.match !== 'text' || !isJsonObject(definition)) return definition;
  return Object.fromEntries(Object.entries(definition).filter(([key]) => key !== 'settings'));
}

/** Whether nothing has changed from `pin` to its namesake `item`, as far as both are known. */
export function covers(pin: Pin, item: Item, mask: Mask): boolean {
  const agreeIn = (part: 'view' | 'portable', digestOf: typeof viewDigestOf): boolean => {
    const own = [digestOf(pin, mask), pin.masked?.[part]];
    return own.includes(digestOf(item, mask)) || (item.masked !== undefined && own.includes(item.masked[part]));
  };
  const hasSameView = (): boolean => agreeIn('view', viewDigestOf);
  const hasSameDigest = (): boolean => pin.digest === fingerprintOf(item) || agreeIn('portable', portableDigestOf);
  const hasSameText = (part: (definition: Json) => Json = (whole) => whole): boolean =>
    isSameWhereShown(
      portableDefinition(part(pin.definition), mask),
      portableDefinition(part(comparedPart(item, pin)), mask),
    );
  if (item.viewOnly ?? pin.viewOnly) return hasSameView() || (isFromRedactedText(pin) && hasSameText(viewOf));
  if (pin.match === 'view-and-rest') return hasSameView() && hasSameText(outsideView);
  if (pin.match === 'text') return hasSameText();
  const filled = item.kind === 'config' ? withPinnedEnvFile(storedItem(item).definition, pin.definition) : undefined;
  if (filled)
    return canonical(portableDefinition(filled, mask)) === canonical(portableDefinition(pin.definition, mask));
  return hasSameDigest() && (pin.match === undefined || hasSameText());
}

/** A lockfile, or a store of 0.1.0, has no digest of the view. */
function isFromRedactedText(pin: Pin): boolean {
  return pin.unredacted?.view === undefined && hasMarker(pin.definition);
}
