import type { Digest } from '../../core/digest';
import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../core/json';
import { readStoredItem, type StoredItem } from '../../core/listing/stored';
import type { Change } from '../../core/pins/compare';
import { NO_PINS, readPins, type ServerPins } from '../../core/pins/pins';
import { damaged, parseStored } from '../../core/stored';

const VERSION = 1;

/** The command is no part of it, so a changed command cannot reset the pins. */
export interface GuardIdentity {
  readonly name: string;
  /** The guard's working folder, with links resolved. */
  readonly folder: string;
  readonly id?: string;
}

/** A definition that a guard keeps from its client. */
export interface Withheld {
  readonly item: StoredItem;
  /** It is not in the pins: changed if there is a `before`, and otherwise added. */
  readonly unpinned: boolean;
  readonly before?: StoredItem;
  /** It was in the first listing, where a finding kept it from being pinned. So it is no change. */
  readonly fromTheStart?: boolean;
  /** The rules that found something at or above the threshold. Approving a change does not lift these. */
  readonly rules: readonly string[];
}

/** A person lets this rule pass: for the calls of a tool or, with `digest`, for that one definition. */
export interface Allowance {
  readonly rule: string;
  readonly tool: string;
  readonly digest?: Digest;
}

/** A call that was refused. Its tool and message are hostile, and hold no secret. */
export interface Refusal {
  /** ISO 8601. */
  readonly time: string;
  readonly rule: string;
  readonly tool: string;
  readonly message: string;
  /** Its arguments were at fault, so an allowance lifts it. Otherwise the tool is withheld. */
  readonly allowable: boolean;
}

/** All that the guards of one identity share with each other, the editor and `toolvet review`. */
export interface GuardRecord {
  readonly identity: GuardIdentity;
  readonly pins: ServerPins;
  readonly withheld: readonly Withheld[];
  readonly allowances: readonly Allowance[];
  /** Oldest first. */
  readonly refusals: readonly Refusal[];
  /** The last guard ran with `--observe`: what is recorded as withheld or refused was let through. */
  readonly observing: boolean;
  /** The last guard ran with this `--lockfile`, which takes the place of `pins`. */
  readonly lockfile?: string;
}

export function emptyRecord(identity: GuardIdentity): GuardRecord {
  return { identity, pins: NO_PINS, withheld: [], allowances: [], refusals: [], observing: false };
}

/** What a person is asked to approve, if anything. */
export function changeOf({ item, unpinned, before }: Withheld): Change | undefined {
  if (!unpinned) return undefined;
  return before ? { is: 'changed', item, before } : { is: 'added', item };
}

export function recordText(record: GuardRecord): string {
  return `${JSON.stringify({ version: VERSION, ...record })}\n`;
}

/** Throws a UserError, naming `store`, for a damaged or newer file. */
export function parseRecord(text: string, store: string): GuardRecord {
  const root = parseStored(text, VERSION, store);
  const object = (value: Json | undefined): JsonObject => (isJsonObject(value) ? value : fail());
  const array = (value: Json | undefined): readonly Json[] => (isJsonArray(value) ? value : fail());
  const string = (value: Json | undefined): string => (typeof value === 'string' ? value : fail());
  const optional = (value: Json | undefined): string | undefined => (value === undefined ? undefined : string(value));
  const fail = (): never => {
    throw damaged(store, 'a field is missing or of the wrong type');
  };
  const { name, folder, id } = object(root.identity);
  return {
    identity: { name: string(name), folder: string(folder), id: optional(id) },
    pins: readPins(root.pins, store),
    withheld: array(root.withheld)
      .map(object)
      .map(({ item = null, unpinned, before, fromTheStart, rules }) => ({
        item: readStoredItem(item, store),
        unpinned: unpinned === true,
        before: before === undefined ? undefined : readStoredItem(before, store),
        fromTheStart: fromTheStart === true || undefined,
        rules: array(rules).map(string),
      })),
    allowances: array(root.allowances)
      .map(object)
      .map(({ rule, tool, digest }) => ({ rule: string(rule), tool: string(tool), digest: optional(digest) })),
    refusals: array(root.refusals)
      .map(object)
      .map(({ time, rule, tool, message, allowable }) => ({
        time: string(time),
        rule: string(rule),
        tool: string(tool),
        message: string(message),
        allowable: allowable === true,
      })),
    observing: root.observing === true,
    lockfile: optional(root.lockfile),
  };
}
