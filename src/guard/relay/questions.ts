import { randomUUID } from 'node:crypto';
import type { Allowance } from '../../core/calls/allowance';
import { questionOf } from '../../core/calls/decide';
import { digestOf, type Digest } from '../../core/digest';
import { isJsonObject, valueAt, type Json, type JsonObject } from '../../core/json';
import { modelName } from '../../core/report/for-model';
import { stoppedCalls, withAnswer } from '../../core/trust/call-decisions';
import { ANSWERS, type Answer } from '../../core/trust/record';
import { lineOf } from '../../host/wire/frame';
import { META, statelessRevisionOf } from '../../host/wire/rpc';
import type { ScreenContext } from '../screen/context';
import { recordStopped } from '../screen/refusal';
import type { Screening } from '../screen/request';

type Question = NonNullable<Screening['question']>;

const KEY = 'toolvet';
/** A client need never answer. */
const MOST_OPEN = 100;
const FORM = {
  type: 'object',
  properties: {
    answer: {
      type: 'string',
      title: 'Allow it?',
      enum: ANSWERS,
      enumNames: ['Refuse this call', 'Let this call run', 'Always, for this file, destination or command'],
      default: 'no',
    },
  },
  required: ['answer'],
};

function elicitationOf(server: string, { tool, reasons }: Question): JsonObject {
  const told = reasons.map((reason) => questionOf(reason, tool));
  const message = `Toolvet holds a call to "${modelName(tool)}" of "${modelName(server)}". ${told.join(' ')}`;
  return { method: 'elicitation/create', params: { message, requestedSchema: FORM } };
}

/** Undefined where the question was only closed, or accepted with no choice. */
function answerIn(result: Json | undefined): Answer | undefined {
  const action = valueAt(result ?? null, ['action']);
  if (action === 'decline') return 'no';
  return action === 'accept'
    ? ANSWERS.find((answer) => answer === valueAt(result ?? null, ['content', 'answer']))
    : undefined;
}

/** The same for each round of one call. */
function digestOfCall({ method = null, params = null }: JsonObject): Digest {
  return digestOf([method, ...['name', 'uri', 'arguments'].map((key) => valueAt(params, [key]) ?? null)]);
}

/** The parameters that belong to one round of a call, or all the others. */
function roundOf(params: Json | undefined, isOfRound: boolean): JsonObject {
  const members = isJsonObject(params) ? Object.entries(params) : [];
  return Object.fromEntries(members.filter(([key]) => ['requestState', 'inputResponses'].includes(key) === isOfRound));
}

function keep<Key, Value>(map: Map<Key, Value>, key: Key, value: Value): void {
  for (const oldest of map.keys()) if (map.size >= MOST_OPEN) map.delete(oldest);
  map.set(key, value);
}

/** Puts the guard's own questions to the user, by elicitation. The server sees neither them nor their answers. */
export class Questions {
  /** The server cannot guess it, and so cannot pose as the answer. */
  private readonly prefix = `toolvet-${randomUUID()}-`;
  private readonly waiters = new Map<string, { readonly call: Json | undefined; settle(result?: Json): void }>();
  /** From 2026-07-28 on, the client repeats its call with the answer. */
  private readonly deferred = new Map<string, { readonly request: JsonObject; readonly question: Question }>();
  private readonly unfinished = new Map<Digest, readonly Allowance[]>();
  private capabilities: Json | undefined;
  private lastId = 0;

  constructor(
    private readonly relay: ScreenContext,
    private readonly toClient: (line: string) => void,
  ) {}

  noteGreeting(initialize: JsonObject): void {
    this.capabilities = valueAt(initialize, ['params', 'capabilities']);
  }

  canAsk(request: JsonObject): boolean {
    const capabilities = valueAt(request, ['params', '_meta', META.clientCapabilities]) ?? this.capabilities ?? null;
    const modes = valueAt(capabilities, ['elicitation']);
    return (
      isJsonObject(modes) && (modes.form !== undefined || modes.url === undefined) && this.waiters.size < MOST_OPEN
    );
  }

  /** Either the reply that carries the question, or what the user allows once they have answered. */
  ask(request: JsonObject, question: Question): JsonObject | Promise<readonly Allowance[] | undefined> {
    const { options } = this.relay;
    const id = `${this.prefix}${++this.lastId}`;
    const elicitation = elicitationOf(options.server.name, question);
    recordStopped(
      this.relay,
      'Asking about',
      'tool',
      stoppedCalls(question.tool, question.reasons, 'asked', options.secrets),
    );
    if (statelessRevisionOf(request) !== undefined) {
      keep(this.deferred, id, { request, question });
      return {
        jsonrpc: '2.0',
        id: request.id ?? null,
        result: { resultType: 'input_required', inputRequests: { [KEY]: elicitation }, requestState: id },
      };
    }
    this.toClient(lineOf({ jsonrpc: '2.0', id, ...elicitation }));
    return new Promise((resolve) => {
      const settle = (result?: Json): void => {
        this.waiters.delete(id);
        resolve(this.grantedBy(question, result));
      };
      this.waiters.set(id, { call: request.id, settle });
    });
  }

  /** False if `reply` answers no question of the guard's. */
  takeReply({ id, result }: JsonObject): boolean {
    if (typeof id !== 'string' || !id.startsWith(this.prefix)) return false;
    this.waiters.get(id)?.settle(result);
    return true;
  }

  /** The client has cancelled this call, or with no id has gone. */
  withdraw(call?: Json): void {
    for (const [requestId, waiter] of this.waiters) {
      if (call !== undefined && waiter.call !== call) continue;
      this.toClient(lineOf({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId } }));
      waiter.settle();
    }
  }

  /** A repeated call as the server is to get it, and what was allowed for it. `refused` if the user said no. */
  resume(request: JsonObject): {
    readonly request: JsonObject;
    readonly granted?: readonly Allowance[];
    readonly refused?: Question;
  } {
    const { params } = request;
    if (!isJsonObject(params) || (params.requestState ?? params.inputResponses) === undefined) return { request };
    const state = typeof params.requestState === 'string' ? params.requestState : '';
    const digest = digestOfCall(request);
    const earlier = this.unfinished.get(digest) ?? [];
    this.unfinished.delete(digest);
    if (!state.startsWith(this.prefix)) return { request, granted: earlier };
    const asked = this.deferred.get(state);
    this.deferred.delete(state);
    const first = asked && digestOfCall(asked.request) === digest ? asked : undefined;
    // The server gets back what it had put in the call before the question, if anything.
    const restored = { ...request, params: { ...roundOf(params, false), ...roundOf(first?.request.params, true) } };
    const granted = first && this.grantedBy(first.question, valueAt(params, ['inputResponses', KEY]));
    return { request: restored, granted, refused: granted ? undefined : first?.question };
  }

  /** The server wants more input for this call, whose next round must not be asked about again. */
  noteUnfinished(request: JsonObject, spent: readonly Allowance[]): void {
    if (spent.length > 0) keep(this.unfinished, digestOfCall(request), spent);
  }

  private grantedBy({ tool, reasons }: Question, result: Json | undefined): Allowance[] | undefined {
    const answer = answerIn(result);
    const calls = stoppedCalls(tool, reasons, 'asked', this.relay.options.secrets);
    if (answer) this.relay.config.update((record) => withAnswer(record, calls, answer), { mustBeSaved: true });
    return answer && answer !== 'no'
      ? reasons.flatMap(({ allowance }) => (allowance ? { ...allowance, once: true } : []))
      : undefined;
  }
}
