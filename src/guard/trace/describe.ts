import { evidenceOf } from '../../core/catalogue/evidence';
import type { Digest } from '../../core/digest';
import type { Finding } from '../../core/findings/finding';
import { isJsonObject, valueAt, type Json, type JsonObject } from '../../core/json';
import { fingerprintOf, LISTS, type Item, type ListedKind } from '../../core/listing/item';
import { redactedItem } from '../../core/listing/stored';
import type { Decision, ResultSummary, TracedFinding, TraceRecord } from '../../core/trace/record';
import { secretsOfCall, traceable, traceableText, type TracedSecrets } from '../../core/calls/traceable';
import { isRequestId } from '../../host/wire/rpc';
import type { Session } from '../screen/sessions';

const LONGEST = { name: 128, summary: 200, evidence: 400, path: 16, definition: 1024 * 1024 };

/** A message as it went by, and what the guard made of it. */
export interface TracedMessage {
  readonly direction: TraceRecord['direction'];
  readonly message: Json;
  /** The request that it answers. */
  readonly request?: JsonObject;
  readonly bytes?: number;
  readonly decision: Decision;
  readonly digest?: Digest;
  readonly rules?: readonly string[];
  readonly findings?: readonly Finding[];
  /** It is told of the verdict on this result. */
  readonly session?: Session;
  /** It went on, and was never judged. */
  readonly isPartial?: boolean;
}

export type Details = Omit<TraceRecord, 'version' | 'time' | 'connection' | 'server' | 'folder' | 'guardId'>;

/** Methods and tool names repeat, and redacting them each time would be most of the work. */
const names = new Map<string, string>();

function traceableName(name: Json | undefined, known: readonly string[]): string | undefined {
  if (typeof name !== 'string') return undefined;
  let safe = names.get(name);
  if (safe === undefined) {
    safe = traceableText(name, LONGEST.name, { known });
    if (names.size < 1000 && name.length <= LONGEST.name) names.set(name, safe);
  }
  return safe;
}

/** `known` are the secrets that the server was given. */
export function describeMessage(passage: TracedMessage, known: readonly string[]): Details {
  const { direction, message, decision, digest, rules = [], findings = [] } = passage;
  const own = isJsonObject(message) ? message : {};
  const { method, params = null } = passage.request ?? own;
  const sent = valueAt(params, ['arguments']);
  const input = direction === 'to-server' ? sent : undefined;
  const secrets = { known, placed: sent === undefined ? [] : secretsOfCall(sent) };
  return {
    direction,
    method: traceableName(method, known),
    id: isRequestId(own.id) ? (traceableName(own.id, known) ?? own.id) : undefined,
    tool: method === 'tools/call' ? traceableName(valueAt(params, ['name']), known) : undefined,
    arguments: input === undefined ? undefined : traceable(input, { known }),
    result: direction === 'to-client' && own.method === undefined ? summaryOf(own, passage, secrets) : undefined,
    definitionHash: digest,
    decision,
    rules: [...new Set([...rules, ...findings.map(({ rule }) => rule)])],
    findings: findings.length > 0 ? findings.map((finding) => tracedFinding(finding, secrets)) : undefined,
  };
}

function summaryOf(reply: JsonObject, { bytes = 0, isPartial }: TracedMessage, secrets: TracedSecrets): ResultSummary {
  const text = valueAt(reply, ['error', 'message']) ?? valueAt(reply, ['result', 'content', 0, 'text']);
  return {
    isError: Boolean(reply.error ?? valueAt(reply, ['result', 'isError'])),
    bytes,
    text: typeof text === 'string' ? traceableText(text, LONGEST.summary, secrets) : '',
    partial: isPartial || undefined,
  };
}

function tracedFinding(finding: Finding, secrets: TracedSecrets): TracedFinding {
  const { rule, severity, message } = finding;
  const { match, decoded } = evidenceOf(finding);
  const path = finding.path.slice(0, LONGEST.path).map((step) => traceableName(step, secrets.known ?? []) ?? step);
  return {
    rule,
    severity,
    message,
    path,
    evidence: rule === 'secret-egress' ? match : traceableText(decoded ?? match, LONGEST.evidence, secrets),
  };
}

/** Addresses stay in a definition, as in the pins, since they are the evidence of an attack. */
export function describeDefinition(
  item: Item,
  decision: Decision,
  rules: readonly string[],
  known: readonly string[],
): Details {
  const { name, definition } = redactedItem(item, known);
  const fits = JSON.stringify(definition).length <= LONGEST.definition;
  return {
    direction: 'to-client',
    method: LISTS.find(({ kind }) => kind === item.kind)?.method,
    definitionHash: fingerprintOf(item),
    item: {
      kind: item.kind as ListedKind,
      name: name.slice(0, 8 * LONGEST.name),
      definition: fits ? definition : undefined,
    },
    decision,
    rules,
  };
}
