import type { Digest } from '../core/digest';
import { modelName } from '../core/encode/model';
import { isJsonObject, type Json, type JsonObject } from '../core/json';
import { fingerprintOf, LISTS, type ListedKind } from '../core/listing/item';
import { clip } from '../core/phrases';
import { redactSecrets } from '../core/redact/redact';
import type { List } from '../host/listing/pages';
import { errorReply, INVALID_PARAMS, statelessRevisionOf, type RequestId } from '../host/wire/rpc';
import { groundsOf, NEVER_LISTED, type Grounds } from './grounds';
import type { Parts } from './parts';

const KEPT_REFUSALS = 50;
const LONGEST_NAME = 1000;

/** The requests that use a definition, and the parameter that names it. */
const USES = new Map<Json | undefined, { readonly kind: ListedKind; readonly key: string }>([
  ['tools/call', { kind: 'tool', key: 'name' }],
  ['prompts/get', { kind: 'prompt', key: 'name' }],
  ['resources/read', { kind: 'resource', key: 'uri' }],
]);

export type Failures = ReadonlyMap<List, Error | undefined>;

export interface Verdict {
  /** Of the definition that the request uses. */
  readonly digest?: Digest;
  readonly rules: readonly string[];
  /** The guard's own answer, if it refuses. */
  readonly reply?: JsonObject;
}

/** The list that must be fresh before `request` is judged. A resource may be read without being listed. */
export function listBehind({ method }: JsonObject): List | undefined {
  const kind = USES.get(method)?.kind;
  return kind === 'resource' ? undefined : LISTS.find((list) => list.kind === kind);
}

/** Undefined for a message that uses no definition. */
export function screenRequest(parts: Parts, request: JsonObject, failures: Failures): Verdict | undefined {
  const use = USES.get(request.method);
  if (!use) return undefined;
  const params = isJsonObject(request.params) ? request.params : {};
  const named = params[use.key];
  const name = typeof named === 'string' ? named : '';
  const items = typeof named === 'string' ? parts.gate.named(use.kind, name) : [];
  const list = listBehind(request);
  const judge = (): readonly Grounds[] => {
    const objection = (list && failures.get(list)) ?? items.map((item) => parts.gate.objectionTo(item)).find(Boolean);
    if (objection) return [groundsOf(objection)];
    if (list && items.length === 0) return [NEVER_LISTED];
    return [];
  };
  let grounds = judge();
  if (grounds.length > 0) {
    // An approval of a moment ago counts.
    parts.reconsider();
    grounds = judge();
  }
  const digest = items[0] && fingerprintOf(items[0]);
  const rules = grounds.flatMap((each) => each.rules);
  if (grounds.length === 0) return { digest, rules };
  remember(parts, use.kind, clip(redactSecrets(name), LONGEST_NAME), grounds);
  return { digest, rules, reply: parts.options.observe ? undefined : refusalOf(request, use.kind, name, grounds) };
}

function remember({ options, ends, terms }: Parts, kind: ListedKind, tool: string, grounds: readonly Grounds[]): void {
  const time = new Date().toISOString();
  const refusals = grounds.map(({ rules: [rule], text, detail, allowable }) => ({ time, rule, tool, message: detail ?? `${text}.`, allowable }));
  for (const { message, rule } of refusals) ends.warn(`${options.observe ? 'Would refuse' : 'Refused'} the ${kind} ${tool}. ${message} [${rule}]`);
  terms.update((record) => ({ ...record, refusals: [...record.refusals, ...refusals].slice(-KEPT_REFUSALS) }));
}

/** A model reads this, so it holds nothing that the server wrote. */
function refusalOf(request: JsonObject, kind: ListedKind, name: string, grounds: readonly Grounds[]): JsonObject {
  const id = request.id as RequestId;
  const why = grounds.map(({ text, rules }) => `${text} (${rules.join(', ')}).`).join(' ');
  const text =
    `Toolvet refused this use of the ${kind} "${modelName(name)}", and the server did not receive it. ${why} ` +
    'Only the user can review this: in the Toolvet view of VS Code, or with "toolvet review" in a terminal.';
  if (kind !== 'tool') return errorReply(id, INVALID_PARAMS, text);
  const result = { content: [{ type: 'text', text }], isError: true };
  return { jsonrpc: '2.0', id, result: statelessRevisionOf(request) ? { ...result, resultType: 'complete' } : result };
}
