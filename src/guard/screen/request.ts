import { judgeCall } from '../../core/calls/judge';
import { messageOf } from '../../core/errors';
import type { Finding } from '../../core/findings/finding';
import { isJsonObject, type Json, type JsonObject } from '../../core/json';
import { fingerprintOf, LISTS, type ListedKind } from '../../core/listing/item';
import type { List } from '../../host/listing/pages';
import type { RelayContext } from '../relay/parts';
import type { TracedMessage } from '../trace/describe';
import { NEVER_LISTED, reasonOf, reasonsIn, type RefusalReason } from './reasons';
import { recordRefusal, refusalOf } from './refusal';

/** The requests that use a definition, and the parameter that names it. */
const USES = new Map<Json | undefined, { readonly kind: ListedKind; readonly key: string }>([
  ['tools/call', { kind: 'tool', key: 'name' }],
  ['prompts/get', { kind: 'prompt', key: 'name' }],
  ['resources/read', { kind: 'resource', key: 'uri' }],
]);

/** What went wrong when the guard listed for this request. */
export type Failures = ReadonlyMap<List, Error | undefined>;

export interface Screening extends Pick<TracedMessage, 'decision' | 'digest' | 'rules' | 'findings'> {
  /** The guard's own answer, if it refuses. */
  readonly reply?: JsonObject;
}

const PASSED: Screening = { decision: 'passed' };

/** The list that must be fresh before `request` is judged. A resource may be read without being listed. */
export function listBehind({ method }: JsonObject): List | undefined {
  const kind = USES.get(method)?.kind;
  return kind === 'resource' ? undefined : LISTS.find((list) => list.kind === kind);
}

export function screenRequest(parts: RelayContext, request: JsonObject, failures: Failures): Screening {
  const use = USES.get(request.method);
  if (!use) return PASSED;
  const params = isJsonObject(request.params) ? request.params : {};
  const named = params[use.key];
  const name = typeof named === 'string' ? named : '';
  const items = typeof named === 'string' ? parts.gate.named(use.kind, name) : [];
  const list = listBehind(request);

  const judge = (): { readonly findings: readonly Finding[]; readonly reasons: readonly RefusalReason[] } => {
    const terms = parts.terms.current;
    if (terms instanceof Error) return { findings: [], reasons: [reasonOf(terms)] };
    const input = use.kind === 'resource' ? { uri: named ?? null } : (params.arguments ?? null);
    const surroundings = { scope: terms.policy.scope, lookUp: parts.options.lookUp };
    const findings = judgeCall(terms.record.identity.name, name, input, surroundings);
    const objection = (list && failures.get(list)) ?? items.map((item) => parts.gate.objectionTo(item)).find(Boolean);
    if (objection) return { findings, reasons: [reasonOf(objection)] };
    return { findings, reasons: list && items.length === 0 ? [NEVER_LISTED] : reasonsIn(findings, terms) };
  };
  const judgeSafely = (): ReturnType<typeof judge> => {
    try {
      return judge();
    } catch (error) {
      return { findings: [], reasons: [reasonOf(new Error(messageOf(error)))] };
    }
  };

  const first = judgeSafely();
  // An approval of a moment ago counts.
  const { findings, reasons } = first.reasons.length > 0 && parts.reconsider() ? judgeSafely() : first;
  const verdict = {
    digest: items[0] && fingerprintOf(items[0]),
    findings,
    rules: reasons.flatMap(({ rules }) => rules),
  };
  if (reasons.length === 0) return { ...verdict, decision: 'passed' };
  recordRefusal(parts, use.kind, name, reasons);
  return {
    ...verdict,
    decision: parts.journal.against('refused'),
    reply: parts.options.observe ? undefined : refusalOf(request, use.kind, name, reasons),
  };
}
