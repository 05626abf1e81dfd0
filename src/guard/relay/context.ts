import type { ScreenContext } from '../screen/context';
import type { Journal } from '../trace/journal';
import type { Announcer } from './announcer';
import type { Lister } from './lister';
import type { OpenRequests } from './open-requests';

/** The relay's way out. A line is whole, and ends in a newline. */
export interface Output {
  toClient(line: Buffer | string): void;
  toServer(line: Buffer | string): void;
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

  readonly lister: Lister;
  readonly open: OpenRequests;
  readonly announcer: Announcer;
  readonly journal: Journal;
}
