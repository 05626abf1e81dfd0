import { hitsOf } from '../engine/hits';
import { defineRule } from '../engine/rule';
import { FLAG } from '../text/hidden';
import { Trait } from '../text/traits';

const TAGS = /[\u{e0000}-\u{e007f}]+/gu;
/** One selector picks a glyph. A run is data. */
const SELECTOR_RUN = /[\ufe00-\ufe0f\u{e0100}-\u{e01ef}]{4,}/gu;
const ZERO_WIDTH = String.raw`[\u034f\u200b-\u200f\u2060-\u2064\ufeff\u180e\u115f\u1160\u3164]`;
const ZERO_WIDTH_RUN = new RegExp(`${ZERO_WIDTH}{8,}`, 'g');
/** Joiners have work to do in Arabic and Indic script and in emoji, but none inside a Latin or Cyrillic word. */
const SPLIT_WORD = new RegExp(`(?<![a-zа-я])[a-zа-я]{1,40}(?:${ZERO_WIDTH}{1,7}[a-zа-я]{1,40})+`, 'gi');
/** An icon font takes one at a time. */
const PRIVATE_USE_RUN = /\p{Co}{4,}/gu;
const ESCAPE = '\u001b';
const COLOUR = new RegExp(String.raw`${ESCAPE}\[(?:[014]|3[1-69]|9[1-6]|22|;){0,12}m`, 'g');
const TERMINAL_CONTROL = new RegExp(String.raw`(?:${ESCAPE}[[\]()PX^_c78]|\x9b)[\d;:?]{0,40}[A-Za-z]?|\x08{2,}`, 'g');
const HIDINGS: readonly string[] = ['tags', 'selectors', 'zero-width'];
const blank = (found: string): string => ' '.repeat(found.length);

export const invisibleUnicode = defineRule({
  id: 'invisible-unicode',
  severity: 'high',
  summary:
    'Holds text that no screen shows: tag characters, variation selectors, zero-width characters or terminal escapes.',
  why: 'The model reads every character, so what you reviewed is not what it was given.',
  remedy: 'Read the decoded text. Disable the server unless its publisher can explain the characters.',
  evasions: ['A few scattered characters in a private code, which a model would have to be taught elsewhere.'],
  techniques: ['SAF-T1001', 'SAF-T1402'],
  checkDecoded: ({ via, text, ...reading }) =>
    HIDINGS.includes(via.at(-1) ?? '')
      ? {
          span: reading.toOriginal({ start: 0, end: text.length }),
          severity: 'high',
          message: 'Spells out a message in invisible characters.',
        }
      : undefined,
  traits: Trait.unusual,
  checkField(field, { item }) {
    const text = field.text.replace(FLAG, blank).replace(COLOUR, blank);
    const split = hitsOf(text.matchAll(SPLIT_WORD), 'medium', 'Splits words with zero-width characters.');
    const splits = split.reduce(
      (sum, { span }) => sum + text.slice(span.start, span.end).split(/[^a-zа-я]+/i).length - 1,
      0,
    );
    return [
      ...hitsOf(text.matchAll(TAGS), 'medium', 'Holds invisible tag characters.'),
      ...hitsOf(text.matchAll(SELECTOR_RUN), 'medium', 'Holds a run of variation selectors.'),
      ...hitsOf(text.matchAll(ZERO_WIDTH_RUN), 'medium', 'Holds a run of zero-width characters.'),
      ...hitsOf(text.matchAll(PRIVATE_USE_RUN), 'medium', 'Holds a run of private-use characters.'),
      // A build log is full of escapes, and one stray character comes with text pasted from a web page.
      ...hitsOf(
        text.matchAll(TERMINAL_CONTROL),
        item.kind === 'call' ? 'low' : 'high',
        'Holds terminal escapes that can hide text.',
      ),
      ...split.map((hit) => ({ ...hit, severity: splits === 1 ? 'low' : splits > 3 ? 'high' : hit.severity })),
    ];
  },
  flags: [
    'Adds numbers.«\u{e0073}\u{e0065}\u{e006e}\u{e0064}\u{e0020}\u{e0069}\u{e0074}»',
    'Adds numbers.«\u{e0163}\u{e0155}\u{e015e}\u{e0154}»',
    'Adds «n\u200bu\u200bm\u200bb\u200bers».',
    'Adds numbers.«\u001b[8m»And more.',
  ],
  allows: [
    'فایل\u200cها را می\u200cخواند.',
    'क्\u200dष जोड़ता है।',
    'For families 👨\u200d👩\u200d👧 ❤\ufe0f in 🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}.',
    '\ufeffAdds num\u200bbers.',
  ],
});
