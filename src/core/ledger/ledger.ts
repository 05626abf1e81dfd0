import * as z from 'zod/mini';
import { UserError } from '../errors';
import { SEVERITIES, type Severity } from '../findings/severity';
import { redact } from '../redact/redact';
import { checkTarget } from '../scope/check';
import type { Scope } from '../scope/scope';
import { parseStoredLine } from '../stored';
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

const RECORD = z.object({
  version: z.int(),
  id: z.int(),
  /** ISO 8601. */
  time: z.string(),
  title: z.string(),
  target: z.string(),
  evidence: z.string(),
  severity: z.enum(SEVERITIES),
  cvss: z.nullable(z.string()),
  cvss_score: z.nullable(z.number()),
  /** The verdict that allowed the record. */
  scope: z.object({ name: z.nullable(z.string()), allowed: z.boolean(), reason: z.string() }),
});
export type LedgerRecord = z.infer<typeof RECORD>;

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

/** A damaged line is skipped and counted. A record of a newer format is a UserError that names `store`. */
export function parseLedger(text: string, store: string): Ledger {
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  const records = lines.flatMap((line) => parseStoredLine(line, VERSION, RECORD, store) ?? []);
  return { records, damaged: lines.length - records.length };
}

/** A torn record keeps its id too, where that much of it was written. */
export function nextId(text: string, store: string): number {
  const torn = Array.from(text.matchAll(/^\{"version":\d+,"id":(\d{1,15}),/gm), (match) => Number(match[1]));
  return (
    [...torn, ...parseLedger(text, store).records.map((record) => record.id)].reduce((a, b) => Math.max(a, b), 0) + 1
  );
}
