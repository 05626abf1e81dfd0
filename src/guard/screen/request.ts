import { Allowance } from '../../core/calls/allowance';
import { CallReason, CallDecision, decideCall } from '../../core/calls/decide';
import { SessionMemory } from '../../core/calls/session/memory';
import { Surroundings } from '../../core/calls/surroundings';
import { toolNamed } from '../../core/calls/tool-use';
import type { Digest } from '../../core/digest';
import { messageOf } from '../../core/errors';
import type { Finding } from '../../core/findings/finding';
import { isJsonObject, type Json, type JsonObject } from '../../core/json';
import { fingerprintOf, Item, LISTS, type ListedKind } from '../../core/listing/item';
import type { Decision } from '../../core/trace/record';
import type { List } from '../../host/listing/pages';
import { type ScreenContext } from './context';
import { NEVER_LISTED, reasonOf, rulesOf } from './reasons';
import { recordRefusal, refusalOf, useUp, type Refused } from './refusal';
import type { Session } from './sessions';

/** The requests that use a definition, and the parameter that names it. */
const USES = new Map<Json | undefined, { readonly kind: ListedKind; readonly key: string }>([
  ['tools/call', { kind: 'tool', key: 'name' }],
  ['prompts/get', { kind: 'prompt', key: 'name' }],
  ['resources/read', { kind: 'resource', key: 'uri' }],
]);

/** What went wrong when the guard listed for this request. */
export type Failures = ReadonlyMap<List, Error | undefined>;

/** How far a request has come. It is judged anew after each wait. */
export interface Progress {
  readonly failures: Failures;
  readonly hasWaited?: boolean;
  /** Its client can put a question to the user. */
  readonly canAsk?: boolean;
  /** What the user has just allowed for this one call. */
  readonly granted?: readonly Allowance[];
}

/** A call that has gone to the server. */
export interface RunningCall {
  readonly tool: Item;
  readonly input: Json;
  /** The allowances for once that let it go. */
  readonly spent: readonly Allowance[];
}

export interface Screening {
  readonly decision: Decision;
  /** Of the definition that it uses. */
  readonly digest?: Digest;
  readonly rules?: readonly string[];
  readonly findings?: readonly Finding[];
  /** The guard's own answer, if it refuses. */
  readonly reply?: JsonObject;
  /** The user may lift that refusal by answering this. */
  readonly question?: { readonly tool: string; readonly reasons: readonly CallReason[] };
  /** Nothing is decided before this. */
  readonly wait?: Promise<unknown>;
  readonly call?: RunningCall;
}

const PASSED: Screening = { decision: 'passed' };
/** For the verdicts of other guards. */
const LONGEST_WAIT_SECONDS = 30;

/** The list that must be fresh before `request` is judged. A resource may be read without being listed. */
export function listBehind({ method }: JsonObject): List | undefined {
  const kind = USES.get(method)?.kind;
  return kind === 'resource' ? undefined : LISTS.find((list) => list.kind === kind);
}

export function screenRequest(relay: ScreenContext, request: JsonObject, progress: Progress): Screening {
  const use = USES.get(request.method);
  const params = isJsonObject(request.params) ? request.params : {};
  // From 2026-07-28 on, the answers to a server's questions come with a later request.
  const answered =
    params.inputResponses === undefined
      ? PASSED
      : screenAnswer(relay, request, request.method as string, params.inputResponses);
  if (!use || answered.reply) return answered;
  const named = params[use.key];
  const name = typeof named === 'string' ? named : '';
  const items = typeof named === 'string' ? relay.gate.named(use.kind, name) : [];
  const list = listBehind(request);
  const input = use.kind === 'resource' ? { uri: named ?? null } : (params.arguments ?? null);
  const objection = (): CallReason | undefined => {
    const obstacle =
      (list && progress.failures.get(list)) ?? items.map((item) => relay.gate.obstacleTo(item)).find(Boolean);
    return obstacle ? reasonOf(obstacle) : list && items.length === 0 ? NEVER_LISTED : undefined;
  };
  const tool = (use.kind === 'tool' ? items[0] : undefined) ?? toolNamed(name);
  const screening = screen(relay, { message: request, what: use.kind, tool, input, objection }, progress);
  return { ...screening, digest: items[0] && fingerprintOf(items[0]) };
}

/** `method` is what the server asked, such as a sampling or an elicitation. A refusal goes to the server instead. */
export function screenClientReply(relay: ScreenContext, reply: JsonObject, method = 'request'): Screening {
  const answers = [reply.result, reply.error].filter((answer) => answer !== undefined);
  // A ping is answered even while nothing can be checked.
  const isEmpty = answers.every((answer) => isJsonObject(answer) && Object.keys(answer).length === 0);
  return isEmpty ? PASSED : screenAnswer(relay, reply, method, answers);
}

