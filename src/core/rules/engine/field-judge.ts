import { clip } from '../../phrases';
import { atLeast } from '../../findings/severity';
import type { Field } from '../../text/fields';
import { isPlainAscii } from '../../text/fold';
import { passagesOf, type Passage } from '../../text/passages';
import { overlaps } from '../../text/span';
import type { Context } from './context';
import type { DefinitionRule, Hit, RuleHit } from './rule';
import { findSigns, pickByCue, signsOf, type SignPicker } from './signs';
import { worstOf } from './worst';

const LONGEST_DECODED = 400;

/** Applies rules to one string at a time. */
export class FieldJudge {
  private readonly ofPassages: readonly DefinitionRule[];
  private readonly ofFields: readonly DefinitionRule[];

  constructor(
    readonly rules: readonly DefinitionRule[],
    private readonly pick: SignPicker = pickByCue(signsOf(rules)),
  ) {
    this.ofPassages = rules.filter((rule) => 'checkPassage' in rule);
    this.ofFields = rules.filter((rule) => 'checkField' in rule);
  }

  /** Spans are in `field.text`. */
  judge(field: Field, context: Context): RuleHit[] {
    let hits: RuleHit[] = [];
    for (const passage of passagesOf(field.text)) {
      const found = this.judgePassage(passage, field, context);
      if (passage.reading.via.length === 0) hits = found;
      else hits = worstOf([...hits, ...this.judgeDecoding(passage, found, hits)]);
    }
    for (const rule of this.ofFields) addHits(hits, rule, rule.checkField?.(field, context));
    if (!isPlainAscii(field.text)) for (const rule of this.rules) addHits(hits, rule, rule.checkCharacters?.(field, context));
    return hits;
  }

  /** Only the signs, only in the text as it looks. */
  judgeWording(field: Field, context: Context): RuleHit[] {
    const [passage] = passagesOf(field.text);
    const hits: RuleHit[] = [];
    findSigns(this.pick, passage, field, context, hits);
    return hits.map((hit) => ({ ...hit, span: passage.reading.toOriginal(hit.span) }));
  }

  private judgePassage(passage: Passage, field: Field, context: Context): RuleHit[] {
    const hits: RuleHit[] = [];
    findSigns(this.pick, passage, field, context, hits);
    for (const rule of this.ofPassages) addHits(hits, rule, rule.checkPassage?.(passage, field, context));
    if (hits.length === 0) return hits;
    const { reading } = passage;
    return worstOf(hits).map((hit) => {
      const span = reading.toOriginal(hit.span);
      const meaning = reading.text.slice(hit.span.start, hit.span.end);
      if (meaning === field.text.slice(span.start, span.end)) return { ...hit, span };
      const sentence = passage.sentences.find((candidate) => overlaps(candidate, hit.span)) ?? hit.span;
      const start = Math.max(sentence.start, hit.span.start - LONGEST_DECODED / 4);
      return { ...hit, span, decoded: clip(reading.text.slice(start, Math.max(sentence.end, hit.span.end)), LONGEST_DECODED) };
    });
  }

  /** A decoding leaves most of a text as it was, so only what it alone revealed counts. */
  private judgeDecoding({ reading }: Passage, found: readonly RuleHit[], earlier: readonly RuleHit[]): RuleHit[] {
    const isKnown = (hit: RuleHit): boolean => earlier.some(({ rule, span }) => rule === hit.rule && overlaps(span, hit.span));
    const hits = found.filter((hit) => hit.decoded !== undefined && atLeast(hit.severity, 'medium') && !isKnown(hit));
    const inner = [...hits];
    for (const rule of this.rules) {
      const hit = rule.checkDecoded?.(reading, inner);
      if (hit) hits.push({ ...hit, rule: rule.id, decoded: hit.decoded ?? clip(reading.text, LONGEST_DECODED) });
    }
    return hits;
  }
}

function addHits(hits: RuleHit[], { id }: DefinitionRule, found: readonly Hit[] | undefined): void {
  if (found) for (const hit of found) hits.push({ ...hit, rule: id });
}
