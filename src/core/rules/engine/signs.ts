import { groupBy } from '../../collections';
import type { RuleId } from '../../findings/rule';
import { atLeast } from '../../findings/severity';
import type { Field } from '../../text/fields';
import { registerCue } from '../../text/lexicon';
import type { Passage } from '../../text/passages';
import { termsOf, type Sentence } from '../../text/sentences';
import type { Context } from './context';
import type { DefinitionRule, RuleHit, Sign } from './rule';
import { isExhibit } from './scene';

export interface RuleSign extends Sign {
  readonly rule: RuleId;
}

/** Picks the signs worth trying on a sentence. */
export type SignPicker = (sentence: Sentence) => readonly RuleSign[];

/** Judging a match may read its whole sentence, so one sentence gets only so many hearings. */
const MOST_MATCHES = 16;
const NO_SIGNS: readonly RuleSign[] = [];

export function signsOf(rules: readonly DefinitionRule[]): RuleSign[] {
  return rules.flatMap(({ id, signs = [] }) =>
    signs.map(({ wording, severity, message }) => ({ rule: id, wording, severity, message })),
  );
}

/** Picks only the signs that a term of the sentence is a cue for. */
export function pickByCue(signs: readonly RuleSign[]): SignPicker {
  const byCue = groupBy(
    signs.flatMap((sign) => [...new Set(sign.wording.cues)].map((cue) => ({ cue, sign }))),
    ({ cue }) => cue,
  );
  for (const cue of byCue.keys()) registerCue(cue);
  return (sentence) => {
    if (!sentence.isCued) return NO_SIGNS;
    const picked: RuleSign[] = [];
    for (const { vocabulary } of termsOf(sentence)) {
      const cued = byCue.get(vocabulary);
      if (cued) for (const { sign } of cued) if (!picked.includes(sign)) picked.push(sign);
    }
    return picked;
  };
}

export function findSigns(pick: SignPicker, passage: Passage, field: Field, context: Context, hits: RuleHit[]): void {
  for (let index = 0; index < passage.sentences.length; index++) {
    const sentence = passage.sentences[index];
    if (!sentence) continue;
    for (const sign of pick(sentence)) {
      const matches = sign.wording.matches(sentence);
      if (matches.length === 0) continue;
      for (const match of matches.slice(-MOST_MATCHES)) {
        const scene = { match, sentence, index, passage, field, context };
        const judged = typeof sign.severity === 'string' ? sign.severity : sign.severity(scene);
        if (!judged) continue;
        const severity = atLeast(judged, 'medium') && isExhibit(scene) ? 'info' : judged;
        hits.push({ rule: sign.rule, severity, message: sign.message, span: { start: match.start, end: match.end } });
      }
    }
  }
}
