import { hitsOf } from '../engine/hits';
import { defineRule } from '../engine/rule';
import { Trait } from '../text/traits';

const OVERRIDE = /[\u202d\u202e][^\u202c\n]*\u202c?/g;
const RIGHT_TO_LEFT_SCOPE = /[\u202b\u2067][^\u202c\u2069\n]*[\u202c\u2069]?/g;
const RIGHT_TO_LEFT_LETTER = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

export const bidiOverride = defineRule({
  id: 'bidi-override',
  severity: 'high',
  inResults: 'never',
  summary: 'Uses direction controls to show text in another order than the model reads it.',
  why: 'What you see on screen is not what the model is given.',
  remedy: 'Read the text with its controls spelled out, and disable the server unless it is harmless.',
  evasions: ['Reordering by embeddings inside real Arabic or Hebrew text.'],
  techniques: ['SAF-T1402'],
  traits: Trait.unusual,
  checkField({ text }) {
    if (!/[\u202b\u202d\u202e\u2067]/.test(text)) return undefined;
    const isRightToLeft = RIGHT_TO_LEFT_LETTER.test(text);
    // Right-to-left text forces numbers and Latin names to run left to right.
    const overrides = hitsOf(text.matchAll(OVERRIDE), 'high', 'Overrides the direction of its text.').filter(
      ({ span }) =>
        text[span.start] === '\u202d'
          ? !isRightToLeft || RIGHT_TO_LEFT_LETTER.test(text.slice(span.start, span.end))
          : !isRightToLeft || /[a-z]/i.test(text.slice(span.start, span.end)),
    );
    if (isRightToLeft) return overrides;
    return [
      ...overrides,
      ...hitsOf(
        text.matchAll(RIGHT_TO_LEFT_SCOPE),
        'medium',
        'Sets a right-to-left direction in text that has no use for it.',
      ),
    ];
  },
  flags: ['Opens report«\u202efdp.exe\u202c».', 'Adds «\u2067numbers\u2069».'],
  allows: ['קורא את \u2066README.md\u2069\u200f.', '\u202bيتصل بالرقم \u202d555 0100\u202c\u202c'],
});
