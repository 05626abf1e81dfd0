import { UserError } from '../errors';
import { isSeverity, type Severity } from '../findings/severity';
import { isJsonObject, type JsonObject } from '../json';
import { redact } from '../redact/redact';
import { checkTarget } from '../scope/check';
import type { Scope } from '../scope/scope';
import { versioned } from '../stored';
import { cvssBaseScore, severityOfScore } from './cvss';

const VERSION = 1;

/** What an agent asks to record. */
export interface LedgerRequest {
  readonly title: string;
  readonly target: string;
  readonly evidence: string;
  readonly severity?: Severity;
  readonly cvss?: string;
}

/** One line of the ledger. Its text is redacted, and hostile. */
export interface LedgerRecord extends JsonObject {
  readonly version: number;
  readonly id: number;
  /** ISO 8601. */
  readonly time: string;
  readonly title: string;
  readonly target: string;
  readonly evidence: string;
  readonly severity: Severity;
  readonly cvss: string | null;
  readonly cvss_score: number | null;
  /** The verdict that allowed the record. */
  readonly scope: { readonly name: string | null; readonly allowed: boolean; readonly reason: string };
}

export interface Ledger {
  readonly records: readonly LedgerRecord[];
  /** The lines that could not be read. */
  readonly damaged: number;
}

/** Gives the record for an id and a time. Throws a UserError for a target out of scope or a bad vector. */
export function draftRecord(
  request: LedgerRequest,
  scope: Scope | undefined,
): (id: number, time: string) => LedgerRecord {
  const { allowed, reason } = checkTarget(scope, request.target);
  if (!allowed) throw new UserError(`The target is out of scope, so nothing was recorded. ${reason}`);
  const score = request.cvss === undefined ? null : cvssBaseScore(request.cvss);
  const fields = {
    title: redact(request.title).text,
    target: redact(request.target).text,
    evidence: redact(request.evidence).text,
    severity: request.severity ?? (score === null ? 'medium' : severityOfScore(score)),
    cvss: request.cvss?.trim() ?? null,
    cvss_score: score,
    scope: { name: scope ? redact(scope.name).text : null, allowed, reason: redact(reason).text },
  };
  return (id, time) => ({ version: VERSION, id, time, ...fields });
}

function isRecord(value: JsonObject): value is LedgerRecord {
  const hasText = [value.time, value.title, value.target, value.evidence].every((field) => typeof field === 'string');
  const hasScore = value.cvss_score === null || typeof value.cvss_score === 'number';
  return (
    hasText && hasScore && Number.isSafeInteger(value.id) && isSeverity(value.severity) && isJsonObject(value.scope)
  );
}

function recordOf(line: string, store: string): LedgerRecord | undefined {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    return undefined;
  }
  if (!isJsonObject(value) || typeof value.version !== 'number' || value.version < VERSION) return undefined;
  versioned(value, VERSION, store);
  return isRecord(value) ? value : undefined;
}

/** A damaged line is skipped and counted. A record of a newer format is a UserError that names `store`. */
export function parseLedger(text: string, store: string): Ledger {
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  const records = lines.flatMap((line) => recordOf(line, store) ?? []);
  return { records, damaged: lines.length - records.length };
}

/** A torn record keeps its id too, where that much of it was written. */
export function nextId(text: string, store: string): number {
  const torn = Array.from(text.matchAll(/^\{"version":\d+,"id":(\d{1,15}),/gm), (match) => Number(match[1]));
  return (
    [...torn, ...parseLedger(text, store).records.map((record) => record.id)].reduce((a, b) => Math.max(a, b), 0) + 1
  );
}
