import { judgeCall } from '../../core/calls/judge';
import type { Digest } from '../../core/digest';
import { messageOf } from '../../core/errors';
import type { Finding } from '../../core/findings/finding';
import { isJsonObject, type Json, type JsonObject } from '../../core/json';
import { fingerprintOf, LISTS, type ListedKind } from '../../core/listing/item';
import type { Decision } from '../../core/trace/record';
import type { List } from '../../host/listing/pages';
import { decisionAgainst, type ScreenContext } from './context';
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

export interface Screening {
  readonly decision: Decision;
  /** Of the definition that it uses. */
  readonly digest?: Digest;
  readonly rules?: readonly string[];
  readonly findings?: readonly Finding[];
  /** The guard's own answer, if it refuses. */
  readonly reply?: JsonObject;
}

const PASSED: Screening = { decision: 'passed' };

/** The list that must be fresh before `request` is judged. A resource may be read without being listed. */
export function listBehind({ method }: JsonObject): List | undefined {
  const kind = USES.get(method)?.kind;
  return kind === 'resource' ? undefined : LISTS.find((list) => list.kind === kind);
}

export function screenRequest(relay: ScreenContext, request: JsonObject, failures: Failures): Screening {
  const use = USES.get(request.method);
  if (!use) return PASSED;
  const params = isJsonObject(request.params) ? request.params : {};
  const named = params[use.key];
  const name = typeof named === 'string' ? named : '';
  const items = typeof named === 'string' ? relay.gate.named(use.kind, name) : [];
  const list = listBehind(request);

  const judge = (): { readonly findings: readonly Finding[]; readonly reasons: readonly RefusalReason[] } => {
    const config = relay.config.current;
    if (config instanceof Error) return { findings: [], reasons: [reasonOf(config)] };
    const input = use.kind === 'resource' ? { uri: named ?? null } : (params.arguments ?? null);
    const surroundings = { scope: config.policy.scope, lookUp: relay.options.lookUp };
    const findings = judgeCall(relay.options.server.id, name, input, surroundings);
    const obstacle = (list && failures.get(list)) ?? items.map((item) => relay.gate.obstacleTo(item)).find(Boolean);
    if (obstacle) return { findings, reasons: [reasonOf(obstacle)] };
    return { findings, reasons: list && items.length === 0 ? [NEVER_LISTED] : reasonsIn(findings, config) };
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
  const { findings, reasons } = first.reasons.length > 0 && relay.reconsider() ? judgeSafely() : first;
  const verdict = {
    digest: items[0] && fingerprintOf(items[0]),
    findings,
    rules: reasons.flatMap(({ rules }) => rules),
  };
  if (reasons.length === 0) return { ...verdict, decision: 'passed' };
  recordRefusal(relay, use.kind, name, reasons);
  return {
    ...verdict,
    decision: decisionAgainst(relay.options, 'refused'),
    reply: relay.options.observe ? undefined : refusalOf(request, use.kind, name, reasons),
  };
}
