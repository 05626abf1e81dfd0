import * as vscode from 'vscode';
import type { Gap, ServerAudit, ServerState } from '../../core/audit/audit';
import { groupBy } from '../../core/collections';
import { launchItem } from '../../core/config/entry-item';
import type { ServerEntry } from '../../core/config/entry';
import { digestOf } from '../../core/digest';
import { plainText } from '../../core/encode/plain';
import { messageOf } from '../../core/errors';
import type { ServerId } from '../../core/findings/finding';
import { fingerprintOf } from '../../core/listing/item';
import type { PendingChange } from '../../core/pins/change-finding';
import { NO_PINS, recordSeen, type ServerPins } from '../../core/pins/pins';
import { approveInGuard, seeded, seedGuard } from '../../guard/store/decisions';
import { withGuardPins, withWithheld } from '../../guard/store/mirror';
import type { GuardRecord } from '../../guard/store/record';
import { readRecord, recordFile, watchRecords } from '../../guard/store/store';
import { readStore } from '../../host/files';
import { Chore } from '../chore';
import { unsavedText } from '../model/configs';
import type { Toolvet } from '../toolvet';
import { identityOf } from './identity';

export type Guarded = ServerAudit & { readonly entry: ServerEntry };

export function isGuarded(server: ServerAudit): server is Guarded {
  return server.entry?.guard?.genuine === true;
}

/** What was last read of one server's guard. */
interface Link {
  readonly text: string | undefined;
  readonly record: GuardRecord;
  /** The editor's own pins at that time. */
  readonly pins?: ServerPins;
  /** Kept so that an audit finds the same listing again, and need not judge it anew. */
  amended?: { readonly from: ServerState; readonly to: Pick<ServerState, 'listing' | 'pins'> };
}

/** Keeps the editor and the guards of its servers in step: pins and approvals go both ways. */
export class Guards {
  private readonly changed = new vscode.EventEmitter<{ server: Guarded; record: GuardRecord }>();
  /** Fires for each record that was read anew. */
  readonly onDidRead = this.changed.event;
  records: ReadonlyMap<ServerId, GuardRecord> = new Map();
  private readonly links = new Map<ServerId, Link>();
  private failures: Gap[] = [];
  private watcher?: vscode.Disposable;
  private readonly chore: Chore;

  /** `trustedPins` gives the part of a server's pins that a guard may start from. */
  constructor(
    private readonly toolvet: Toolvet,
    private readonly trustedPins: (pins: ServerPins) => ServerPins,
  ) {
    const { workspace, context, log } = toolvet;
    this.chore = new Chore(log, () => this.readAll());
    workspace.contribute({ amend: (server) => this.amend(server), gaps: () => this.failures });
    context.subscriptions.push(
      this.changed,
      workspace.onDidAudit(() => this.chore.run()),
      workspace.onDidApprove((changes) => void this.forward(changes)),
      { dispose: () => void this.watcher?.dispose() },
    );
  }

  /** Resolves once the audit shows the records as they are now. */
  async reread(): Promise<void> {
    await this.chore.run();
    await this.toolvet.workspace.settled();
  }

  private amend(server: ServerState): ServerState {
    const link = this.links.get(server.id);
    if (!link || !server.entry?.guard || server.entry.disabled) return server;
    const { from } = link.amended ?? {};
    if (
      !link.amended ||
      from?.listing?.items !== server.listing?.items ||
      from?.pins !== server.pins ||
      from?.listing?.gaps !== server.listing?.gaps
    ) {
      link.amended = { from: server, to: withWithheld(server, link.record) };
    }
    return { ...server, ...link.amended.to };
  }

  private async forward(changes: readonly PendingChange[]): Promise<void> {
    for (const [id, approved] of groupBy(changes, ({ server }) => server)) {
      const record = this.records.get(id);
      if (!record) continue;
      await approveInGuard(record.identity, approved).catch((error: unknown) => {
        this.toolvet.log.error(plainText(messageOf(error)));
        void vscode.window.showErrorMessage('The approval did not reach the guard. "Toolvet: Show Log" says why.');
      });
    }
    await this.chore.run();
  }

  private async readAll(): Promise<void> {
    const { workspace } = this.toolvet;
    const servers = vscode.workspace.isTrusted ? workspace.audit.servers.filter(isGuarded) : [];
    const [before, failures] = [new Map(this.links), new Array<Gap>()];
    const ids = new Set(servers.map(({ id }) => id));
    for (const id of before.keys()) if (!ids.has(id)) this.links.delete(id);
    for (const server of servers) {
      try {
        this.watcher ??= watchRecords(() => void this.chore.run());
        await this.read(server);
      } catch (error) {
        this.links.delete(server.id);
        failures.push({ server: null, source: `Guard of ${server.name}`, reason: messageOf(error) });
      }
    }
    const isSame = before.size === this.links.size && [...this.links].every(([id, link]) => before.get(id) === link);
    if (isSame && JSON.stringify(failures) === JSON.stringify(this.failures)) return;
    this.failures = failures;
    this.records = new Map([...this.links].map(([id, { record }]) => [id, record]));
    await workspace.refresh();
    for (const server of servers) {
      const link = this.links.get(server.id);
      if (link && link !== before.get(server.id)) this.changed.fire({ server, record: link.record });
    }
  }

  private async read(server: Guarded): Promise<void> {
    const { workspace } = this.toolvet;
    const known = this.links.get(server.id);
    // While a name is being typed, each letter would otherwise get a record of its own.
    if (known && unsavedText(server.entry.file.path) !== undefined) return;
    const identity = await identityOf(server.entry);
    const { pins } = await workspace.recordOf(server.id);
    const text = readStore(recordFile(identity));
    if (known && known.text === text && known.pins === pins) return;

    const record = readRecord(identity);
    const seeds = this.trustedPins(pins ?? NO_PINS);
    if (seeded(record.pins, seeds) !== record.pins) await seedGuard(identity, seeds);
    await this.takeUp(server, record, known?.record.pins ?? record.pins);
    this.links.set(server.id, { text, record, pins: (await workspace.recordOf(server.id)).pins });
  }

  /** Each approval is taken up once, so that an old one cannot undo a later one made here. */
  private async takeUp({ id, entry }: Guarded, { pins }: GuardRecord, earlier: ServerPins): Promise<void> {
    const { workspace, context } = this.toolvet;
    const key = `guard-approvals:${digestOf(id).slice(-16)}`;
    const taken = new Set(context.workspaceState.get<string[]>(key));
    const approved = pins.items.filter((pin) => pin.approved);
    const news = { earlier, approvals: approved.filter(({ digest }) => !taken.has(digest.slice(-16))) };
    const stored = await workspace.recordOf(id);
    if (withGuardPins(stored, pins, news) === stored) return;

    const launch = launchItem(entry);
    await workspace.updateRecord(id, (record) => {
      const joined = withGuardPins(record, pins, news);
      const withLaunch = recordSeen(joined.pins ?? NO_PINS, { items: [launch], complete: ['config'] });
      return { ...joined, pins: withLaunch, launch: joined.launch ?? fingerprintOf(launch) };
    });
    await context.workspaceState.update(
      key,
      approved.map(({ digest }) => digest.slice(-16)),
    );
  }
}
