import { open, readFile } from 'node:fs/promises';
import { jsonText } from '../core/encode/json';
import { codeOf, UserError } from '../core/errors';
import {
  draftRecord,
  nextId,
  parseLedger,
  type Ledger,
  type LedgerRecord,
  type LedgerRequest,
} from '../core/ledger/ledger';
import type { Scope } from '../core/scope/scope';
import { fileError, PRIVATE, withLock } from './files';

/** Far more than the longest record, so the last id is in it and an append costs the same at any size. */
const TAIL_BYTES = 1024 * 1024;

/** Bytes that are not UTF-8 damage their line only, so this is no strict read. */
export async function readLedger(file: string): Promise<Ledger> {
  const bytes = await readFile(file).catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw fileError('read', file, error);
  });
  return parseLedger(new TextDecoder().decode(bytes ?? undefined), file);
}

async function append(file: string, recordFor: (id: number, time: string) => LedgerRecord): Promise<LedgerRecord> {
  const handle = await open(file, 'a+', PRIVATE);
  try {
    const { size } = await handle.stat();
    const length = Math.min(size, TAIL_BYTES);
    const tail = (await handle.read(Buffer.alloc(length), 0, length, size - length)).buffer.toString();
    const record = recordFor(nextId(tail, file), new Date().toISOString());
    // A writer that was killed may have left half a line.
    await handle.appendFile(`${tail === '' || tail.endsWith('\n') ? '' : '\n'}${jsonText(record, 0)}\n`);
    await handle.sync();
    return record;
  } finally {
    await handle.close();
  }
}

/** Throws a UserError, and writes nothing, for a target that is out of scope. */
export async function addToLedger(
  file: string,
  request: LedgerRequest,
  scope: Scope | undefined,
): Promise<LedgerRecord> {
  const recordFor = draftRecord(request, scope);
  return withLock(file, () => append(file, recordFor)).catch((error: unknown) => {
    throw error instanceof UserError ? error : fileError('write', file, error);
  });
}
