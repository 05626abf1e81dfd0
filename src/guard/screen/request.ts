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
import { recordRefusal, refusalOf, type Refused } from './refusal';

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
  const params = isJsonObject(request.params) ? request.params : {};
  // From 2026-07-28 on, the answers to a server's questions come with a later request.
  const answers = params.inputResponses === undefined ? [] : [params.inputResponses];
  if (!use) return answers.length === 0 ? PASSED : screenAnswers(relay, request, request.method as string, answers);
  const named = params[use.key];
  const name = typeof named === 'string' ? named : '';
  const items = typeof named === 'string' ? relay.gate.named(use.kind, name) : [];
  const list = listBehind(request);
  const input = use.kind === 'resource' ? { uri: named ?? null } : (params.arguments ?? null);
  const objection = (): RefusalReason | undefined => {
    const obstacle = (list && failures.get(list)) ?? items.map((item) => relay.gate.obstacleTo(item)).find(Boolean);
    return obstacle ? reasonOf(obstacle) : list && items.length === 0 ? NEVER_LISTED : undefined;
  };
  const screening = screen(relay, { message: request, what: use.kind, name, inputs: [input, ...answers], objection });
  return { ...screening, digest: items[0] && fingerprintOf(items[0]) };
}

/** `method` is what the server asked, such as a sampling or an elicitation. A refusal goes to the server instead. */
export function screenClientReply(relay: ScreenContext, reply: JsonObject, method = 'request'): Screening {
  const answers = [reply.result, reply.error].filter((answer) => answer !== undefined);
  // A ping is answered even while nothing can be checked.
  const isEmpty = answers.every((answer) => isJsonObject(answer) && Object.keys(answer).length === 0);
  return isEmpty ? PASSED : screenAnswers(relay, reply, method, answers);
}

function screenAnswers(relay: ScreenContext, message: JsonObject, name: string, inputs: readonly Json[]): Screening {
  return screen(relay, { message, what: 'answer to', name, inputs });
}

/** What a message would hand to the server. */
interface Handover {
  readonly message: JsonObject;
  readonly what: Refused;
  readonly name: string;
  readonly inputs: readonly Json[];
  /** What stands against it whatever its inputs are. */
  readonly objection?: () => RefusalReason | undefined;
}

interface Judgement {
  readonly findings: readonly Finding[];
  readonly reasons: readonly RefusalReason[];
}

function screen(relay: ScreenContext, handover: Handover): Screening {
  const { message, what, name } = handover;
  const first = judge(relay, handover);
  // An approval of a moment ago counts.
  const { findings, reasons } = first.reasons.length > 0 && relay.reconsider() ? judge(relay, handover) : first;
  if (reasons.length === 0) return { findings, decision: 'passed' };
  recordRefusal(relay, what, name, reasons);
  return {
    findings,
    rules: reasons.flatMap(({ rules }) => rules),
    decision: decisionAgainst(relay.options, 'refused'),
    reply: relay.options.observe ? undefined : refusalOf(message, what, name, reasons),
  };
}

function judge({ config: { current }, options }: ScreenContext, { name, inputs, objection }: Handover): Judgement {
  if (current instanceof Error) return { findings: [], reasons: [reasonOf(current)] };
  try {
    const surroundings = { scope: current.policy.scope, lookUp: options.lookUp };
    const findings = inputs.flatMap((input) => judgeCall(options.server.id, name, input, surroundings));
    const reason = objection?.();
    return { findings, reasons: reason ? [reason] : reasonsIn(findings, current, options.secrets) };
  } catch (error) {
    return { findings: [], reasons: [reasonOf(new Error(messageOf(error)))] };
  }
}
