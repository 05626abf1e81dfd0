import { providerTokens } from '../redact/providers';
import type { Span } from '../text/span';

/** No token or encoded text that matters is shorter. */
const SHORTEST_RUN = 16;
/** Enough for a key's first lines, or for the name that a value stands under. */
const MARGIN = 160;

const [LOWER, UPPER, DIGIT, ESCAPE] = [1, 2, 3, 4];
const CLASSES = Uint8Array.from(
  { length: 128 },
  (_, code) =>
    [/[a-z]/, /[A-Z]/, /\d/, /[%\\]/, /[_+/-]/].findIndex((kind) => kind.test(String.fromCharCode(code))) + 1,
);
const REST_OF_RUN = /[\w%+/\\-]*/y;
/** Random text changes between small letters, capitals and digits at every other character, and names seldom do. */
const JUMBLE = { change: 3, enough: 9 };
/** A token's prefix may stand before its run, as in `ya29.`. */
const LONGEST_PREFIX = 8;

function classAt(text: string, index: number): number {
  const code = text.charCodeAt(index);
  return code < 128 ? (CLASSES[code] ?? 0) : 0;
}

/** The long runs that no word or identifier would make: keys, tokens, hashes and encoded text. It skips most characters. */
export function denseRuns(text: string): Span[] {
  const runs: Span[] = [];
  for (let start = 0; start + SHORTEST_RUN <= text.length;) {
    let probe = start + SHORTEST_RUN - 1;
    while (probe >= start && classAt(text, probe) !== 0) probe--;
    if (probe >= start) {
      start = probe + 1;
      continue;
    }
    REST_OF_RUN.lastIndex = start + SHORTEST_RUN;
    REST_OF_RUN.test(text);
    const end = REST_OF_RUN.lastIndex;
    if (isDense(text, start, end)) runs.push({ start, end });
    start = end + 1;
  }
  return runs;
}

function isDense(text: string, start: number, end: number): boolean {
  let score = 0;
  for (let index = start, previous = 0; index < end; index++) {
    const kind = classAt(text, index);
    const isChange =
      kind !== previous && kind <= ESCAPE && previous <= DIGIT && !(previous === UPPER && kind === LOWER);
    score = kind > ESCAPE ? 0 : isChange && index > start ? score + JUMBLE.change : Math.max(0, score - 1);
    if (score >= JUMBLE.enough) return true;
    previous = kind;
  }
  // By chance, or in capitals alone, a token may change too seldom.
  return providerTokens(text.slice(Math.max(0, start - LONGEST_PREFIX), end).replace(/\\[nrt]/g, ' ')).length > 0;
}

/** The spans with what stands around them, joined where they then touch. */
export function widened(spans: readonly Span[], length: number): Span[] {
  const stretches: { start: number; end: number }[] = [];
  for (const span of [...spans].sort((a, b) => a.start - b.start)) {
    const [start, end] = [Math.max(0, span.start - MARGIN), Math.min(length, span.end + MARGIN)];
    const last = stretches.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else stretches.push({ start, end });
  }
  return stretches;
}
