import { plainText } from '../../core/encode/plain';
import type { Json, JsonObject } from '../../core/json';
import { LISTS, type ListedKind } from '../../core/listing/item';
import { redact } from '../../core/redact/redact';
import { SessionLostError } from '../../host/wire/channel';
import { lineOf } from '../../host/wire/frame';
import { HttpError } from '../../host/wire/http-error';
import { errorReply, INTERNAL_ERROR, type RequestId } from '../../host/wire/rpc';
import { servedTeller } from '../hook/served';
import { LiveConfig } from '../live-config';
import type { GuardOptions } from '../options';
import { Gate } from '../screen/gate';
import { eraOf, isGreeting, screenReply, wholeList } from '../screen/reply';
import { Sessions } from '../screen/sessions';
import { Journal } from '../trace/journal';
import { writtenAnew } from '../unambiguous';
import { Announcer } from './announcer';
import type { Output, RelayContext } from './context';
import { FromClient } from './from-client';
import { FromServer } from './from-server';
import { Lister } from './lister';
import { OpenRequests, type OpenRequest } from './open-requests';
import { OwnRequests } from './own-requests';
import { Questions } from './questions';
import { SessionRenewer } from './renewer';
import { Roots } from './roots';

/** The guard, apart from its streams: lines go in at `fromClient` and `fromServer`, and come out at `ends`. */
export class Relay implements RelayContext {
  readonly config: LiveConfig;
  readonly gate: Gate;
  readonly own: OwnRequests;
  readonly sessions: Sessions;
  readonly questions: Questions;
  readonly roots: Roots;
  readonly session: SessionRenewer;
  readonly lister: Lister;
  readonly journal: Journal;
  readonly open = new OpenRequests();
  readonly announcer = new Announcer();
  readonly fromClient = new FromClient(this);
  readonly fromServer = new FromServer(this);

  constructor(
    readonly options: GuardOptions,
    readonly output: Output,
  ) {
    this.config = new LiveConfig(options, output);
    this.journal = new Journal(options, output);
    this.sessions = new Sessions(options.identity.folder, (text) => output.warn(text));
    this.questions = new Questions(this, (line) => output.toClient(line, true));
    this.roots = new Roots(options.workplace, (line) => output.toClient(line, true));
    const tellEditor = options.observe ? undefined : servedTeller(options.server.address.key);
    this.gate = new Gate(options, this.config, (kind, decided, isAll) => {
      this.journal.noteDefinitions(kind, decided, isAll);
      if (kind === 'tool') tellEditor?.(this.gate.offered(kind).filter((tool) => !this.gate.obstacleTo(tool)));
    });
    const isBusy = (): boolean => this.open.awaited.some(({ method }) => method === 'tools/call');
    const own = (this.own = new OwnRequests((request) => output.toServer(lineOf(request)), isBusy));
    this.session = new SessionRenewer({
      own,
      notify: (method) => output.toServer(lineOf({ jsonrpc: '2.0', method })),
      renewed: (initialize, result) => this.checkAgain(initialize, result),
    });
    this.lister = new Lister({
      own,
      session: this.session,
      isBusy,
      isOpen: ({ id }) => this.open.has(id),
      listed: ({ kind }, items, request) => {
        this.reconsider();
        if (this.gate.see(kind, items, wholeList(eraOf(request))) && !options.observe) this.announce(kind);
      },
    });
  }

  /** Whether the guard may yet have to write to the server for something that the client has asked. */
  get needsServer(): boolean {
    return (
      this.fromClient.isHolding ||
      this.fromServer.isHolding ||
      this.open.awaited.some(({ method }) => method === 'tools/list')
    );
  }

  reconsider(): boolean {
    const { denials } = this.config;
    if (!this.config.reload()) return false;
    for (const kind of this.gate.decideAgain()) if (!this.options.observe) this.announce(kind);
    if (this.gate.offered('tool').some(({ name }) => !denials.ofTool(name) !== !this.config.denials.ofTool(name)))
      this.announce('tool');
    return true;
  }

  verdicts(): Promise<void> {
    return this.journal.verdicts();
  }

  /** The transport could not deliver this request, or lost its reply. The error's cause is the transport's own. */
  unanswered(id: RequestId, error: Error): void {
    if (!(error.cause instanceof SessionLostError)) return this.fromServer.fail([id], error);
    if (!error.cause.isRenewed) {
      this.session.markLost();
      this.lister.markChanged();
    }
    const entry = this.own.take(id, error) || !this.open.has(id) ? undefined : this.open.take(id);
    if (entry?.isRetry) this.fail(entry, error);
    else if (entry) this.fromClient.retry(entry);
  }

  fail({ request, original, received }: OpenRequest, { message, cause }: Error): void {
    // The message may quote the server, and a model reads the errors of all but the greeting.
    const summary =
      cause instanceof HttpError ? redact(cause.summary, { known: this.options.secrets }).text : undefined;
    const reason = isGreeting(request) ? plainText(message) : (summary ?? "The reason is in the server's log.");
    const reply = errorReply(
      request.id as RequestId,
      INTERNAL_ERROR,
      `Toolvet got no reply that it could check. ${reason}`,
    );
    this.output.toClient(writtenAnew(received, [[reply, original]]), true);
    this.journal.note({ direction: 'to-client', message: reply, request, decision: 'withheld', rules: ['unchecked'] });
  }

  /** A new session may be with a new release. The client hears of each list that now looks different. */
  private checkAgain(initialize: JsonObject, result: Json): void {
    this.output.warn('The server had ended the session. A new one is set up.');
    this.reconsider();
    screenReply(this.gate, initialize, { result });
    for (const list of LISTS) if (this.announcer.hasListed(list.kind)) void this.lister.refresh(list, initialize);
  }

  private announce(kind: ListedKind): void {
    for (const notification of this.announcer.notificationsOf(kind, this.open.all))
      this.output.toClient(lineOf(notification));
  }

  /** Settles once all that the guard has to write down is on disk. */
  async finish(): Promise<void> {
    await this.journal.finish();
    await this.config.finish();
  }
}
