import * as z from 'zod/mini';
import { canonical } from '../digest';
import { SEVERITIES } from '../findings/severity';
import type { Json } from '../json';
import { GAP_KINDS } from '../listing/gap';
import { ERAS, LISTED_KINDS, SOURCES } from '../listing/item';
import { OFFER, RELEASE } from '../listing/release';
import { STORED_ITEM, type StoredItem } from '../listing/stored';
import { damaged, jsonValue, parseStored } from '../stored';
import { PIN_MATCHES, type Pin } from './baseline';
import { ANSWERS, type TrustRecord } from './record';

const VERSION = 2;

const optionalText = z.optional(z.string());
const flag = z.optional(z.literal(true));

/** A definition stands in the file once. Pins, listings and the history name it by its place in `definitions`. */
const ITEM = z.object({
  ...STORED_ITEM.shape,
  definition: z.int(),
  era: z.optional(z.enum(ERAS)),
  unredacted: z.optional(z.object({ portable: z.string(), view: optionalText })),
  masked: z.optional(z.object({ portable: z.string(), view: z.string() })),
  viewOnly: flag,
});
const PIN = z.extend(ITEM, { approved: flag, refused: flag, match: z.optional(z.enum(PIN_MATCHES)) });
export const HIDDEN_FINDING = z.object({
  rule: z.string(),
  severity: z.enum(SEVERITIES),
  message: z.string(),
  path: z.array(z.string()),
  inKey: z.optional(z.boolean()),
  decoded: optionalText,
});
const SIGHTING = z.extend(ITEM, { since: z.string(), hidden: z.optional(z.array(HIDDEN_FINDING)) });
export const ALLOWANCE = z.object({
  rule: z.string(),
  tool: z.string(),
  subject: optionalText,
  digest: optionalText,
  once: flag,
});

const RECORD = z.object({
  id: z.string(),
  server: z.object({ name: z.string(), config: optionalText, folder: z.string() }),
  baseline: z.object({ seen: z.array(z.string()), pins: z.array(PIN) }),
  listed: z.optional(
    z.object({
      source: z.enum(SOURCES),
      time: z.string(),
      launch: optionalText,
      items: z.array(SIGHTING),
      complete: z.array(z.enum(LISTED_KINDS)),
      gaps: z.array(z.object({ kind: z.enum(GAP_KINDS), reason: z.string() })),
      eras: z.optional(z.array(z.enum(ERAS))),
      unread: z.optional(z.array(z.string())),
      ran: z.optional(RELEASE),
    }),
  ),
  offer: z.optional(OFFER),
  looked: z.optional(z.object({ time: z.string(), wanted: z.string() })),
  held: z.array(SIGHTING),
  history: z.array(
    z.object({
      time: z.string(),
      outcome: z.enum(['approved', 'gone']),
      is: z.enum(['added', 'changed', 'removed']),
      item: ITEM,
      before: z.optional(PIN),
    }),
  ),
  allowances: z.array(ALLOWANCE),
  refusals: z.array(
    z.object({
      rule: z.string(),
      tool: z.string(),
      subject: optionalText,
      message: z.string(),
      allowable: z.boolean(),
      asked: flag,
      observed: flag,
      answer: z.optional(z.enum(ANSWERS)),
      count: z.int(),
      first: z.string(),
      last: z.string(),
      dismissed: flag,
    }),
  ),
  guard: z.optional(z.object({ observe: z.boolean(), lockfile: optionalText })),
  definitions: z.array(jsonValue),
});

/** In the place of a record: the key of the one that serves for it. */
export interface RecordLink {
  readonly link: string;
}

const LINK = z.object({ link: z.string().check(z.regex(/^[\da-f]{32}$/)) });

type Items = Pick<TrustRecord, 'baseline' | 'listed' | 'held' | 'history'>;

/** The record with every definition replaced. */
function withDefinitions<Record extends Items>(record: Record, replace: (item: StoredItem) => Json): Record {
  const each = <Value extends StoredItem>(item: Value): Value => ({ ...item, definition: replace(item) });
  const { baseline, listed, held, history } = record;
  return {
    ...record,
    baseline: { ...baseline, pins: baseline.pins.map(each) },
    listed: listed && { ...listed, items: listed.items.map(each) },
    held: held.map(each),
    history: history.map((past) => ({ ...past, item: each(past.item), before: past.before && each(past.before) })),
  };
}

export function recordText(record: TrustRecord | RecordLink): string {
  if ('link' in record) return `${JSON.stringify({ version: VERSION, link: record.link })}\n`;
  const places = new Map<Json, number>();
  const definitions: string[] = [];
  const indexed = withDefinitions(record, ({ definition, digest, unredacted, match }: Pin) => {
    // Only plain text is fixed by its digest.
    const key = (unredacted ?? match) ? definition : digest;
    if (!places.has(key)) places.set(key, definitions.push(definitionText(definition)) - 1);
    return places.get(key) ?? null;
  });
  return `${JSON.stringify({ version: VERSION, ...indexed }).slice(0, -1)},"definitions":[${definitions.join()}]}\n`;
}

/** `JSON.stringify` is quicker, but writes a number that overflows as null. */
function definitionText(definition: Json): string {
  const text = JSON.stringify(definition);
  return text.includes('null') ? canonical(definition) : text;
}

/** Throws a UserError, naming `store`, for a damaged or newer file. */
export function readRecordText(text: string, store: string): TrustRecord | RecordLink {
  if (text.startsWith(`{"version":${VERSION},"link":`)) return parseStored(text, VERSION, LINK, store);
  const { definitions, ...record } = parseStored(text, VERSION, RECORD, store);
  return withDefinitions<TrustRecord>(record, ({ definition }) => {
    const stored = definitions[Number(definition)];
    if (stored === undefined) throw damaged(store, 'a definition is missing');
    return stored;
  });
}
