import { isJsonObject, valueAt, type Json, type JsonObject } from '../../core/json';
import { OVER_LIMIT } from '../../core/limits';
import type { List } from '../../host/listing/pages';
import { lineOf, type Excess } from '../../host/wire/frame';
import { Outline } from '../../host/wire/outline';
import { errorReply, INVALID_REQUEST, isRequestId, PARSE_ERROR } from '../../host/wire/rpc';
import { rulesOf } from '../screen/reasons';
import { refusalOf } from '../screen/refusal';
import { listAskedBy } from '../screen/reply';
import {
  listBehind,
  screenClientReply,
  screenRequest,
  type Failures,
  type Progress,
  type Screening,
} from '../screen/request';
import {
  asMessage,
  lineFor,
  receive,
  withoutLookalikes,
  writtenAnew,
  type Derived,
  type Received,
} from '../unambiguous';
import type { RelayContext } from './context';
import type { OpenRequest } from './open-requests';

const NO_FAILURES: Failures = new Map();
const FIRST_TRY: Circumstances = { failures: NO_FAILURES, isRetry: false };

interface Circumstances extends Omit<Progress, 'canAsk'> {
  readonly isRetry: boolean;
}

/** What becomes of one message of the client's. */
interface Admission {
  readonly forServer?: JsonObject;
  readonly forClient?: JsonObject;
}

/** Carries the client's messages to the server, less the calls that are refused. */
export class FromClient {
  /** Requests that wait for a new session, a listing, a verdict or the user. A cancellation takes one out. */
  private readonly held = new Set<Json>();
  private oversized: Outline | undefined;

  constructor(private readonly relay: RelayContext) {}

  get isHolding(): boolean {
    return this.held.size > 0;
  }

  line(line: Buffer): void {
    const received = receive(line);
    if (typeof received === 'string') return this.unreadable(line, received);
    this.take(received, received.messages, FIRST_TRY);
  }

  /** For a request that the server never acted on. It is judged again, by what the server lists now. */
  retry({ received, original, call }: OpenRequest): void {
    this.take(received, [original], { ...FIRST_TRY, isRetry: true, granted: call?.spent });
  }

  oversize(): void {
    this.oversized = new Outline();
  }

  /** The SDKs write a request's id last, so its answer waits for the end of the line. */
  dropped(piece: Buffer, isLast: boolean): void {
    const outline = this.oversized?.add(piece);
    if (isLast) this.reject(outline?.ids ?? [null], INVALID_REQUEST, `a message is ${OVER_LIMIT.guardedMessageBytes}`);
  }

  private unreadable(line: Buffer, problem: 'not-json' | Excess): void {
    if (this.relay.options.observe && line.toString().trim()) this.relay.output.toServer(line);
    else if (problem !== 'not-json')
      this.reject(new Outline().add(line).ids ?? [null], INVALID_REQUEST, `a message is ${OVER_LIMIT[problem]}`);
    else if (line.toString().trim()) this.reject([null], PARSE_ERROR, 'a line is not a JSON-RPC message');
  }

  private reject(ids: readonly Json[], code: number, problem: string): void {
    this.relay.output.warn(`Not passed to the server: ${problem}.`);
    for (const id of ids)
      this.relay.output.toClient(
        lineOf(errorReply(isRequestId(id) ? id : null, code, `Toolvet could not check this: ${problem}.`)),
        true,
      );
  }

  /** Only this line waits. Replies must keep flowing, since the server may need one before it can list. */
  private take(received: Received, values: readonly Json[], circumstances: Circumstances): void {
    const { session, lister } = this.relay;
    if (session.isNeeded && values.some(needsSession))
      return void this.takeInNewSession(received, values, circumstances);
    const checks = new Map<List, Promise<Error | undefined>>();
    for (const value of values) {
      const message = asMessage(value);
      const list = message && listBehind(message);
      const check = list && lister.checkBefore(list, message);
      if (check) checks.set(list, check);
    }
    if (checks.size === 0) return this.pass(received, values, circumstances);
    const failures = Promise.all([...checks].map(async ([list, check]) => [list, await check] as const));
    void this.holding(values, failures).then(([kept, outcomes]) =>
      this.pass(received, kept, { ...circumstances, failures: new Map(outcomes) }),
    );
  }

  private async takeInNewSession(
    received: Received,
    values: readonly Json[],
    circumstances: Circumstances,
  ): Promise<void> {
    const [kept, failure] = await this.holding(values, this.relay.session.ready());
    if (!failure) return this.take(received, kept, circumstances);
    this.relay.output.warn(failure.message);
    for (const original of kept.filter(needsSession))
      this.relay.fail({ request: original, original, received, isRetry: circumstances.isRetry }, failure);
  }

  /** Resolves to the messages that were not cancelled meanwhile. */
  private async holding<Outcome>(values: readonly Json[], until: Promise<Outcome>): Promise<[Json[], Outcome]> {
    for (const value of values) this.held.add(value);
    const outcome = await until;
    return [values.filter((value) => this.held.delete(value)), outcome];
  }

