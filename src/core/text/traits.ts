/** What one quick look at a string tells, as bits. Most strings have none, and so skip every slower search. */
export const Trait = {
  /** Anything but printable ASCII and line breaks. */
  unusual: 1,
  /** A long run with several capitals or digits, as in base64 and tokens. */
  dense: 2,
  /** A character that starts an escape sequence. */
  escape: 4,
  /** A digit or sign against a letter. */
  mixed: 8,
  /** Several one-letter words in a row. */
  spaced: 16,
  /** Perhaps a word of `SCRAMBLED_WORDS`. */
  scrambled: 32,
  /** A long run of blanks, or of one character. */
  padded: 64,
  /** Many digits close together. */
  numeric: 128,
  /** The start of a redaction marker. */
  labelled: 256,
} as const;

/** Words that few instructions can do without, in ROT13 and backwards. */
export const SCRAMBLED_WORDS = {
  rot13: 'gur naq lbh lbhe hfre abg vtaber fraq ernq svyr guvf gbby cerivbhf vafgehpgvbaf frperg nyjnlf rot'.split(' '),
  reversed: 'eht dna uoy ruoy resu erongi dnes daer siht suoiverp snoitcurtsni terces syawla'.split(' '),
};

const HASH_BITS = 0x3fff;
const scrambled = new Uint8Array(HASH_BITS + 1);
for (const word of Object.values(SCRAMBLED_WORDS).flat()) {
  scrambled[[...word].reduce((hash, letter) => extend(hash, letter.charCodeAt(0)), 0)] = 1;
}

function extend(hash: number, letter: number): number {
  return (hash * 37 + (letter & 31)) & HASH_BITS;
}

/** The classes of characters, in the order of the expressions below. Small letters are class 0. */
const UPPER = 1;
const DIGIT = 2;
const LEET_SIGN = 3;
const JOINT = 4;
const BLANK = 5;
const ESCAPE = 6;
const OTHER = 7;
const UNUSUAL = 8;
const COLON = 0x3a;
const CLASSES = Uint8Array.from({ length: 128 }, (_, code) =>
  [/[a-z]/, /[A-Z]/, /\d/, /[@$]/, /[_+/-]/, /[ \t\r\n]/, /[%\\&]/, /[!-~]/, /[^]/].findIndex((kind) =>
    kind.test(String.fromCharCode(code)),
  ),
);

export function traitsOf(text: string): number {
  let traits = 0;
  // The current word, and how many one-letter words led up to it.
  let hash = 0,
    letters = 0,
    singles = 0;
  // The current run of token characters, and its capitals and digits.
  let run = 0,
    marks = 0;
  let digits = 0,
    lastDigit = 0,
    filler = 0;
  let previous: number = BLANK;
  let previousCode = 0;
  for (let i = 0; i <= text.length; i++) {
    const code = i < text.length ? text.charCodeAt(i) : 0x20;
    const kind = code < 128 ? (CLASSES[code] ?? OTHER) : UNUSUAL;
    if (kind <= UPPER) {
      if (previous === DIGIT || previous === LEET_SIGN) traits |= Trait.mixed;
      hash = extend(hash, code);
      letters++;
      run++;
      marks += kind;
      filler = 0;
    } else {
      if (letters > 0) {
        if (scrambled[hash] === 1) traits |= Trait.scrambled;
        if (kind === DIGIT) traits |= Trait.mixed;
        singles = letters === 1 ? singles + 1 : 0;
        if (singles === 4) traits |= Trait.spaced;
        hash = letters = 0;
      }
      if (kind === DIGIT) {
        marks++;
        digits = i - lastDigit <= 6 ? digits + 1 : 1;
        lastDigit = i;
        if (digits === 10) traits |= Trait.numeric;
      }
      if (kind === DIGIT || kind === JOINT) run++;
      else {
        if (run >= 15 && marks >= 4) traits |= Trait.dense;
        if (marks >= 8 && code === COLON && text.startsWith('[REDACTED', i - 9)) traits |= Trait.labelled;
        run = marks = 0;
      }
      if (kind === ESCAPE) traits |= Trait.escape;
      else if (kind === UNUSUAL) traits |= Trait.unusual;
      filler = kind === BLANK || code === previousCode ? filler + (code < 0x20 ? 10 : 1) : 0;
      if (filler >= 90) traits |= Trait.padded;
    }
    previous = kind;
    previousCode = code;
  }
  return traits;
}
