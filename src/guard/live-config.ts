import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { contextOf, TeamView } from '../core/audit/audit';
import { messageOf } from '../core/errors';
import { Finding } from '../core/findings/finding';
import type { IgnoreTarget } from '../core/policy/ignore';
import type { Policy } from '../core/policy/policy';
import { isSeriousUnder } from '../core/policy/serious';
import type { Baseline, TrustContext } from '../core/trust/baseline';
import { LOCKFILE_NAME, withoutRefused } from '../core/trust/lockfile';
import { emptyRecord, type TrustRecord } from '../core/trust/record';
import { grantsFile } from '../host/consent';
import { stampOf } from '../host/files';
import { loadScope, organisationFiles } from '../host/policy-files';
import { loadTeam, POLICY_NAME, teamFolderOf, teamViewOf } from '../host/team';
import { today } from '../host/today';
import { logCurrent, changeRecordIn } from '../host/trust/actions';
import { lockOnlyView } from '../host/trust/servers';
import { readRecord, recordStamp } from '../host/trust/store';
import { twinBaseline } from '../host/trust/twins';
import { Denials, loadDenials } from './denials';
import type { GuardOptions } from './options';

/** What a guard judges by. */
export interface GuardConfig {
  readonly record: TrustRecord;
  /** The part of it that this user has accepted. */
  readonly policy: Policy;
  readonly context: TrustContext & IgnoreTarget;
  readonly team: TeamView;
  /** Whether a finding on a call stops it. */
  readonly isSerious: (finding: Finding) => boolean;
  /** With --lockfile, what takes the place of the record's baseline. */
  readonly lockedOnly?: Baseline;
}

type Update = (record: TrustRecord) => TrustRecord;

interface Reporter {
  warn(problem: string): void;
  /** What the client is told next must wait for this write, or a guard that is killed would forget it. */
  holdOutput(until: Promise<void>): void;
}

/** Keeps the config in step with the files behind it, which people and other guards change at any time. */
export class LiveConfig {
  /** An error while a file cannot be used. Nothing can be checked then. */
  current: GuardConfig | Error = new Error('Not loaded.');
  denials: Denials = { ofTool: () => undefined };
  /** Settles when all updates so far have been tried. */
  private written = Promise.resolve();
  private readonly teamFolder: string;
  private readonly unwritten: Update[] = [];
  private loaded: GuardConfig | undefined;
  private isWriting = false;
  /** Why a first sight could not be saved. The next start would bless any change, so nothing passes until it is. */
  private unsaved: Error | undefined;
  private movesPins = false;
  /** The server has listed something that the event log has not been told of. */
  private hasNews = false;
  private stamp = '';

  constructor(
    private readonly options: GuardOptions,
    private readonly reporter: Reporter,
  ) {
    const { entry } = options.server;
    this.teamFolder = teamFolderOf((entry?.file.level === 'project' && entry.file.folder) || options.identity.folder);
    this.reload();
  }

  /** Returns whether anything changed. */
  reload(): boolean {
    const { server, lockfile, scopeFile } = this.options;
    if (this.unsaved) this.save();
    const files = [
      grantsFile(),
      lockfile ?? path.join(this.teamFolder, LOCKFILE_NAME),
      path.join(this.teamFolder, POLICY_NAME),
      scopeFile ?? [],
      organisationFiles(),
    ].flat();
    const stamp = [today(), recordStamp(server.address), this.unsaved?.message, ...files.map(stampOf)].join();
    if (stamp === this.stamp) return false;
    this.stamp = stamp;
    this.denials = loadDenials(this.options, this.teamFolder);
    try {
      this.loaded = this.load();
      this.current = this.unsaved ?? this.loaded;
    } catch (error) {
      this.current = new Error(messageOf(error));
    }
    if (this.current instanceof Error) this.reporter.warn(`Nothing can be checked. ${this.current.message}`);
    return true;
  }

  /** Settles once all that can be written is. */
  async finish(): Promise<void> {
    if (!this.unsaved) await this.written;
    await this.logNews();
  }

  /** It judges the definitions once more, so it is for a moment when no call waits. */
  async logNews(): Promise<void> {
    if (!this.hasNews || this.isWriting || this.current instanceof Error) return;
    this.hasNews = false;
    await logCurrent({ ...this.options.server, team: this.current.team }).catch((error: unknown) =>
      this.reporter.warn(messageOf(error)),
    );
  }

  /** Takes effect here at once, and is applied again to the stored record under its lock. */
  update(change: Update, { mustBeSaved = false } = {}): void {
    if (this.current instanceof Error) return;
    const record = change(this.current.record);
    const movesPins = record.baseline !== this.current.record.baseline && !this.options.lockfile;
    this.current = { ...this.current, record };
    this.unwritten.push(change);
    this.movesPins ||= movesPins;
    this.save();
    if (movesPins || mustBeSaved) this.reporter.holdOutput(this.written);
  }

  /** Updates that come faster than the disk share one write. */
  private save(): void {
    if (this.isWriting) return;
    this.isWriting = true;
    this.written = this.write().finally(() => (this.isWriting = false));
  }

  private async write(): Promise<void> {
    const { server, observe, lockfile } = this.options;
    while (this.unwritten.length > 0 && this.loaded) {
      let count = this.unwritten.length;
      try {
        await changeRecordIn(this.loaded.context, { ...server, record: this.loaded.record }, (stored) => {
          count = this.unwritten.length;
          const record = applied(this.unwritten, stored);
          this.hasNews ||= record.listed !== stored.listed;
          return { ...record, guard: { observe, lockfile } };
        });
      } catch (error) {
        if (!this.unsaved) this.reporter.warn(messageOf(error));
        if (this.movesPins) return void (this.current = this.unsaved ??= new Error(messageOf(error)));
      }
      this.unwritten.splice(0, count);
    }
    [this.unsaved, this.movesPins, this.stamp] = [undefined, false, ''];
  }

  private load(): GuardConfig {
    const { server, lockfile, scopeFile } = this.options;
    const team = loadTeam(this.teamFolder, lockfile);
    const view = lockfile ? lockOnlyView(team, server, lockfile) : teamViewOf(team, server);
    // A guard that was started by hand runs a command of its own, whatever the entry says.
    const context = {
      ...contextOf({ ...server, team: view }),
      runs: this.options.release,
      ...(!server.entry?.guard && { launch: undefined }),
    };
    const stored = readRecord(server.address, context) ?? emptyRecord(randomUUID(), server.address.server);
    return {
      team: view,
      isSerious: isSeriousUnder(team.policy, context, today()),
      context: stored.baseline.seen.length > 0 ? context : { ...context, twin: twinBaseline(server.address) },
      record: applied(this.unwritten, stored),
      policy: scopeFile ? { ...team.policy, scope: loadScope(scopeFile) } : team.policy,
      lockedOnly: lockfile && context.locked ? withoutRefused(context.locked) : undefined,
    };
  }
}

function applied(changes: readonly Update[], record: TrustRecord): TrustRecord {
  return changes.reduce((result, change) => change(result), record);
}
