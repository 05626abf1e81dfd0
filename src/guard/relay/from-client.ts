import { isJsonObject, valueAt, type Json, type JsonObject } from '../../core/json';
import { OVER_LIMIT } from '../../core/limits';
import type { List } from '../../host/listing/pages';
import { lineOf, type Excess } from '../../host/wire/frame';
import { errorReply, INVALID_REQUEST, isRequestId, PARSE_ERROR } from '../../host/wire/rpc';
import { listAskedBy } from '../screen/reply';
import { listBehind, screenClientReply, screenRequest, type Failures } from '../screen/request';
import {
  asMessage,
  idsIn,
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

interface Circumstances {
  readonly failures: Failures;
  readonly isRetry: boolean;
}

/** What becomes of one message of the client's. */
interface Admission {
  readonly forServer?: JsonObject;
  readonly forClient?: JsonObject;
}

/** Carries the client's messages to the server, less the calls that are refused. */
export class FromClient {
  /** Requests that wait for a new session or the guard's own listing. A cancellation takes one out. */
  private readonly held = new Set<Json>();

  constructor(private readonly relay: RelayContext) {}

  get isHolding(): boolean {
    return this.held.size > 0;
  }

  line(line: Buffer): void {
    const received = receive(line);
    if (typeof received === 'string') return this.unreadable(line, received);
    this.take(received, received.messages, false);
  }

  /** For a request that the server never acted on. It is judged again, by what the server lists now. */
  retry({ received, original }: OpenRequest): void {
    this.take(received, [original], true);
  }

  oversize(): void {
    this.reject([null], INVALID_REQUEST, `a message is ${OVER_LIMIT.guardedMessageBytes}`);
  }

  private unreadable(line: Buffer, problem: 'not-json' | Excess): void {
    if (this.relay.options.observe && line.toString().trim()) this.relay.output.toServer(line);
    else if (problem !== 'not-json')
      this.reject(idsIn(line) ?? [null], INVALID_REQUEST, `a message is ${OVER_LIMIT[problem]}`);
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
  private take(received: Received, values: readonly Json[], isRetry: boolean): void {
    const { session, lister } = this.relay;
    if (session.isNeeded && values.some(needsSession)) return void this.takeInNewSession(received, values, isRetry);
    const checks = new Map<List, Promise<Error | undefined>>();
    for (const value of values) {
      const message = asMessage(value);
      const list = message && listBehind(message);
      const check = list && lister.checkBefore(list, message);
      if (check) checks.set(list, check);
    }
    if (checks.size === 0) return this.pass(received, values, { failures: NO_FAILURES, isRetry });
    const failures = Promise.all([...checks].map(async ([list, check]) => [list, await check] as const));
    void this.holding(values, failures).then(([kept, outcomes]) =>
      this.pass(received, kept, { failures: new Map(outcomes), isRetry }),
    );
  }

  private async takeInNewSession(received: Received, values: readonly Json[], isRetry: boolean): Promise<void> {
    const [kept, failure] = await this.holding(values, this.relay.session.ready());
    if (!failure) return this.take(received, kept, isRetry);
    this.relay.output.warn(failure.message);
    for (const original of kept.filter(needsSession))
      this.relay.fail({ request: original, original, received, isRetry }, failure);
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

  private admit(received: Received, original: Json, { failures, isRetry }: Circumstances): Admission {
    const { open, lister, session, journal } = this.relay;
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
    const isReply = message.method === undefined;
    const verdict = isReply
      ? screenClientReply(this.relay, message, open.takeAsked(message.id))
      : screenRequest(this.relay, message, failures);
    journal.note({ direction: 'to-server', message, bytes, ...verdict });
    if (verdict.reply) {
      if (isReply) return { forServer: verdict.reply };
      if (!isRequest) return {};
      journal.note({ direction: 'to-client', message: verdict.reply, request: message, decision: 'refused' });
      return { forClient: verdict.reply };
    }
    if (isRequest) {
      const list = listAskedBy(message);
      open.add({ request: message, original, received, isRetry, attempt: list && lister.attempt(list) });
      session.note(message);
    } else if (message.method === 'notifications/cancelled') {
      this.cancel(valueAt(message, ['params', 'requestId']));
    }
    return { forServer: message };
  }

  private cancel(id: Json | undefined): void {
    this.relay.open.cancel(id);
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
