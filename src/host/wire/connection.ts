import type { Writable } from 'node:stream';
import type { ExitStatus } from '../process/start';
import type { LineReceiver } from './lines';
import type { RequestId } from './rpc';

export interface Receiver extends LineReceiver {
  stderr(chunk: Buffer): void;
  /** The transport could not deliver this request, or lost its reply. */
  unanswered(id: RequestId, error: Error): void;
  ended(ending: ExitStatus): void;
}

/** Lines of JSON to and from a server, whatever its transport. */
export interface Connection {
  readonly input: Writable;
  /** Stops and resumes reading while the reader is behind. */
  pause(): void;
  resume(): void;
  /** Returns at once. The server has `patienceMs` to finish by itself; `ended` follows. */
  close(patienceMs: number): void;
}
