import { messageOf } from '../../core/errors';
import { valueAt, type Json, type JsonObject } from '../../core/json';
import type { OwnRequests } from './own-requests';

interface Host {
  readonly own: OwnRequests;
  notify(method: string): void;
  /** The server has greeted anew, and nothing that it listed before can be relied on. */
  renewed(initialize: JsonObject, result: Json): void;
}

/** Sets up a new session, as the client set up the first, when a remote server has forgotten it. */
export class SessionRenewer {
  private initialize: JsonObject | undefined;
  /** The requests whose effect lasts for a session, by what they set. */
  private readonly settings = new Map<string, { readonly method: string; readonly params: Json }>();
  private isLost = false;
  private running: Promise<Error | undefined> | undefined;

  constructor(private readonly host: Host) {}

  /** Whether requests must wait for `ready`. */
  get isNeeded(): boolean {
    return this.isLost;
  }

  /** Takes each request of the client's that goes to the server. */
  note(request: JsonObject): void {
    const { method, params = {} } = request;
    const resource = (): string => JSON.stringify(valueAt(params, ['uri']));
    if (method === 'logging/setLevel') this.settings.set(method, { method, params });
    else if (method === 'resources/subscribe') this.settings.set(resource(), { method, params });
    else if (method === 'resources/unsubscribe') this.settings.delete(resource());
    else if (method === 'initialize') {
      this.initialize = request;
      this.isLost = false;
      this.settings.clear();
    }
  }

  markLost(): void {
    this.isLost = true;
  }

  /** Resolves to what went wrong, if anything did. The next request then tries again. */
  async ready(): Promise<Error | undefined> {
    if (!this.isLost || !this.initialize) return undefined;
    return (this.running ??= this.renew(this.initialize).finally(() => (this.running = undefined)));
  }

  private async renew(initialize: JsonObject): Promise<Error | undefined> {
    const { own } = this.host;
    try {
      const { result } = await own.ask('initialize', initialize.params ?? {});
      this.host.notify('notifications/initialized');
      await Promise.allSettled([...this.settings.values()].map(({ method, params }) => own.ask(method, params)));
      this.isLost = false;
      this.host.renewed(initialize, result);
      return undefined;
    } catch (error) {
      const cause = error instanceof Error ? error.cause : undefined;
      return new Error(`The server has ended the session, and a new one failed. ${messageOf(error)}`, { cause });
    }
  }
}
