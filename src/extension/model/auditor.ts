import type * as vscode from 'vscode';
import type { Audit, Gap, ServerState } from '../../core/audit/audit';
import { auditServers, configGaps } from '../../core/audit/audit-servers';
import { recalled, withApproval, withListing } from '../../core/audit/record';
import { rememberingInspect } from '../../core/audit/remember';
import { groupBy } from '../../core/collections';
import type { ConfigFile } from '../../core/config/entry';
import { messageOf, UserError } from '../../core/errors';
import { failedListing, type Listing } from '../../core/listing/item';
import type { PendingChange } from '../../core/pins/change-finding';
import { today } from '../../host/today';
import { sourceOf } from './configs';
import { Records } from './records';

/** The part of the model that needs the rules. A workspace without MCP never loads it. */
export class Auditor {
  readonly records: Records;
  private readonly inspect = rememberingInspect();

  constructor(state: vscode.Memento) {
    this.records = new Records(state);
  }

  /** A server that brings its own listing, as a saved file does, has nothing to recall. */
  async recall(server: ServerState): Promise<ServerState> {
    if (server.listing || server.entry?.disabled) return server;
    try {
      return recalled(server, await this.records.get(server.id));
    } catch (error) {
      return {
        ...server,
        listing: failedListing({ kind: 'file', reason: `${messageOf(error)} ("Toolvet: Forget Server" deletes it.)` }),
      };
    }
  }

  audit(servers: readonly ServerState[], configs: readonly ConfigFile[], otherGaps: readonly Gap[]): Audit {
    const gaps = [...configs.flatMap((config) => configGaps(config, sourceOf(config.location.path))), ...otherGaps];
    return auditServers(servers, { today: today(), gaps, inspect: this.inspect });
  }

  record(server: ServerState, listing: Listing): Promise<void> {
    return this.records.update(server.id, (record) => withListing(record, server, listing));
  }

  async approve(changes: readonly PendingChange[]): Promise<void> {
    for (const [server, shown] of groupBy(changes, (change) => change.server)) {
      await this.records.update(server, (record) => {
        const approved = withApproval(record, shown);
        if (approved === 'stale')
          throw new UserError('This review is out of date. Run "Toolvet: Review Changes" again.');
        return approved;
      });
      await this.records.save();
    }
  }
}
