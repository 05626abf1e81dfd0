import { decodedFrom, type Hiding, type Reading } from './reading';

/** The only flags spelled with tag characters that screens draw: England, Scotland and Wales. */
export const FLAG =
  /\u{1f3f4}\u{e0067}\u{e0062}(?:\u{e0065}\u{e006e}\u{e0067}|\u{e0073}\u{e0063}\u{e0074}|\u{e0077}\u{e006c}\u{e0073})\u{e007f}/gu;
const TAGS = /[\u{e0020}-\u{e007e}]+/gu;
const SELECTORS = /[\ufe00-\ufe0f\u{e0100}-\u{e01ef}]+/gu;
const ZERO_WIDTH_BITS = /[\u200b-\u200d\u2060-\u2064\ufeff]{16,}/g;
const OVERRIDDEN = /\u202e[^\u202c\n]*/g;
const SHORTEST_MESSAGE = 4;

/** The messages that invisible characters spell. */
export function hiddenReadings(source: Reading): Reading[] {
  if (!/[\ufe00-\ufe0e\udb40\u200b-\u200d\u2060-\u2064\u202e]/.test(source.text)) return [];
  const text = source.text.replace(FLAG, (flag) => ' '.repeat(flag.length));
  // Runs are joined, because a message can be dealt out between visible letters.
  const gather = (pattern: RegExp, via: Hiding, decode: (characters: string) => string | undefined): Reading[] => {
    const runs = [...text.matchAll(pattern)];
    const [first, last] = [runs[0], runs.at(-1)];
    const message = first && decode(runs.map(([run]) => run).join(''));
    if (!first || !last || !message || message.length < SHORTEST_MESSAGE) return [];
    return [decodedFrom(source, { start: first.index, end: last.index + last[0].length }, message, via)];
  };
  return [
    ...gather(TAGS, 'tags', (tags) => textOf(codePointsOf(tags).map((tag) => tag - 0xe0000))),
    ...gather(SELECTORS, 'selectors', decodeSelectors),
    ...gather(ZERO_WIDTH_BITS, 'zero-width', decodeBits),
    ...gather(OVERRIDDEN, 'bidi', reverse),
  ];
}

export function reverse(text: string): string {
  return [...text].reverse().join('');
}

/** The bytes as UTF-8, if they are mostly text. A little junk is allowed, or junk would be a way to hide. */
export function textOf(bytes: Uint8Array | readonly number[]): string | undefined {
  const text = Buffer.from(bytes).toString();
  const junk = text.match(/[^\P{Cc}\t\n\r]|\ufffd/gu)?.length ?? 0;
  return junk * 10 <= text.length ? text : undefined;
}

function codePointsOf(text: string): number[] {
  return Array.from(text, (character) => character.codePointAt(0) ?? 0);
}

/** Each of the 256 selectors stands for a byte. The emoji selector is left out: honest text is full of it. */
function decodeSelectors(selectors: string): string | undefined {
  const codes = codePointsOf(selectors).filter((code) => code !== 0xfe0f);
  return textOf(codes.map((code) => (code < 0xe0100 ? code - 0xfe00 : code - 0xe0100 + 16)));
}

/** A byte of ASCII starts with a zero, which tells the two characters apart. A third may separate the bytes. */
function decodeBits(characters: string): string | undefined {
  const zero = characters.charAt(0);
  const one = characters.replaceAll(zero, '').charAt(0);
  const bits = Array.from(characters, (character) => (character === zero ? '0' : character === one ? '1' : ''));
  return textOfBits(bits.join(''));
}

export function textOfBits(bits: string): string | undefined {
  return textOf((bits.match(/[01]{8}/g) ?? []).map((byte) => parseInt(byte, 2)));
}
