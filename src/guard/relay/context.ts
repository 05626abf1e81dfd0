import type { ScreenContext } from '../screen/context';
import type { Journal } from '../trace/journal';
import type { Announcer } from './announcer';
import type { Lister } from './lister';
import type { OpenRequest, OpenRequests } from './open-requests';
import type { OwnRequests } from './own-requests';
import { Questions } from './questions';
import type { SessionRenewer } from './renewer';
import type { Roots } from './roots';

/** The relay's way out. A line is whole, and ends in a newline. */
export interface Output {
  /** While the reader is behind, the side that caused the line is not read. That is the other side, unless `isAnswer`. */
  toClient(line: Buffer | string, isAnswer?: boolean): void;
  toServer(line: Buffer | string, isAnswer?: boolean): void;
  /** The server is not read before `until`. */
  holdServer(until: Promise<void>): void;
  /** What the client is sent from now on waits, in order, for `until`. */
  holdOutput(until: Promise<void>): void;
  /** For the person who reads the client's log. The text is hostile. */
  warn(text: string): void;
  /** A line of the server's that is no message. */
  log(line: Buffer): void;
}

/** What the two directions of the relay share. */
export interface RelayContext extends ScreenContext {
  readonly output: Output;

  readonly own: OwnRequests;
  readonly questions: Questions;
  readonly roots: Roots;
  readonly session: SessionRenewer;
  readonly lister: Lister;
  readonly open: OpenRequests;
  readonly announcer: Announcer;
  readonly journal: Journal;
  /** Answers a request of the client's for which no reply will come. */
  fail(entry: OpenRequest, error: Error): void;
}
