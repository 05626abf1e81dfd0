import {
  backwards,
  base64Readings,
  binaryReadings,
  ESCAPES,
  hexReadings,
  SPACED,
  unescaped,
  unleet,
  unrotated,
  unspaced,
} from './encodings';
import { fold } from './fold';
import { hiddenReadings } from './hidden';
import { stretchesAround, verbatim, type Reading } from './reading';
import { SCRAMBLED_WORDS, Trait, traitsOf } from './traits';

const DEEPEST_NESTING = 6;
/** Decodings multiply when they nest. Together they may be this many times as long as the text. */
const MOST_GROWTH = 12;

const anyWord = (words: readonly string[]): RegExp => new RegExp(String.raw`\b(?:${words.join('|')})(?![a-z])`, 'gi');

interface Decoder {
  readonly trait: number;
  /** For a decoder that rewrites all it is given: only the text around these matches is decoded. */
  readonly cue?: RegExp;
  /** Its result can hold another encoding. */
  readonly nests?: boolean;
  decode(source: Reading): Reading | Reading[];
}

const DECODERS: readonly Decoder[] = [
  { trait: Trait.dense, nests: true, decode: base64Readings },
  { trait: Trait.numeric, nests: true, decode: hexReadings },
  { trait: Trait.numeric, nests: true, decode: binaryReadings },
  { trait: Trait.escape, cue: ESCAPES, nests: true, decode: unescaped },
  { trait: Trait.scrambled, cue: anyWord(SCRAMBLED_WORDS.rot13), nests: true, decode: unrotated },
  { trait: Trait.scrambled, cue: anyWord(SCRAMBLED_WORDS.reversed), decode: backwards },
  {
    trait: Trait.mixed,
    cue: /[013457@$](?:(?<=[a-z].)[013457]{0,2}[a-z]{1,12}[ \d.]|(?<=\b.)[a-z]{4}|(?<=[a-z][03]) [a-z])/gi,
    decode: unleet,
  },
  { trait: Trait.spaced, cue: SPACED, decode: unspaced },
];

/** Every way to understand `text`: first as it looks, then whatever is hidden or encoded in it. All are folded. */
export function readingsOf(text: string, traits = traitsOf(text)): [Reading, ...Reading[]] {
  const original = verbatim(text);
  if (traits === 0) return [original];
  const readings: [Reading, ...Reading[]] = [traits & Trait.unusual ? fold(original) : original];
  const seen = new Set([text]);
  let room = MOST_GROWTH * text.length;
  // Breadth first, so that the room goes to the shallow decodings.
  const queue = [{ raw: original, folded: readings[0] }];
  for (const { raw, folded } of queue) {
    for (const { decoded, nests } of decodingsOf(raw, folded, folded === original ? traits : traitsOf(folded.text))) {
      if (seen.has(decoded.text) || (room -= decoded.text.length) < 0) continue;
      seen.add(decoded.text);
      const reading = fold(decoded);
      readings.push(reading);
      if (nests && decoded.via.length < DEEPEST_NESTING) queue.push({ raw: decoded, folded: reading });
    }
  }
  return readings;
}

function decodingsOf(raw: Reading, folded: Reading, traits: number): { decoded: Reading; nests: boolean }[] {
  const decodings = raw === folded ? [] : hiddenReadings(raw).map((decoded) => ({ decoded, nests: true }));
  for (const decoder of DECODERS) {
    if (!(traits & decoder.trait)) continue;
    for (const stretch of decoder.cue ? stretchesAround(folded, decoder.cue) : [folded]) {
      for (const decoded of [decoder.decode(stretch)].flat())
        if (decoded !== stretch) decodings.push({ decoded, nests: decoder.nests ?? false });
    }
  }
  return decodings;
}
