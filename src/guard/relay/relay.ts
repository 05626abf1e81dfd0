import type { ListedKind } from '../../core/listing/item';
import { lineOf } from '../../host/wire/frame';
import { LiveConfig } from '../live-config';
import type { GuardOptions } from '../options';
import { Gate } from '../screen/gate';
import { eraOf, wholeList } from '../screen/reply';
import { Journal } from '../trace/journal';
import { Announcer } from './announcer';
import type { Output, RelayContext } from './context';
import { FromClient } from './from-client';
import { FromServer } from './from-server';
import { Lister } from './lister';
import { OpenRequests } from './open-requests';

/** The guard, apart from its streams: lines go in at `fromClient` and `fromServer`, and come out at `ends`. */
export class Relay implements RelayContext {
  readonly config: LiveConfig;
  readonly gate: Gate;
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
    this.journal = new Journal(options, (text) => output.warn(text));
    this.gate = new Gate(options, this.config, (kind, decided, isAll) =>
      this.journal.noteDefinitions(kind, decided, isAll),
    );
    this.lister = new Lister({
      send: (request) => output.toServer(lineOf(request)),
      isBusy: () => this.open.awaited.some(({ method }) => method === 'tools/call'),
      listed: ({ kind }, items, request) => {
        this.reconsider();
        if (this.gate.see(kind, items, wholeList(eraOf(request)))) this.announce(kind);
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
    const isNew = this.config.reload();
    if (isNew) for (const kind of this.gate.decideAgain()) this.announce(kind);
    return isNew;
  }

  private announce(kind: ListedKind): void {
    if (this.options.observe) return;
    for (const notification of this.announcer.notificationsOf(kind, this.open.all))
      this.output.toClient(lineOf(notification));
  }

  /** Settles once all that the guard has to write down is on disk. */
  async finish(): Promise<void> {
    this.journal.flush();
    await this.config.written;
  }
}
