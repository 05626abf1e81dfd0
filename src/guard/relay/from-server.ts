import { lessonOfCall } from '../../core/calls/session/lessons';
import { SessionMemory } from '../../core/calls/session/memory';
import { isJsonArray, isJsonObject, valueAt, type Json, type JsonObject } from '../../core/json';
import { OVER_LIMIT } from '../../core/limits';
import { itemOf } from '../../core/listing/item';
import { lineOf } from '../../host/wire/frame';
import { Outline } from '../../host/wire/outline';
import { changedListOf, errorReply, INTERNAL_ERROR, isRequestId } from '../../host/wire/rpc';
import { decisionAgainst } from '../screen/context';
import { findingsAgainst, proseOf, withSecretsMasked } from '../screen/prose';
import { HOW_TO_REVIEW } from '../screen/refusal';
import { isFirstPage, isGreeting, isLastPage, listAskedBy, screenReply } from '../screen/reply';
import { surroundingsOf } from '../screen/request';
import type { Session } from '../screen/sessions';
import { asMessage, lineFor, receive, type Derived, type Received } from '../unambiguous';
import type { RelayContext } from './context';
import type { OpenRequest } from './open-requests';
import { asHttpClientTakes } from './remote-duties';

/** A message that the client is owed, with the request that it answers. */
interface Owed extends Partial<Pick<OpenRequest, 'request' | 'attempt' | 'call'>> {
  readonly message: JsonObject;
  /** As it came. */
  readonly value: Json;
}

/** Carries the server's messages to the client, less what is withheld and what nobody asked for. */
export class FromServer {
  private holding = 0;

  constructor(private readonly relay: RelayContext) {}

  get isHolding(): boolean {
    return this.holding > 0;
  }

  line(line: Buffer): void {
    const received = receive(line);
    // A client that reads JSON across lines could make an unchecked message of these.
    if (received === 'not-json') return this.relay.output.log(line);
    if (typeof received === 'string')
      return this.fail(new Outline().add(line).ids, new Error(`The server sent a message ${OVER_LIMIT[received]}.`));
    const owed = received.messages.flatMap((value) => this.sort(value, line.length) ?? []);
    const paged = owed.find(opensPagedTools)?.request;
    if (paged) void this.passAfterListing(received, owed, paged);
    else this.pass(received, owed);
  }

  oversize(): void {
    this.fail(undefined, new Error(`The server sent a message ${OVER_LIMIT.guardedMessageBytes}.`));
  }

  /** Answers requests whose replies will not come. Where nobody knows which those are, it answers all. */
  fail(ids: readonly Json[] | undefined, error: Error): void {
    const { output, own, open } = this.relay;
    output.warn(error.message);
    if (!ids) own.failAll(error);
    for (const id of ids ?? open.awaited.map((request) => request.id)) {
      const entry = own.take(id, error) ? undefined : open.take(id);
      if (entry) this.relay.fail(entry, error);
    }
  }

  private sort(value: Json, bytes: number): Owed | undefined {
    const { lister, own, open, journal } = this.relay;
    const message = asMessage(value);
    if (typeof message?.method === 'string') {
      const changed = changedListOf(message.method);
      if (changed) lister.markChanged(changed);
      if (isRequestId(message.id)) open.addAsked(message.id, message.method);
      return { message, value };
    }
    if (message && own.take(message.id, message, bytes)) return undefined;
    const answered = message && open.take(message.id);
    if (answered) return { message, value, request: answered.request, attempt: answered.attempt, call: answered.call };
    // An error with no id is how a server says that it could not read a request.
    if (message && (message.id ?? null) === null && message.result === undefined) return { message, value };
    journal.note({ direction: 'to-client', message: value, bytes, decision: 'dropped' });
    return undefined;
  }

