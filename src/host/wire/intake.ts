import { createParser, type ParserCallbacks } from 'eventsource-parser';
import pLimit from 'p-limit';
import { GapError } from '../../core/listing/gap';

/** Only so many large messages are downloaded at once, so that many replies to a slow reader cannot fill the memory. */
const LARGE = { bytes: 256 * 1024, atOnce: 4 };

export function isEventStream({ headers }: Response): boolean {
  return /^text\/event-stream/i.test(headers.get('content-type') ?? '');
}

/** Reads the bodies of one server's responses, no faster than their messages are taken. */
export class Intake {
  private readonly turns = pLimit(LARGE.atOnce);
  private paused: { readonly until: Promise<void>; end(): void } | undefined;

  /** No message may be larger than `limit` bytes. */
  constructor(private readonly limit: number) {}

  /** Settles when reading may go on. */
  get flowing(): Promise<void> | undefined {
    return this.paused?.until;
  }

  pause(): void {
    if (this.paused) return;
    let end = (): void => undefined;
    const until = new Promise<void>((resolve) => (end = resolve));
    this.paused = { until, end };
  }

  resume(): void {
    this.paused?.end();
    this.paused = undefined;
  }

  async readWhole(response: Response): Promise<string> {
    let whole = '';
    await this.read(response, (text) => {
      whole += text;
      return false;
    });
    return whole;
  }

  /** Resolves when the stream ends or breaks off. */
  async readEvents(response: Response, { onEvent, onRetry }: ParserCallbacks): Promise<void> {
    let events = 0;
    const parser = createParser({
      onRetry,
      onEvent(event): void {
        events++;
        onEvent?.(event);
      },
    });
    await this.read(response, (text) => {
      const before = events;
      parser.feed(text);
      return events > before;
    });
  }

  /** `feed` says whether the text completed a message. */
  private async read({ body }: Response, feed: (text: string) => boolean): Promise<void> {
    const decoder = new TextDecoder();
    let unfinishedBytes = 0;
    let endTurn: (() => void) | undefined;
    try {
      for await (const chunk of untilBroken(body)) {
        if ((unfinishedBytes += chunk.length) > this.limit)
          throw new GapError(
            'limit',
            `The server sent a message larger than the limit of ${this.limit / 2 ** 20} MiB.`,
          );
        if (unfinishedBytes > LARGE.bytes) endTurn ??= await this.takeTurn();
        while (this.paused) await this.paused.until;
        if (!feed(decoder.decode(chunk, { stream: true }))) continue;
        unfinishedBytes = 0;
        endTurn?.();
        endTurn = undefined;
      }
    } finally {
      endTurn?.();
    }
  }

  private takeTurn(): Promise<() => void> {
    return new Promise((granted) => void this.turns(() => new Promise<void>((end) => granted(end))));
  }
}

/** A broken connection and an ended one mean the same here: no more will come. */
async function* untilBroken(body: Response['body']): AsyncGenerator<Uint8Array> {
  try {
    yield* (body ?? []) as AsyncIterable<Uint8Array>;
  } catch {
    return;
  }
}
