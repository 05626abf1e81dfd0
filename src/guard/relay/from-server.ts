import { plainText } from '../../core/encode/plain';
import { valueAt, type Json, type JsonObject } from '../../core/json';
import { OVER_LIMIT } from '../../core/limits';
import { lineOf } from '../../host/wire/frame';
import { changedListOf, errorReply, INTERNAL_ERROR, isRequestId } from '../../host/wire/rpc';
import { decisionAgainst } from '../screen/context';
import { findingsAgainst } from '../screen/prose';
import { HOW_TO_REVIEW } from '../screen/refusal';
import { isFirstPage, isGreeting, isLastPage, listAskedBy, screenReply } from '../screen/reply';
import { asMessage, idsIn, lineFor, receive, type Received } from '../unambiguous';
import type { RelayContext } from './context';
import type { OpenRequest } from './open-requests';

/** A message that the client is owed, with the request that it answers. */
interface Owed extends Partial<OpenRequest> {
  readonly message: JsonObject;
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
      return this.fail(idsIn(line), new Error(`The server sent a message ${OVER_LIMIT[received]}.`));
    const owed = received.messages.flatMap((value) => this.sort(value, line.length) ?? []);
    const paged = owed.find(opensPagedTools)?.request;
    if (paged) void this.passAfterListing(received, owed, paged);
    else this.pass(received, owed);
  }

  oversize(): void {
    this.fail(undefined, new Error(`The server sent a message ${OVER_LIMIT.guardedMessageBytes}.`));
  }

  /** Answers requests whose replies will not come. Where nobody knows which those are, it answers all. */
  fail(ids: readonly Json[] | undefined, error: Error, summary = "The reason is in the server's log."): void {
    const { output, lister, open, journal } = this.relay;
    output.warn(error.message);
    if (!ids) lister.failAll(error);
    for (const id of ids ?? open.awaited.map((request) => request.id)) {
      const request = lister.take(id, error) ? undefined : open.take(id)?.request;
      if (!request || !isRequestId(id)) continue;
      // The reason may quote the server, and a model reads the errors of all but the greeting.
      const reason = isGreeting(request) ? plainText(error.message) : summary;
      const reply = errorReply(id, INTERNAL_ERROR, `Toolvet got no reply that it could check. ${reason}`);
      output.toClient(lineOf(reply));
      journal.note({ direction: 'to-client', message: reply, request, decision: 'withheld', rules: ['unchecked'] });
    }
  }

  private sort(value: Json, bytes: number): Owed | undefined {
    const { lister, open, journal } = this.relay;
    const message = asMessage(value);
    if (typeof message?.method === 'string') {
      const changed = changedListOf(message.method);
      if (changed) lister.markChanged(changed);
      return { message };
    }
    if (message && lister.take(message.id, message, bytes)) return undefined;
    const answered = message && open.take(message.id);
    if (answered) return { message, ...answered };
    // An error with no id is how a server says that it could not read a request.
    if (message && (message.id ?? null) === null && message.result === undefined) return { message };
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
    const line = lineFor(
      received,
      owed.flatMap((each) => this.screen(each, received.line.length) ?? []),
    );
    if (line) this.relay.output.toClient(line);
  }

  private screen(owed: Owed, bytes: number): JsonObject | undefined {
    const { options, journal } = this.relay;
    const { message, request } = owed;
    const findings = findingsAgainst(this.relay, message, request);
    const screened = findings.length > 0 ? this.withheld(message) : this.withoutWithheldDefinitions(owed);
    journal.note({
      direction: 'to-client',
      message,
      request,
      bytes,
      findings,
      decision: screened === message ? 'passed' : decisionAgainst(options, 'withheld'),
    });
    return options.observe ? message : screened;
  }

  /** Whoever waits gets an error: the client for a reply, the server for a request of its own. */
  private withheld({ id, method }: JsonObject): JsonObject | undefined {
    const text = `Toolvet withheld a message of the server that gives the model orders [injected-result]. ${HOW_TO_REVIEW}`;
    const reply = errorReply(isRequestId(id) ? id : null, INTERNAL_ERROR, text);
    if (method === undefined) return reply;
    if (!this.relay.options.observe) this.relay.output.toServer(lineOf(reply));
    return undefined;
  }

  private withoutWithheldDefinitions({ message, request, edition }: Owed): JsonObject {
    if (!request) return message;
    const { gate, lister, announcer } = this.relay;
    const list = listAskedBy(request);
    if (list ?? isGreeting(request)) this.relay.reconsider();
    const screened = screenReply(gate, request, message);
    if (list) {
      announcer.noteAnswered(request);
      const isWhole =
        valueAt(screened, ['result', list.key]) !== undefined && isFirstPage(request) && isLastPage(message);
      if (isWhole && edition !== undefined) lister.markListed(list, edition);
    }
    return screened;
  }
}

function opensPagedTools({ request, message }: Owed): boolean {
  return request?.method === 'tools/list' && isFirstPage(request) && !isLastPage(message);
}
