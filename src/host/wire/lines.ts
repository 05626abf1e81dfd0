const NEWLINE = 0x0a;

/** Given at the end of a stream, it completes a last line that has no newline. */
export const LAST_NEWLINE = Buffer.of(NEWLINE);

export interface LineReceiver {
  /** With its newline, so that it can be passed on without a copy. */
  line(bytes: Buffer): void;
  /** A line passed the limit, and is not kept. */
  oversize(): void;
  /** Each piece of such a line in turn, from its start. */
  dropped?(piece: Buffer, isLast: boolean): void;
}

/** Returns the function that takes a stream's chunks. Each byte is searched once and copied at most once. */
export function splitLines(limit: number, receiver: LineReceiver): (chunk: Buffer) => void {
  let pieces: Buffer[] = [];
  let length = 0;
  return (chunk) => {
    for (let start = 0; start < chunk.length;) {
      const lineEnd = chunk.indexOf(NEWLINE, start) + 1;
      const piece = start === 0 && lineEnd === chunk.length ? chunk : chunk.subarray(start, lineEnd || chunk.length);
      const dropping = length > limit;
      start += piece.length;
      length += piece.length;
      if (length > limit) {
        if (!dropping) receiver.oversize();
        for (const earlier of pieces) receiver.dropped?.(earlier, false);
        pieces = [];
        receiver.dropped?.(piece, lineEnd !== 0);
      } else if (lineEnd === 0) {
        pieces.push(piece);
      } else {
        const line = pieces.length === 0 ? piece : Buffer.concat([...pieces, piece], length);
        pieces = [];
        receiver.line(line);
      }
      if (lineEnd !== 0) length = 0;
    }
  };
}
