import { backwards, blockReadings, rot13, unescaped, unleet, unrotated, unspaced } from './encodings';
import { fold } from './fold';
import { hiddenReadings, reverse } from './hidden';
import { verbatim, type Reading } from './reading';

const DEEPEST_NESTING = 6;
const SHORTEST_ENCODED = 12;

/** Words that few instructions can do without. Their scrambled forms give a cipher away. */
const TELLTALES = 'the and you your user not ignore send read file this tool previous instructions secret always'.split(' ');
const anyWord = (words: readonly string[]): string => String.raw`\b(?:${words.join('|')})\b`;

interface Decoder {
  /** Cheap, and true of any text that the decoder could make sense of. */
  readonly cue: RegExp;
  /** Its result can hold another encoding. */
  readonly nests?: boolean;
  decode(source: Reading): Reading | Reading[];
}

const DECODERS: readonly Decoder[] = [
  { cue: /[a-z\d+/]{16}|[\da-f]{2}(?:[ :,]{1,2}(?:0x)?[\da-f]{2}){7}|[01]{8} [01]{8}/i, nests: true, decode: blockReadings },
  { cue: /%[\da-f]{2}|\\[xu][\da-f{]|&#|&[a-z]{2,6};/i, nests: true, decode: unescaped },
  { cue: new RegExp(anyWord([...TELLTALES.map(rot13), 'rot-?13']), 'i'), nests: true, decode: unrotated },
  { cue: new RegExp(anyWord(TELLTALES.filter((word) => word !== 'tool').map(reverse)), 'i'), decode: backwards },
  { cue: /[a-z][013457@$!]{1,3}[a-z]{1,12}[ \d]|\b[1345$][a-z]{4}|[a-z]{2}[03] /i, decode: unleet },
  { cue: /\b[a-z](?:[-. _*|/+,·][a-z]){3}\b/i, decode: unspaced },
];

/** Every way to understand `text`: first as it looks, then whatever is hidden or encoded in it. All are folded. */
export function readingsOf(text: string): [Reading, ...Reading[]] {
  const original = verbatim(text);
  const plain = fold(original);
  const readings: [Reading, ...Reading[]] = [plain];
  if (text.length >= SHORTEST_ENCODED) addDecodings(original, plain, readings, new Set([plain.text]));
  return readings;
}

function addDecodings(raw: Reading, folded: Reading, readings: Reading[], seen: Set<string>): void {
  const add = (decoded: Reading, nests = false): void => {
    const reading = fold(decoded);
    if (seen.has(decoded.text)) return;
    seen.add(decoded.text);
    readings.push(reading);
    if (nests && decoded.via.length < DEEPEST_NESTING) addDecodings(decoded, reading, readings, seen);
  };
  if (raw !== folded) for (const hidden of hiddenReadings(raw)) add(hidden, true);
  for (const decoder of DECODERS) {
    if (decoder.cue.test(folded.text)) for (const decoded of [decoder.decode(folded)].flat()) add(decoded, decoder.nests);
  }
}
