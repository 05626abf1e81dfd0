import { valueAt, type Json } from '../../core/json';

const [QUOTE, BACKSLASH, OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] = Buffer.from('"\\{}[]');
const MOST_KEPT_BYTES = 64 * 1024;

/** Finds the ids in a line that is past a limit, in constant memory: all that nests inside a message is left out. */
export class Outline {
  private readonly kept = Buffer.alloc(MOST_KEPT_BYTES);
  private length = 0;
  private depth = 0;
  /** One level more in a batch. */
  private depthOfMessages = 1;
  private isInString = false;
  private isEscaped = false;

  add(piece: Buffer): this {
    for (let at = 0; at < piece.length; at++) {
      const byte = piece[at] ?? 0;
      const depthBefore = this.depth;
      if (this.isEscaped) this.isEscaped = false;
      else if (byte === QUOTE) this.isInString = !this.isInString;
      else if (this.isInString) this.isEscaped = byte === BACKSLASH;
      else if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) this.depth--;
      else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) {
        if (this.depth++ === 0 && byte === OPEN_ARRAY) this.depthOfMessages = 2;
      }
      if (Math.min(depthBefore, this.depth) <= this.depthOfMessages && this.length < MOST_KEPT_BYTES)
        this.kept[this.length++] = byte;
    }
    return this;
  }

  /** None for a line that is no JSON, and undefined if they cannot be told. */
  get ids(): Json[] | undefined {
    if (this.length === MOST_KEPT_BYTES) return undefined;
    try {
      const outline = JSON.parse(this.kept.toString('utf8', 0, this.length)) as Json;
      return [outline].flat().flatMap((message) => valueAt(message, ['id']) ?? []);
    } catch {
      return [];
    }
  }
}
