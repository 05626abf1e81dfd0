import { RULES } from '../catalogue/catalogue';
import type { Finding, ServerId } from '../findings/finding';
import { isSeverity } from '../findings/severity';
import { isJsonArray, isJsonObject, type Json, type JsonArray, type JsonObject } from '../json';
import { LISTED_KINDS, type Item, type Listing } from '../listing/item';
import { readStoredItem, storedItem } from '../listing/stored';
import { readPins } from '../pins/pins';
import { redactSecrets } from '../redact/redact';
import { inspect } from '../rules/inspect';
import { damaged, parseStored } from '../stored';
import type { ServerRecord } from './record';

const VERSION = 1;
export const RECORD_STORE = 'What Toolvet remembers of this server';

function findingsLostToRedaction(server: ServerId, items: readonly Item[]): Finding[] {
  const lost: Finding[] = [];
  const judge = (item: Item): Finding[] => inspect([{ id: server, name: '', items: [item] }]);
  for (const item of items.filter((candidate) => storedItem(candidate).definition !== candidate.definition)) {
    const kept = new Set(judge(storedItem(item)).map(({ rule, severity }) => rule + severity));
    for (const finding of judge(item)) if (!kept.has(finding.rule + finding.severity)) lost.push(finding);
  }
  return lost;
}

/** JSON with no secret in it. */
export function recordText(server: ServerId, { pins, listing, launch, redacted }: ServerRecord): string {
  const items = listing?.items ?? [];
  const indexes = new Map(items.map((item, index) => [item, index]));
  const findings = [...redacted, ...findingsLostToRedaction(server, items)];
  return JSON.stringify({
    version: VERSION,
    pins,
    launch,
    listing: listing && {
      items: items.map(storedItem),
      complete: listing.complete,
      gaps: listing.gaps.map(({ reason }) => redactSecrets(reason)),
    },
    redacted: findings.map(({ item, rule, severity, path, inKey, message }) => ({
      item: indexes.get(item),
      path: path.map((step) => redactSecrets(String(step))),
      message: redactSecrets(message),
      rule,
      severity,
      inKey,
    })),
  });
}

function listAt(holder: JsonObject, key: string): JsonArray {
  const list = holder[key];
  if (!isJsonArray(list)) throw damaged(RECORD_STORE, `"${key}" is no list`);
  return list;
}

function textsAt(holder: JsonObject, key: string): string[] {
  return listAt(holder, key).filter((value) => typeof value === 'string');
}

function readListing(value: Json): Listing {
  if (!isJsonObject(value)) throw damaged(RECORD_STORE, 'its listing is no object');
  return {
    items: listAt(value, 'items').map((item) => readStoredItem(item, RECORD_STORE)),
    complete: LISTED_KINDS.filter((kind) => listAt(value, 'complete').includes(kind)),
    gaps: textsAt(value, 'gaps').map((reason) => ({ kind: 'server', reason })),
  };
}

function readFinding(value: Json, server: ServerId, listing: Listing | undefined): Finding {
  const stored = isJsonObject(value) ? value : {};
  const { severity, message } = stored;
  const item = listing?.items[Number(stored.item)];
  const rule = RULES.find(({ id }) => id === stored.rule)?.id;
  if (!item || !rule || !isSeverity(severity) || typeof message !== 'string') {
    throw damaged(RECORD_STORE, 'a finding is incomplete');
  }
  return { server, item, rule, severity, message, path: textsAt(stored, 'path'), inKey: stored.inKey === true };
}

/** Throws a UserError for a damaged or newer record. */
export function readRecord(server: ServerId, text: string): ServerRecord {
  const stored = parseStored(text, VERSION, RECORD_STORE);
  const listing = stored.listing === undefined ? undefined : readListing(stored.listing);
  return {
    pins: stored.pins === undefined ? undefined : readPins(stored.pins, RECORD_STORE),
    listing,
    launch: typeof stored.launch === 'string' ? stored.launch : undefined,
    redacted: listAt(stored, 'redacted').map((finding) => readFinding(finding, server, listing)),
  };
}
