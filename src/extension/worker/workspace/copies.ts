import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { contextOf, type ServerState } from '../../../core/audit/audit';
import { digestOf } from '../../../core/digest';
import type { ServerId } from '../../../core/findings/finding';
import { isJsonArray, type Json } from '../../../core/json';
import { damaged } from '../../../core/stored';
import type { Baseline } from '../../../core/trust/baseline';
import { merge } from '../../../core/trust/merge';
import { emptyRecord, type TrustRecord } from '../../../core/trust/record';
import { readRecordText, recordText } from '../../../core/trust/record-text';
import { readEditorRecord, withoutUnapproved } from '../../../core/trust/version-1';
import { logEvents } from '../../../host/events';
import { changeRecord } from '../../../host/trust/actions';
import { forgetRecord } from '../../../host/trust/store';
import type { Editor } from '../../protocol';

const STORE = 'What this workspace remembers of the server';
const QUICKLY = { params: { [constants.BROTLI_PARAM_QUALITY]: 4 } };
/** Where the watch of 0.1.0 listed its groups of tools, as pairs of an id and a prefix. */
const VERSION_1_GROUPS = 'watch-groups';

function unpacked(packed: Json): string {
  try {
    return brotliDecompressSync(Buffer.from(typeof packed === 'string' ? packed : '', 'base64')).toString();
  } catch {
    throw damaged(STORE, 'it cannot be unpacked');
  }
}

function version1Key(id: ServerId): string {
  return `server:${digestOf(id)}`;
}

/** A copy of each server's baseline in workspace state, so that deleting a record forgives no change. */
export class Copies {
  /** By the record's key. Null where there is none. */
  private readonly known = new Map<string, Pick<TrustRecord, 'id' | 'baseline'> | null>();

  constructor(private readonly editor: Editor) {}

  /** Brings the copy into a record that is missing or was begun afresh. Returns whether it wrote. */
  async restore(server: ServerState): Promise<boolean> {
    const { address, record } = server;
    if (!address) return false;
    if (!this.known.has(address.key)) {
      if (await this.takeVersion1(server, server.id)) return true;
      const packed = await this.editor.state(`baseline:${address.key}`);
      const copy = packed === undefined ? null : readRecordText(unpacked(packed), STORE);
      this.known.set(address.key, copy && 'link' in copy ? null : copy);
    }
    const copy = this.known.get(address.key);
    if (!copy || copy.id === record?.id) return false;
    await changeRecord(server, (stored) => merge(stored, { baseline: copy.baseline }, contextOf(server)));
    this.known.set(address.key, null);
    return true;
  }

  /** It goes one way: from the record to the copy. */
  async keep({ address, record }: ServerState): Promise<void> {
    const copy = address && this.known.get(address.key);
    if (!address || !record || copy === undefined || (copy?.id === record.id && copy.baseline === record.baseline))
      return;
    const { id, server, baseline } = record;
    const textOf = (of: Baseline): string => recordText({ ...emptyRecord(id, server), baseline: of });
    const text = textOf(baseline);
    this.known.set(address.key, { id, baseline });
    if (copy?.id !== id || textOf(copy.baseline) !== text)
      await this.editor.changeState(`baseline:${address.key}`, brotliCompressSync(text, QUICKLY).toString('base64'));
  }

  async forget(server: ServerState): Promise<void> {
    const { id, address, record } = server;
    if (!address) return;
    await forgetRecord(address, record?.id ?? this.known.get(address.key)?.id);
    await logEvents([{ action: 'forgotten', server }]);
    this.known.set(address.key, null);
    for (const key of [`baseline:${address.key}`, version1Key(id)]) await this.editor.changeState(key, undefined);
  }

  /** Brings in what the watch of 0.1.0 pinned under `prefix`. */
  async takeVersion1Group(server: ServerState, prefix: string): Promise<void> {
    const groups = await this.editor.state(VERSION_1_GROUPS);
    for (const group of isJsonArray(groups) ? groups : []) {
      const [id, itsPrefix] = isJsonArray(group) ? group : [];
      if (typeof id === 'string' && itsPrefix === prefix) await this.takeVersion1(server, id, true);
    }
  }

  private async takeVersion1(server: ServerState, id: ServerId, viewOnly = false): Promise<boolean> {
    const packed = await this.editor.state(version1Key(id));
    if (packed === undefined) return false;
    const [earlier, context] = [readEditorRecord(unpacked(packed), STORE, viewOnly), contextOf(server)];
    // There, what was only seen and differed from the lockfile waited for approval too.
    const locked = viewOnly || earlier.baseline.seen.length === 0 ? undefined : context.locked;
    await changeRecord(server, (record) => {
      const joined = merge(record, earlier, context);
      return locked ? withoutUnapproved(joined, locked, context) : joined;
    });
    await this.editor.changeState(version1Key(id), undefined);
    return true;
  }
}
