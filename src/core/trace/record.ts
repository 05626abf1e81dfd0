import * as z from 'zod/mini';
import type { Digest } from '../digest';
import { SEVERITIES, type Severity } from '../findings/severity';
import type { Json, JsonPath } from '../json';
import { LISTED_KINDS, type ListedKind } from '../listing/item';
import { jsonValue, parseStoredLine } from '../stored';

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
  /** It went on without being judged in full. */
  readonly partial?: true;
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

const text = z.optional(z.string());
const RECORD: z.ZodMiniType<TraceRecord> = z.object({
  version: z.literal(TRACE_VERSION),
  time: z.string(),
  connection: z.string(),
  direction: z.enum(['to-server', 'to-client']),
  server: z.string(),
  folder: z.string(),
  guardId: text,
  method: text,
  id: z.optional(z.union([z.string(), z.number()])),
  tool: text,
  arguments: z.optional(jsonValue),
  result: z.optional(
    z.object({ isError: z.boolean(), bytes: z.number(), text: z.string(), partial: z.optional(z.literal(true)) }),
  ),
  definitionHash: text,
  item: z.optional(z.object({ kind: z.enum(LISTED_KINDS), name: z.string(), definition: z.optional(jsonValue) })),
  decision: z.enum(DECISIONS),
  rules: z.array(z.string()),
  findings: z.optional(
    z.array(
      z.object({
        rule: z.string(),
        severity: z.enum(SEVERITIES),
        message: z.string(),
        path: z.array(z.union([z.string(), z.number()])),
        evidence: z.string(),
      }),
    ),
  ),
});

/** Undefined for a damaged line. Throws a UserError, naming `file`, for one of a newer format. */
export function readTraceLine(line: string, file: string): TraceRecord | undefined {
  const record = parseStoredLine(line, TRACE_VERSION, RECORD, file);
  return record?.item && record.definitionHash === undefined ? undefined : record;
}
