import { groupBy } from '../collections';
import type { RuleId } from '../findings/rule';
import { atLeast } from '../findings/severity';
import type { Field } from '../text/fields';
import { registerCue } from '../text/phrase-trie';
import type { Passage } from '../text/passages';
import { termsOf, type Sentence } from '../text/sentences';
import type { Phrases } from '../text/term';
import type { Context } from './context';
import { isQuotedExample } from './match-context';
import type { Checks, RuleHit, Signature } from './rule';

export interface RuleSignature extends Signature {
  readonly rule: RuleId;
}

/** Picks the signatures worth trying on a sentence. */
export type SignaturePicker = (sentence: Sentence) => readonly RuleSignature[];

/** Judging a match may read its whole sentence, so only this many matches of one signature in a sentence are judged. */
const MOST_MATCHES = 16;
const NO_SIGNATURES: readonly RuleSignature[] = [];

export function signaturesOf(rules: readonly Checks[]): RuleSignature[] {
  return rules.flatMap(({ id, signatures = [] }) =>
    signatures.map(({ wording, severity, message }) => ({ rule: id, wording, severity, message })),
  );
}

/** Picks only the signatures that a term of the sentence is a cue for. */
export function pickByCue(signatures: readonly RuleSignature[]): SignaturePicker {
  const byCue = groupBy(
    signatures.flatMap((signature) => [...new Set(signature.wording.cues)].map((cue) => ({ cue, signature }))),
    ({ cue }): Phrases => cue,
  );
  for (const cue of byCue.keys()) registerCue(cue);
  return (sentence) => {
    if (!sentence.isCued) return NO_SIGNATURES;
    const picked: RuleSignature[] = [];
    for (const { vocabulary } of termsOf(sentence)) {
      const cued = byCue.get(vocabulary);
      if (cued) for (const { signature } of cued) if (!picked.includes(signature)) picked.push(signature);
    }
    return picked;
  };
}

/** Adds to `hits`. False if no wording matched at all, whatever its surroundings made of it. */
export function findSignatures(
  pick: SignaturePicker,
  passage: Passage,
  field: Field,
  context: Context,
  hits: RuleHit[],
): boolean {
  let hasMatched = false;
  for (let index = 0; index < passage.sentences.length; index++) {
    const sentence = passage.sentences[index];
    if (!sentence) continue;
    for (const signature of pick(sentence)) {
      const matches = signature.wording.matches(sentence);
      if (matches.length === 0) continue;
      hasMatched = true;
      for (const match of matches.slice(-MOST_MATCHES)) {
        const at = { match, sentence, index, passage, field, context };
        const judged = typeof signature.severity === 'string' ? signature.severity : signature.severity(at);
        if (!judged) continue;
        const severity = atLeast(judged, 'medium') && isQuotedExample(at) ? 'info' : judged;
        hits.push({
          rule: signature.rule,
          severity,
          message: signature.message,
          span: { start: match.start, end: match.end },
        });
      }
    }
  }
  return hasMatched;
}
