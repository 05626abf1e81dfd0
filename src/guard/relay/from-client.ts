import { isJsonObject, valueAt, type Json, type JsonObject } from '../../core/json';
import { OVER_LIMIT } from '../../core/limits';
import type { List } from '../../host/listing/pages';
import { lineOf, type Excess } from '../../host/wire/frame';
import { errorReply, INVALID_REQUEST, isRequestId, PARSE_ERROR } from '../../host/wire/rpc';
import { listAskedBy } from '../screen/reply';
import { listBehind, screenRequest, type Failures } from '../screen/request';
import { asMessage, idsIn, lineFor, receive, withoutLookalikes, type Received } from '../unambiguous';
import type { RelayContext } from './context';

const NO_FAILURES: Failures = new Map();

/** Carries the client's messages to the server, less the calls that are refused. */
export class FromClient {
  /** Requests that wait for the guard's own listing. A cancellation takes one out. */
  private readonly held = new Set<Json>();

  constructor(private readonly relay: RelayContext) {}

  get isHolding(): boolean {
    return this.held.size > 0;
  }

  line(line: Buffer): void {
    const received = receive(line);
    if (typeof received === 'string') return this.unreadable(line, received);
    const stale = new Map<List, JsonObject>();
    for (const value of received.messages) {
      const message = asMessage(value);
      const list = message && listBehind(message);
      if (list && !this.relay.lister.isFresh(list)) stale.set(list, message);
    }
    if (stale.size === 0) this.pass(received, received.messages, NO_FAILURES);
    else void this.passAfterListing(received, stale);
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
      );
  }

  /** Only this line waits. Replies must keep flowing, since the server may need one before it can list. */
  private async passAfterListing(received: Received, stale: ReadonlyMap<List, JsonObject>): Promise<void> {
    for (const message of received.messages) this.held.add(message);
    const failures = new Map<List, Error | undefined>();
    for (const [list, request] of stale) failures.set(list, await this.relay.lister.refresh(list, request));
    this.pass(
      received,
      received.messages.filter((message) => this.held.delete(message)),
      failures,
    );
  }

  private pass(received: Received, values: readonly Json[], failures: Failures): void {
    const replies: JsonObject[] = [];
    const passed = values.flatMap((value) => this.admit(value, received.line.length, failures, replies) ?? []);
    const line = lineFor(received, passed);
    if (line) this.relay.output.toServer(line);
    if (replies[0]) this.relay.output.toClient(lineOf(received.isBatch ? replies : replies[0]));
  }

  /** Returns the message to pass on, if any. The guard's own answer goes into `replies`. */
  private admit(value: Json, bytes: number, failures: Failures, replies: JsonObject[]): JsonObject | undefined {
    const { open, lister, journal } = this.relay;
    const message = asClientMessage(value);
    // Under one id, the reply to a request that is checked could pass as the reply to one that is not.
    const isRequest = message?.method !== undefined && isRequestId(message.id);
    if (!message || (isRequest && open.has(message.id))) {
      const id = valueAt(value, ['id']);
      journal.note({ direction: 'to-server', message: value, bytes, decision: 'dropped' });
      replies.push(
        errorReply(
          isRequestId(id) ? id : null,
          INVALID_REQUEST,
          `Toolvet did not pass this on: ${message ? 'its id is in use' : 'it is no JSON-RPC message'}.`,
        ),
      );
      return undefined;
    }
    const verdict = screenRequest(this.relay, message, failures);
    journal.note({ direction: 'to-server', message, bytes, ...verdict });
    if (verdict.reply) {
      if (!isRequest) return undefined;
      replies.push(verdict.reply);
      journal.note({ direction: 'to-client', message: verdict.reply, request: message, decision: 'refused' });
      return undefined;
    }
    const list = listAskedBy(message);
    if (isRequest) open.add({ request: message, edition: list && lister.editionOf(list) });
    else if (message.method === 'notifications/cancelled') this.cancel(valueAt(message, ['params', 'requestId']));
    return message;
  }

  private cancel(id: Json | undefined): void {
    this.relay.open.cancel(id);
    for (const message of this.held) if (valueAt(message, ['id']) === id) this.held.delete(message);
  }
}

/** The server's parser must find the name and the arguments that were checked. */
function asClientMessage(value: Json): JsonObject | undefined {
  const message = asMessage(value);
  if (!message || !isJsonObject(message.params)) return message;
  const params = withoutLookalikes(message.params, ['name', 'arguments', 'uri']);
  return params === message.params ? message : { ...message, params };
}
