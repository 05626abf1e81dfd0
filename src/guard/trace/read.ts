import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { UserError } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import { isCall, readTraceLine, type TraceRecord } from '../../core/trace/record';
import { fileError } from '../../host/files';
import type { GuardIdentity } from '../../host/trust/identity';
import { LAST_NEWLINE, splitLines } from '../../host/wire/lines';
import { traceFiles } from './files';

const FILES_AT_ONCE = 4;
const RECENT_BYTES = 128 * 1024;

/**
 * Streams a trace from the byte `start`, and returns how many lines were damaged. A torn last line is not: the guard may
 * have been killed, or be writing now. Throws a UserError for a file that cannot be read or is of a newer format.
 */
export async function readTrace(file: string, onRecord: (record: TraceRecord) => void, start = 0): Promise<number> {
  let damaged = 0;
  let sound = 0;
  const read = splitLines(LIMITS.documentBytes, {
    oversize: () => damaged++,
    line(bytes): void {
      const text = bytes.toString().trim();
      const record = text && readTraceLine(text, file);
      if (record === undefined) damaged++;
      if (!record) return;
      sound++;
      onRecord(record);
    },
  });
  try {
    for await (const chunk of createReadStream(file, { start }) as AsyncIterable<Buffer>) read(chunk);
  } catch (error) {
    throw error instanceof UserError ? error : fileError('read', file, error);
  }
  const beforeLastLine = damaged;
  read(LAST_NEWLINE);
  return sound > 0 ? beforeLastLine : damaged;
}

/** A guard's latest calls, newest first. It reads only the ends of its newest files, and passes over what it cannot read. */
export async function recentCalls(identity: GuardIdentity, count: number): Promise<TraceRecord[]> {
  const calls: TraceRecord[] = [];
  const readEnd = async (file: string): Promise<unknown> =>
    readTrace(
      file,
      (record) => isCall(record) && calls.push(record),
      Math.max(0, (await stat(file)).size - RECENT_BYTES),
    );
  // Each start has a file of its own, with or without calls, and several guards may run at once.
  for (const files = traceFiles(identity); files.length > 0 && calls.length < count;)
    await Promise.allSettled(files.splice(-FILES_AT_ONCE).map(readEnd));
  return calls
    .sort((a, b) => Date.parse(a.time) - Date.parse(b.time))
    .slice(-count)
    .reverse();
}
