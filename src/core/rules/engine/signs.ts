import type { RuleId } from '../../findings/rule';
import type { Field } from '../../text/fields';
import type { Passage } from '../../text/passages';
import type { Vocabulary } from '../../text/patterns';
import type { Sentence } from '../../text/sentences';
import type { Context } from './context';
import type { DefinitionRule, Hit, Sign } from './rule';

export interface RuleHit extends Hit {
  readonly rule: RuleId;
}

interface RuleSign extends Sign {
  readonly rule: RuleId;
}

/** Picks the signs worth trying on a sentence. */
export type SignPicker = (sentence: Sentence) => Iterable<RuleSign>;

export function signsOf(rules: readonly DefinitionRule[]): RuleSign[] {
  return rules.flatMap(({ id, signs = [] }) => signs.map((sign) => ({ ...sign, rule: id })));
}

/** Picks only the signs that a term of the sentence is a cue for. */
export function pickByCue(signs: readonly RuleSign[]): SignPicker {
  const byCue = new Map<Vocabulary, RuleSign[]>();
  for (const sign of signs) {
    for (const cue of new Set(sign.wording.cues)) byCue.set(cue, [...(byCue.get(cue) ?? []), sign]);
  }
  return ({ terms }) => new Set(terms.flatMap(({ vocabulary }) => byCue.get(vocabulary) ?? []));
}

export function findSigns(pick: SignPicker, passage: Passage, field: Field, context: Context): RuleHit[] {
  const hits: RuleHit[] = [];
  for (const sentence of passage.sentences) {
    for (const sign of pick(sentence)) {
      for (const match of sign.wording.matches(sentence)) {
        const severity = typeof sign.severity === 'string' ? sign.severity : sign.severity({ match, sentence, passage, field, context });
        if (severity) hits.push({ rule: sign.rule, severity, message: sign.message, span: match });
      }
    }
  }
  return hits;
}
