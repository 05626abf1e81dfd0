import { promisify } from 'node:util';
import { brotliCompress, brotliDecompress, constants } from 'node:zlib';
import type * as vscode from 'vscode';
import { NO_RECORD, type ServerRecord } from '../../core/audit/record';
import { readRecord, RECORD_STORE, recordText } from '../../core/audit/record-text';
import { digestOf } from '../../core/digest';
import type { ServerId } from '../../core/findings/finding';
import { damaged } from '../../core/stored';

const QUICKLY = { params: { [constants.BROTLI_PARAM_QUALITY]: 4 } };

function keyOf(server: ServerId): string {
  return `server:${digestOf(server)}`;
}

/**
 * Each server's pins and last listing, in workspace state. The editor serialises all of that state at every update, so
 * records are compressed, and those that change together are written together.
 */
export class Records {
  private readonly known = new Map<ServerId, Promise<ServerRecord>>();
  private readonly unsaved = new Map<ServerId, ServerRecord>();
  private saving: Promise<unknown> = Promise.resolve();

  constructor(private readonly state: vscode.Memento) {}

  /** Rejects for a record that cannot be read, which is then never overwritten. */
  get(server: ServerId): Promise<ServerRecord> {
    let record = this.known.get(server);
    if (!record) this.known.set(server, (record = this.load(server)));
    return record;
  }

  /** Changes to one server take turns. One that throws leaves the record as it was. */
  async update(
    server: ServerId,
    change: (record: ServerRecord) => ServerRecord | Promise<ServerRecord>,
  ): Promise<void> {
    const before = this.get(server);
    const after = before.then(change);
    this.known.set(
      server,
      after.catch(() => before),
    );
    this.unsaved.set(server, await after);
  }

  /** Resolves once every update so far is in workspace state. */
  async save(): Promise<void> {
    const write = async (): Promise<unknown> => {
      const packed = new Map<string, string>();
      for (const [server, record] of [...this.unsaved]) {
        this.unsaved.delete(server);
        const bytes = await promisify(brotliCompress)(recordText(server, record), QUICKLY);
        packed.set(keyOf(server), bytes.toString('base64'));
      }
      return Promise.all([...packed].map(async ([key, value]) => this.state.update(key, value)));
    };
    await (this.saving = this.saving.then(write, write));
  }

  async forget(server: ServerId): Promise<void> {
    this.known.set(server, Promise.resolve(NO_RECORD));
    this.unsaved.set(server, NO_RECORD);
    await this.save();
  }

  private async load(server: ServerId): Promise<ServerRecord> {
    const packed = this.state.get<string>(keyOf(server));
    if (packed === undefined) return NO_RECORD;
    const bytes = await promisify(brotliDecompress)(Buffer.from(String(packed), 'base64')).catch(() => {
      throw damaged(RECORD_STORE, 'it cannot be unpacked');
    });
    return readRecord(server, bytes.toString());
  }
}
