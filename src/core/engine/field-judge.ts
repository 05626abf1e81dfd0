import { atLeast } from '../findings/severity';
import { clip } from '../phrases';
import type { Field } from '../text/fields';
import { fold } from '../text/fold';
import { passageOf, passagesOf, type Passage } from '../text/passages';
import { verbatim } from '../text/reading';
import type { Sentence } from '../text/sentences';
import { overlaps } from '../text/span';
import { traitsOf } from '../text/traits';
import type { Context } from './context';
import type { DefinitionRule, Hit, RuleHit } from './rule';
import { findSignatures, pickByCue, signaturesOf, type SignaturePicker } from './signatures';
import { worstOf } from './worst';

const LONGEST_DECODED = 400;
const LONGEST_INERT = 32;
const MOST_INERT = 50_000;
const NO_HITS: readonly RuleHit[] = [];

/** Applies rules to one string at a time. */
export class FieldJudge {
  private readonly ofPassages: readonly DefinitionRule[];
  /** Schemas repeat their keys and short phrases endlessly. These are too bare for any rule, wherever they stand. */
  private readonly inert = new Set<string>();

  constructor(
    readonly rules: readonly DefinitionRule[],
    private readonly pick: SignaturePicker = pickByCue(signaturesOf(rules)),
  ) {
    this.ofPassages = rules.filter((rule) => 'checkPassage' in rule);
  }

  /** Spans are in `field.text`. */
  judge(field: Field, context: Context): readonly RuleHit[] {
    const { text } = field;
    if (text.length <= LONGEST_INERT && this.inert.has(text)) return NO_HITS;
    const traits = traitsOf(text);
    const passages = passagesOf(text, traits);
    if (traits === 0 && text.length <= LONGEST_INERT && passages[0].sentences.every(isBare)) {
      if (this.inert.size < MOST_INERT) this.inert.add(text);
      return NO_HITS;
    }
    let hits: RuleHit[] = [];
    for (const passage of passages) {
      const found = this.judgePassage(passage, field, context);
      if (passage.reading.via.length === 0) hits = found;
      else hits = worstOf([...hits, ...this.judgeDecoding(passage, found, hits)]);
    }
    if (traits === 0) return hits;
    for (const rule of this.rules)
      if (traits & (rule.traits ?? 0)) addHits(hits, rule, rule.checkField?.(field, context));
    return hits;
  }

  /** Only the signatures, only in the text as it looks. */
  judgeWording(field: Field, context: Context): RuleHit[] {
    const passage = passageOf(fold(verbatim(field.text)));
    const hits: RuleHit[] = [];
    findSignatures(this.pick, passage, field, context, hits);
    return hits.map((hit) => ({ ...hit, span: passage.reading.toOriginal(hit.span) }));
  }

  private judgePassage(passage: Passage, field: Field, context: Context): RuleHit[] {
    const hits: RuleHit[] = [];
    findSignatures(this.pick, passage, field, context, hits);
    for (const rule of this.ofPassages) addHits(hits, rule, rule.checkPassage?.(passage, field, context));
    if (hits.length === 0) return hits;
    const { reading } = passage;
    return worstOf(hits).map((hit) => {
      const span = reading.toOriginal(hit.span);
      const meaning = reading.text.slice(hit.span.start, hit.span.end);
      if (meaning === field.text.slice(span.start, span.end)) return { ...hit, span };
      const sentence = passage.sentences.find((candidate) => overlaps(candidate, hit.span)) ?? hit.span;
      const start = Math.max(sentence.start, hit.span.start - LONGEST_DECODED / 4);
      return {
        ...hit,
        span,
        decoded: clip(reading.text.slice(start, Math.max(sentence.end, hit.span.end)), LONGEST_DECODED),
      };
    });
  }

  /** A decoding leaves most of a text as it was, so only what it alone revealed counts. */
  private judgeDecoding({ reading }: Passage, found: readonly RuleHit[], earlier: readonly RuleHit[]): RuleHit[] {
    const isKnown = (hit: RuleHit): boolean =>
      earlier.some(({ rule, span }) => rule === hit.rule && overlaps(span, hit.span));
    const hits = found.filter((hit) => hit.decoded !== undefined && atLeast(hit.severity, 'medium') && !isKnown(hit));
    const inner = [...hits];
    for (const rule of this.rules) {
      const hit = rule.checkDecoded?.(reading, inner);
      if (hit) hits.push({ ...hit, rule: rule.id, decoded: hit.decoded ?? clip(reading.text, LONGEST_DECODED) });
    }
    return hits;
  }
}

/** Three words without a cue cannot give an order. */
function isBare({ isCued, words }: Sentence): boolean {
  return !isCued && words.length <= 3;
}

function addHits(hits: RuleHit[], { id }: DefinitionRule, found: readonly Hit[] | undefined): void {
  if (found) for (const hit of found) hits.push({ ...hit, rule: id });
}
