import { statSync } from 'node:fs';
import path from 'node:path';
import { messageOf, UserError } from '../core/errors';
import { lockedPins } from '../core/pins/lockfile';
import type { Mask } from '../core/pins/mask';
import type { ServerPins } from '../core/pins/pins';
import type { Policy } from '../core/policy/policy';
import { grantsFile } from '../host/consent';
import { loadAcceptedPolicy, loadLockfile, loadScope, LOCKFILE_NAME, maskFor, POLICY_NAME } from '../host/team';
import { today } from '../host/today';
import type { GuardOptions } from './options';
import { seeded } from './store/decisions';
import type { GuardRecord } from './store/record';
import { readRecord, recordFile, updateRecord } from './store/store';
import { lockedEntriesOf, teamFolderOf } from './team-files';

/** What a guard judges by. */
export interface Terms {
  readonly record: GuardRecord;
  readonly pins: ServerPins;
  /** The part of it that this user has accepted. */
  readonly policy: Policy;
  readonly mask: Mask;
}

type Update = (record: GuardRecord) => GuardRecord;

interface Surroundings {
  warn(problem: string): void;
  /** What the client is told next must wait for this write, or a guard that is killed would forget it. */
  holdOutput(until: Promise<void>): void;
}

/** Keeps the terms in step with the files behind them, which people and other guards change at any time. */
export class LiveTerms {
  /** An error while a file cannot be used. Nothing can be checked then. */
  current: Terms | Error = new Error('Not loaded.');
  /** Settles when all updates so far are written. */
  written = Promise.resolve();
  private readonly teamFolder: string;
  private readonly lockfilePath: string;
  private readonly unwritten: Update[] = [];
  private pinsLost: Error | undefined;
  private mustSave = false;
  private stamp = '';

  constructor(
    private readonly options: GuardOptions,
    private readonly surroundings: Surroundings,
  ) {
    this.teamFolder = teamFolderOf(options.identity.folder);
    this.lockfilePath = options.lockfile ?? path.join(this.teamFolder, LOCKFILE_NAME);
    this.reload();
  }

  /** Returns whether anything changed. */
  reload(): boolean {
    const { identity, scopeFile } = this.options;
    const files = [
      recordFile(identity),
      grantsFile(),
      this.lockfilePath,
      path.join(this.teamFolder, POLICY_NAME),
      scopeFile ?? [],
    ].flat();
    const stamp = [today(), ...files.map(stampOf)].join();
    if (stamp === this.stamp) return false;
    this.stamp = stamp;
    try {
      this.current = this.pinsLost ?? this.load();
      if (!(this.current instanceof Error)) this.startFromLockfile(this.current);
    } catch (error) {
      this.current = new Error(messageOf(error));
    }
    if (this.current instanceof Error) this.surroundings.warn(`Nothing can be checked. ${this.current.message}`);
    return true;
  }

  /** Takes effect here at once, and is applied again to the stored record under its lock. */
  update(change: Update): void {
    if (this.current instanceof Error) return;
    const record = change(this.current.record);
    const movesPins = record.pins !== this.current.record.pins;
    this.current = { ...this.current, record, pins: this.options.lockfile ? this.current.pins : record.pins };
    // Updates that come faster than the disk share one write.
    if (this.unwritten.push(change) === 1) this.written = this.written.then(() => this.write());
    this.mustSave ||= movesPins;
    this.surroundings.holdOutput(this.written);
  }

  private async write(): Promise<void> {
    const { identity, observe: observing, lockfile } = this.options;
    while (this.unwritten.length > 0) {
      const changes = [...this.unwritten];
      try {
        await updateRecord(identity, (stored) => ({ ...applied(changes, stored), observing, lockfile }));
      } catch (error) {
        this.surroundings.warn(messageOf(error));
        // Pins that are not saved would let the next start bless any change.
        if (this.mustSave) this.pinsLost = new Error(messageOf(error));
        this.stamp = '';
      }
      this.unwritten.splice(0, changes.length);
    }
    this.mustSave = false;
  }

  /** The pins of this server in the lockfile, if it is there. */
  private lockedPins(): ServerPins | undefined {
    const lockfile = loadLockfile(this.lockfilePath);
    if (!lockfile && this.options.lockfile) throw new UserError(`There is no lockfile at ${this.lockfilePath}.`);
    const entries = lockfile ? lockedEntriesOf(this.options.identity, lockfile, this.lockfilePath) : [];
    return entries.length > 0 ? lockedPins(entries.flatMap(({ pins }) => pins.items)) : undefined;
  }

  private load(): Terms {
    const { identity, lockfile, scopeFile } = this.options;
    const accepted = loadAcceptedPolicy(this.teamFolder).policy;
    const policy = scopeFile ? { ...accepted, scope: loadScope(scopeFile) } : accepted;
    const mask = maskFor({ policy, lockfilePath: this.lockfilePath }, identity.name);
    const record = applied(this.unwritten, readRecord(identity));
    return { record, policy, mask, pins: lockfile ? (this.lockedPins() ?? lockedPins([])) : record.pins };
  }

  /** Only starts: a pulled lockfile never moves pins that are held already. */
  private startFromLockfile({ pins }: Terms): void {
    const locked = pins.kinds.includes('tool') ? undefined : this.lockedPins();
    if (locked) this.update((record) => ({ ...record, pins: seeded(record.pins, locked) }));
  }
}

function applied(changes: readonly Update[], record: GuardRecord): GuardRecord {
  return changes.reduce((result, change) => change(result), record);
}

function stampOf(file: string): string {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : 'absent';
  } catch (error) {
    return messageOf(error);
  }
}
