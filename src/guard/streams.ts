import type { Writable } from 'node:stream';

/** What a log may hold back for a reader that is behind. */
const MOST_UNREAD_LOG_BYTES = 4 * 1024 * 1024;

/** Keeps a source paused while anything that it feeds is behind, so that memory stays flat. */
export class Valve {
  private readonly behind = new Set<object>();

  constructor(private readonly source: { pause(): unknown; resume(): unknown }) {}

  /** Writes a line that this source has caused. */
  write(sink: Writable, line: Buffer | string): void {
    if (!sink.writable) return;
    sink.write(line);
    if (sink.writableNeedDrain && !this.behind.has(sink))
      this.closeUntil(new Promise((resolve) => sink.once('drain', resolve)), sink);
  }

  closeUntil(until: Promise<unknown>, cause: object = until): void {
    this.behind.add(cause);
    this.source.pause();
    void until.then(() => this.behind.delete(cause) && this.behind.size === 0 && this.source.resume());
  }
}

/** A log must not hold up the server, so what nobody reads is counted and dropped. */
export class Log {
  private droppedBytes = 0;

  constructor(private readonly sink: Writable) {
    sink.on('error', () => undefined);
    sink.on('drain', () => {
      if (this.droppedBytes > 0)
        sink.write(`\ntoolvet: Dropped ${this.droppedBytes} bytes of this log, which was not read in time.\n`);
      this.droppedBytes = 0;
    });
  }

  write(text: Buffer | string): void {
    if (this.sink.writableLength < MOST_UNREAD_LOG_BYTES) this.sink.write(text);
    else this.droppedBytes += Buffer.byteLength(text);
  }
}
