import { startProcess } from '../process/start';
import type { Target } from '../target';
import type { Connection, Receiver } from './connection';
import { LAST_NEWLINE, splitLines } from './lines';
import type { RedirectPolicy } from './http';
import { RemoteConnection } from './remote';

/** Starts or contacts the server. No message may be larger than `limit` bytes. */
export function connect(target: Target, limit: number, receiver: Receiver, mayRedirectTo?: RedirectPolicy): Connection {
  if (target.transport !== 'stdio') return new RemoteConnection(target, limit, receiver, mayRedirectTo);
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