function screenAnswer(relay: ScreenContext, message: JsonObject, method: string, input: Json): Screening {
  const { decision, rules, findings, reply } = screen(
    relay,
    { message, what: 'answer to', tool: toolNamed(method), input },
    { hasWaited: true },
  );
  return { decision, rules, findings, reply };
}

/** What a message would hand to the server. */
interface Handover {
  readonly message: JsonObject;
  readonly what: Refused;
  readonly tool: Item;
  readonly input: Json;
  /** What stands against it whatever its input is. */
  readonly objection?: () => CallReason | undefined;
}

function screen(
  relay: ScreenContext,
  handover: Handover,
  { hasWaited, canAsk, granted = [] }: Partial<Progress>,
): Screening {
  const { message, what, tool, input } = handover;
  const session = relay.sessions.of(message);
  const first = judge(relay, handover, session, granted);
  // An approval of a moment ago counts, and so does another guard's use of an allowance.
  const isInDoubt = first.answer !== 'pass' || first.spent.length > 0;
  const decision = isInDoubt && relay.reconsider() ? judge(relay, handover, session, granted) : first;
  const { answer, reasons, findings, spent, isRisky, lesson } = decision;
  const denial = what === 'tool' ? denialOf(relay, tool.name) : undefined;
  const isObserved = relay.options.observe && !denial;
  if (answer !== 'refuse' && isRisky && !hasWaited && !isObserved) {
    const wait = verdictsBefore(relay, session);
    if (wait) return { decision: 'passed', wait };
    // Another guard may have given its verdict while this call was judged.
    if (session.memory.readUntrusted) return screen(relay, handover, { hasWaited: true, canAsk, granted });
  }
  session.learn(lesson);
  const call = { tool, input, spent };
  if (answer === 'pass' && !denial) {
    useUp(
      relay,
      spent.filter((allowance) => !granted.includes(allowance)),
    );
    return { findings, call, decision: 'passed' };
  }
  const standing = denial ? [denial] : reasons;
  const verdict = { findings, rules: standing.flatMap(rulesOf) };
  const isAsked = answer === 'ask' && canAsk && !denial && !isObserved;
  if (!isAsked) recordRefusal(relay, what, tool.name, standing, isObserved);
  if (isObserved) return { ...verdict, call, decision: 'observed' };
  const reply = refusalOf(message, what, tool.name, standing);
  return { ...verdict, reply, decision: 'refused', question: isAsked ? { tool: tool.name, reasons } : undefined };
}

function verdictsBefore(relay: ScreenContext, session: Session): Promise<unknown> | undefined {
  const others = session.verdictsOfOthers(LONGEST_WAIT_SECONDS);
  return session.isJudging || others ? Promise.all([relay.verdicts(), others]) : undefined;
}

function denialOf({ config: { denials } }: ScreenContext, tool: string): CallReason | undefined {
  const message = denials.ofServer ?? denials.ofTool(tool);
  return message === undefined
    ? undefined
    : { rule: denials.ofServer ? 'disallowed-server' : 'disallowed-tool', answer: 'refuse', message };
}

export function surroundingsOf({ config: { current }, options, roots }: ScreenContext): Surroundings {
  return {
    scope: current instanceof Error ? undefined : current.policy.scope,
    lookUp: options.lookUp,
    workplace: roots.workplace,
  };
}

function judge(
  relay: ScreenContext,
  { tool, input, objection }: Handover,
  session: Session,
  granted: readonly Allowance[],
): CallDecision {
  const { current } = relay.config;
  const refused = (reason: CallReason, findings: readonly Finding[] = []): CallDecision => ({
    answer: 'refuse',
    reasons: [reason],
    findings,
    spent: [],
    isRisky: false,
  });
  if (current instanceof Error) return refused(reasonOf(current));
  try {
    const decision = decideCall({
      server: relay.options.server.id,
      tool,
      input,
      get memory(): SessionMemory {
        return session.memory;
      },
      allowances: granted.length > 0 ? [...granted, ...current.record.allowances] : current.record.allowances,
      surroundings: surroundingsOf(relay),
      isSerious: current.isSerious,
      get secrets(): readonly string[] {
        return relay.options.secrets;
      },
    });
    const reason = objection?.();
    return reason ? refused(reason, decision.findings) : decision;
  } catch (error) {
    return refused(reasonOf(new Error(messageOf(error))));
  }
}