  private pass(received: Received, values: readonly Json[], circumstances: Circumstances): void {
    const passed: Derived[] = [];
    const answers: Derived[] = [];
    for (const value of values) {
      const { forServer, forClient } = this.admit(received, value, circumstances);
      if (forServer) passed.push([forServer, value]);
      if (forClient) answers.push([forClient, value]);
    }
    const line = lineFor(received, passed);
    if (line) this.relay.output.toServer(line);
    if (answers.length > 0) this.relay.output.toClient(writtenAnew(received, answers), true);
  }

  private admit(received: Received, original: Json, circumstances: Circumstances): Admission {
    const { open, journal, questions, roots } = this.relay;
    const bytes = received.line.length;
    const message = asClientMessage(original);
    // Under one id, the reply to a request that is checked could pass as the reply to one that is not.
    const isRequest = message?.method !== undefined && isRequestId(message.id);
    if (!message || (isRequest && open.has(message.id))) {
      const id = valueAt(original, ['id']);
      const text = `Toolvet did not pass this on: ${message ? 'its id is in use' : 'it is no JSON-RPC message'}.`;
      journal.note({ direction: 'to-server', message: original, bytes, decision: 'dropped' });
      return { forClient: errorReply(isRequestId(id) ? id : null, INVALID_REQUEST, text) };
    }
    if (message.method !== undefined) return this.admitRequest(received, original, message, circumstances);
    if (questions.takeReply(message) || roots.takeReply(message)) return {};
    const verdict = screenClientReply(this.relay, message, open.takeAsked(message.id));
    journal.note({ direction: 'to-server', message, bytes, ...verdict });
    return { forServer: verdict.reply ?? message };
  }

  /** A notification is screened too, since a server might act on a call that has no id. */
  private admitRequest(received: Received, original: Json, sent: JsonObject, circumstances: Circumstances): Admission {
    const { open, lister, session, journal, questions } = this.relay;
    const { request: message, granted: resumed, refused } = questions.resume(sent);
    const granted = resumed?.length ? resumed : circumstances.granted;
    const isRequest = isRequestId(message.id);
    const canAsk = isRequest && questions.canAsk(message);
    const verdict: Screening = refused
      ? {
          decision: 'refused',
          rules: refused.reasons.flatMap(rulesOf),
          reply: refusalOf(message, 'tool', refused.tool, refused.reasons),
        }
      : screenRequest(this.relay, message, { ...circumstances, granted, canAsk });
    const note = (): void => journal.note({ direction: 'to-server', message, bytes: received.line.length, ...verdict });
    const refuse = (reply: JsonObject): Admission => {
      note();
      if (isRequest) journal.note({ direction: 'to-client', message: reply, request: message, decision: 'refused' });
      return isRequest ? { forClient: reply } : {};
    };
    const { wait, question, reply, call } = verdict;
    const again = (more: Partial<Circumstances>): void =>
      this.take(received, [message], { ...circumstances, granted, failures: NO_FAILURES, ...more });
    if (wait) {
      void this.holding([message], wait).then(([kept]) => kept.length > 0 && again({ hasWaited: true }));
      return {};
    }
    if (question && reply) {
      const asked = questions.ask(message, question);
      if (!(asked instanceof Promise)) return { forClient: asked };
      void this.holding([message], asked).then(([kept, allowed]) => {
        if (allowed && kept.length > 0) return again({ granted: [...(granted ?? []), ...allowed] });
        refuse(reply);
        if (kept.length > 0) this.relay.output.toClient(writtenAnew(received, [[reply, original]]), true);
      });
      return {};
    }
    if (reply) return refuse(reply);
    note();
    this.relay.roots.note(message);
    if (isRequest) {
      const list = listAskedBy(message);
      open.add({
        request: message,
        original,
        received,
        call,
        isRetry: circumstances.isRetry,
        attempt: list && lister.attempt(list),
      });
      session.note(message);
      if (message.method === 'initialize') questions.noteGreeting(message);
    } else if (message.method === 'notifications/cancelled') {
      this.cancel(valueAt(message, ['params', 'requestId']));
    }
    return { forServer: message };
  }

  private cancel(id: Json | undefined): void {
    this.relay.open.cancel(id);
    this.relay.questions.withdraw(id ?? null);
    for (const message of this.held) if (valueAt(message, ['id']) === id) this.held.delete(message);
  }
}

function needsSession(value: Json): value is JsonObject {
  return isJsonObject(value) && isRequestId(value.id) && value.method !== undefined && value.method !== 'initialize';
}

/** The server's parser must find the name and the arguments that were checked. */
function asClientMessage(value: Json): JsonObject | undefined {
  const message = asMessage(value);
  if (!message || !isJsonObject(message.params)) return message;
  const params = withoutLookalikes(message.params, ['name', 'arguments', 'uri', 'inputResponses']);
  return params === message.params ? message : { ...message, params };
}