  /** Tools are judged against each other, so the first page waits until the guard has read them all. */
  private async passAfterListing(received: Received, owed: readonly Owed[], request: JsonObject): Promise<void> {
    const list = listAskedBy(request);
    this.holding++;
    if (list) await this.relay.lister.refresh(list, request);
    this.holding--;
    this.pass(received, owed);
  }

  private pass(received: Received, owed: readonly Owed[]): void {
    const passed: Derived[] = [];
    for (const each of owed) {
      const message = this.screen(each, received.line.length);
      if (message) passed.push([message, each.value]);
    }
    const line = lineFor(received, passed);
    if (line) this.relay.output.toClient(line);
    this.relay.lister.catchUp();
  }

  private screen(owed: Owed, bytes: number): JsonObject | undefined {
    const { options, journal } = this.relay;
    const { message, request } = owed;
    const findings = findingsAgainst(this.relay, message, request);
    const allowed = findings.length > 0 ? this.withheld(message) : this.withoutWithheldDefinitions(owed);
    const screened = allowed === message ? withSecretsMasked(this.relay, message, request) : allowed;
    journal.note({
      direction: 'to-client',
      message,
      request,
      bytes,
      findings,
      rules: allowed === screened ? [] : ['secret-in-result'],
      decision: allowed === message ? 'passed' : decisionAgainst(options, 'withheld'),
      session: allowed === message ? this.learnFrom(owed) : undefined,
    });
    const shown = options.observe ? message : screened;
    const passed = shown && request?.method === 'tools/list' ? this.withoutDeniedTools(shown) : shown;
    return passed && request && options.isRemote ? asHttpClientTakes(request, passed) : passed;
  }

  /** Before the result goes on, since the next call may go through another guard. Gives the session that awaits its verdict. */
  private learnFrom({ message, request, call }: Owed): Session | undefined {
    if (!request || !proseOf(message, request)) return undefined;
    const session = this.relay.sessions.of(request);
    const { result = null } = message;
    if (call) {
      const { tool, input, spent } = call;
      if (valueAt(result, ['resultType']) === 'input_required') this.relay.questions.noteUnfinished(request, spent);
      else
        session.learn(
          lessonOfCall({
            tool,
            input,
            result,
            get memory(): SessionMemory {
              return session.memory;
            },
            surroundings: surroundingsOf(this.relay),
          }),
        );
    }
    session.openVerdict();
    return session;
  }

  private withoutDeniedTools(reply: JsonObject): JsonObject {
    const { result } = reply;
    if (!isJsonObject(result) || !isJsonArray(result.tools)) return reply;
    const tools = result.tools.filter((tool) => !this.relay.config.denials.ofTool(itemOf('tool', tool).name));
    return tools.length === result.tools.length ? reply : { ...reply, result: { ...result, tools } };
  }

  /** Whoever waits gets an error: the client for a reply, the server for a request of its own. */
  private withheld({ id, method }: JsonObject): JsonObject | undefined {
    const text = `Toolvet withheld a message of the server that gives the model orders [injected-result]. ${HOW_TO_REVIEW}`;
    const reply = errorReply(isRequestId(id) ? id : null, INTERNAL_ERROR, text);
    if (method === undefined) return reply;
    if (!this.relay.options.observe) this.relay.output.toServer(lineOf(reply), true);
    return undefined;
  }

  private withoutWithheldDefinitions({ message, request, attempt }: Owed): JsonObject {
    if (!request) return message;
    const { gate, lister, announcer } = this.relay;
    const list = listAskedBy(request);
    if (list ?? isGreeting(request)) this.relay.reconsider();
    const screened = screenReply(gate, request, message);
    if (list) {
      announcer.noteAnswered(request);
      const isWhole =
        valueAt(screened, ['result', list.key]) !== undefined && isFirstPage(request) && isLastPage(message);
      if (isWhole && attempt) lister.markListed(list, attempt);
    }
    return screened;
  }
}

function opensPagedTools({ request, message }: Owed): boolean {
  return request?.method === 'tools/list' && isFirstPage(request) && !isLastPage(message);
}
