import type { Digest } from '../digest';
import { isSeverity, type Severity } from '../findings/severity';
import { isJsonArray, isJsonObject, nestsDeeperThan, type Json, type JsonPath } from '../json';
import { LIMITS } from '../limits';
import { LISTED_KINDS, type ListedKind } from '../listing/item';
import { versioned } from '../stored';

export const TRACE_VERSION = 1;

/** `observed` would have been refused or withheld but for `--observe`; `dropped` was malformed or answered nothing. */
const DECISIONS = ['passed', 'refused', 'withheld', 'observed', 'dropped'] as const;
export type Decision = (typeof DECISIONS)[number];

/** What the guard found while it had the whole message and the disk to look at. */
export type TracedFinding = {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly path: JsonPath;
  readonly evidence: string;
};

export type ResultSummary = {
  readonly isError: boolean;
  readonly bytes: number;
  /** How it starts. */
  readonly text: string;
};

/** One line of a trace: a message, or with `item` a definition. All its text is redacted, and hostile. */
export interface TraceRecord {
  readonly version: typeof TRACE_VERSION;
  /** ISO 8601. */
  readonly time: string;
  readonly connection: string;
  readonly direction: 'to-server' | 'to-client';
  /** These three are the guard's identity. */
  readonly server: string;
  readonly folder: string;
  readonly guardId?: string;
  /** For a reply, that of its request. */
  readonly method?: string;
  readonly id?: string | number;
  readonly tool?: string;
  readonly arguments?: Json;
  readonly result?: ResultSummary;
  /** The fingerprint of `item`, or of the definition that a request uses. */
  readonly definitionHash?: Digest;
  /** Without `definition` where that is too large to record. */
  readonly item?: { readonly kind: ListedKind; readonly name: string; readonly definition?: Json };
  readonly decision: Decision;
  readonly rules: readonly string[];
  readonly findings?: readonly TracedFinding[];
}

export function isCall(record: TraceRecord): boolean {
  return record.method === 'tools/call' && record.direction === 'to-server';
}

/** Undefined for a damaged line. Throws a UserError, naming `file`, for one of a newer format. */
export function readTraceLine(line: string, file: string): TraceRecord | undefined {
  let value: Json;
  try {
    value = JSON.parse(line) as Json;
  } catch {
    return undefined;
  }
  if (!isJsonObject(value) || typeof value.version !== 'number' || value.version < TRACE_VERSION) return undefined;
  const {
    time,
    connection,
    direction,
    server,
    folder,
    guardId,
    method,
    tool,
    definitionHash,
    decision,
    rules,
    item,
    result,
    findings = [],
  } = versioned(value, TRACE_VERSION, file);
  const isSound =
    [time, connection, server, folder].every(isText) &&
    [guardId, method, tool, definitionHash].every((field) => field === undefined || isText(field)) &&
    (direction === 'to-server' || direction === 'to-client') &&
    DECISIONS.some((known) => known === decision) &&
    isListOf(rules, isText) &&
    isListOf(findings, isFinding) &&
    (item === undefined ||
      (isJsonObject(item) &&
        isText(item.name) &&
        isText(definitionHash) &&
        LISTED_KINDS.some((kind) => kind === item.kind))) &&
    (result === undefined || (isJsonObject(result) && isText(result.text))) &&
    !nestsDeeperThan(value, LIMITS.nesting + 2);
  return isSound ? (value as unknown as TraceRecord) : undefined;
}

function isText(value: Json | undefined): boolean {
  return typeof value === 'string';
}

function isListOf(value: Json | undefined, isMember: (member: Json) => boolean): boolean {
  return isJsonArray(value) && value.every(isMember);
}

function isFinding(value: Json): boolean {
  const isStep = (step: Json): boolean => isText(step) || typeof step === 'number';
  return (
    isJsonObject(value) &&
    [value.rule, value.message, value.evidence].every(isText) &&
    isSeverity(value.severity) &&
    isListOf(value.path, isStep)
  );
}
