import * as vscode from 'vscode';
import type { Gap, ServerAudit, ServerState } from '../../core/audit/audit';
import type { ServerRecord } from '../../core/audit/record';
import { groupBy } from '../../core/collections';
import type { ServerEntry } from '../../core/config/entry';
import { launchItem } from '../../core/config/entry-item';
import { digestOf, type Digest } from '../../core/digest';
import { plainText } from '../../core/encode/plain';
import { messageOf } from '../../core/errors';
import type { ServerId } from '../../core/findings/finding';
import { fingerprintOf } from '../../core/listing/item';
import type { PendingChange } from '../../core/pins/change-finding';
import { NO_PINS, recordSeen, type ServerPins } from '../../core/pins/pins';
import { approveInGuard, seeded, seedGuard } from '../../guard/store/decisions';
import { withGuardNews, withWithheld, type Definitions } from '../../guard/store/mirror';
import type { GuardRecord } from '../../guard/store/record';
import { readRecord, recordFile, watchRecords } from '../../guard/store/store';
import { readStore } from '../../host/files';
import { Chore } from '../chore';
import { unsavedText } from '../model/configs';
import type { Toolvet } from '../toolvet';
import { identityOf } from './identity';

export type Guarded = ServerAudit & { readonly entry: ServerEntry };

function isGuarded(server: ServerAudit): server is Guarded {
  return server.entry?.guard?.genuine === true;
}

/** What was last read of one server's guard. */
interface Link {
  readonly text: string | undefined;
  readonly record: GuardRecord;
  /** The editor's own pins at that time. */
  readonly pins?: ServerPins;
  /** Kept so that an audit finds the same listing again, and need not judge it anew. */
  amended?: { readonly from: Definitions; readonly to: Definitions };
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
    if (!link?.record.withheld.length || !server.entry?.guard || server.entry.disabled) return server;
    const from = { items: server.listing?.items, pins: server.pins };
    if (!link.amended || link.amended.from.items !== from.items || link.amended.from.pins !== from.pins) {
      link.amended = { from, to: withWithheld(from, link.record) };
    }
    const { items = [], pins } = link.amended.to;
    return { ...server, pins, listing: { complete: [], gaps: [], ...server.listing, items } };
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
        failures.push({ kind: 'file', server: null, source: `Guard of ${server.name}`, reason: messageOf(error) });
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
    if (
      known &&
      known.text === text &&
      known.pins === pins &&
      recordFile(known.record.identity) === recordFile(identity)
    )
      return;

    const record = readRecord(identity);
    const seeds = this.trustedPins(pins ?? NO_PINS);
    if (seeded(record.pins, seeds) !== record.pins) await seedGuard(identity, seeds);
    await this.takeUp(server, record, known?.record.pins ?? record.pins);
    this.links.set(server.id, { text, record, pins: (await workspace.recordOf(server.id)).pins });
  }

  /** Each piece of news is taken up once, so that an old approval cannot undo a later one made here. */
  private async takeUp({ id, entry }: Guarded, { pins, withheld }: GuardRecord, earlier: ServerPins): Promise<void> {
    const { workspace, context } = this.toolvet;
    const key = `guard:${digestOf(id).slice(-16)}`;
    const taken = new Set(context.workspaceState.get<string[]>(key));
    const marks: string[] = [];
    const isNews = (as: string, digest: Digest): boolean => {
      marks.push(as + digest.slice(-16));
      return !taken.has(as + digest.slice(-16));
    };
    const news = {
      earlier,
      approved: pins.items.filter(({ approved, digest }) => approved && isNews('+', digest)),
      withheld: withheld.filter(({ item }) => isNews('-', item.digest)),
    };
    const stored = await workspace.recordOf(id);
    if (withGuardNews(stored, pins, news) !== stored) {
      await workspace.updateRecord(id, (record) => withLaunch(withGuardNews(record, pins, news), entry));
    }
    if (marks.join() !== [...taken].join()) await context.workspaceState.update(key, marks);
  }
}

/** A server that only its guard has listed is seen with this launch entry. */
function withLaunch(record: ServerRecord, entry: ServerEntry): ServerRecord {
  const launch = launchItem(entry);
  const pins = recordSeen(record.pins ?? NO_PINS, { items: [launch], complete: ['config'] });
  return { ...record, pins, launch: record.launch ?? fingerprintOf(launch) };
}
