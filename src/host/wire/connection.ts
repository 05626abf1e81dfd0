import type { Writable } from 'node:stream';
import type { Target } from '../listing/target';
import { startProcess, type Ending } from '../process/start';
import { LAST_NEWLINE, splitLines, type LineReceiver } from './lines';
import { connectRemote } from './remote';
import type { RequestId } from './rpc';

export interface Receiver extends LineReceiver {
  stderr(chunk: Buffer): void;
  /** The transport could not deliver this request, or lost its reply. */
  unanswered(id: RequestId, error: Error): void;
  ended(ending: Ending): void;
}

/** Lines of JSON to and from a server, whatever its transport. */
export interface Connection {
  readonly input: Writable;
  /** Stops and resumes reading, where the transport can, while the reader is behind. */
  pause(): void;
  resume(): void;
  /** Returns at once. The server has `patienceMs` to finish by itself; `ended` follows. */
  close(patienceMs: number): void;
}

/** Starts or contacts the server. No message may be larger than `limit` bytes. */
export function connect(target: Target, limit: number, receiver: Receiver): Connection {
  if (target.transport !== 'stdio') return connectRemote(target, limit, receiver);
  const server = startProcess(target);
  const read = splitLines(limit, receiver);
  server.stdout.on('data', read).on('end', () => read(LAST_NEWLINE));
  server.stderr.on('data', (chunk: Buffer) => receiver.stderr(chunk));
  void server.ended.then((ending) => receiver.ended(ending));
  return {
    input: server.stdin,
    pause: () => server.stdout.pause(),
    resume: () => server.stdout.resume(),
    close: (patienceMs) => server.stop(patienceMs),
  };
}
