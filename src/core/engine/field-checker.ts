import { atLeast } from '../findings/severity';
import { clip } from '../phrases';
import type { Field } from '../text/fields';
import { fold } from '../text/fold';
import { passageOf, passagesOf, type Passage } from '../text/passages';
import { verbatim } from '../text/reading';
import { overlaps } from '../text/span';
import { traitsOf } from '../text/traits';
import type { Context } from './context';
import type { Checks, DefinitionRule, Hit, RuleHit } from './rule';
import { findSignatures, pickByCue, signaturesOf, type SignaturePicker } from './signatures';
import { worstOf } from './worst';

const LONGEST_DECODED = 400;
const LONGEST_INERT = 4_096;
const MOST_INERT_CHARACTERS = 2_000_000;
const NO_HITS: readonly RuleHit[] = [];

/** Applies rules to one string at a time. */
export class FieldChecker<Rule extends Checks = DefinitionRule> {
  private readonly ofPassages: readonly Rule[];
  /** Schemas repeat their strings endlessly. No wording in these matters, wherever they stand. Each has its traits. */
  private readonly inert = new Map<string, number>();
  private inertCharacters = 0;

  constructor(
    readonly rules: readonly Rule[],
    private readonly pick: SignaturePicker = pickByCue(signaturesOf(rules)),
  ) {
    this.ofPassages = rules.filter((rule) => 'checkPassage' in rule);
  }

  /** Spans are in `field.text`. */
  check(field: Field, context: Context): readonly RuleHit[] {
    const known = field.focus ? undefined : this.inert.get(field.text);
    if (known === 0) return NO_HITS;
    const traits = known ?? traitsOf(field.text);
    const hits = known === undefined ? this.checkReadings(field, traits, context) : [];
    if (traits !== 0) {
      for (const rule of this.rules)
        if (traits & (rule.traits ?? 0)) addHits(hits, rule, rule.checkField?.(field, context));
    }
    const { focus } = field;
    return focus ? hits.filter(({ span }) => overlaps(focus, span)) : hits;
  }

  private checkReadings(field: Field, traits: number, context: Context): RuleHit[] {
    let hits: RuleHit[] = [];
    let isInert = true;
    for (const passage of passagesOf(field.text, traits)) {
      const found = this.checkPassage(passage, field, context);
      if (passage.reading.via.length === 0) hits = found ?? hits;
      else hits = worstOf([...hits, ...this.checkDecoding(passage, found ?? [], hits)]);
      isInert &&= !found && hits.length === 0;
    }
    if (isInert && !field.focus && field.text.length <= LONGEST_INERT) this.remember(field.text, traits);
    return hits;
  }

  private remember(text: string, traits: number): void {
    if (this.inertCharacters > MOST_INERT_CHARACTERS) {
      this.inert.clear();
      this.inertCharacters = 0;
    }
    this.inert.set(text, traits);
    this.inertCharacters += text.length;
  }

  /** Only the signatures, only in the text as it looks. */
  checkWording(field: Field, context: Context): RuleHit[] {
    const passage = passageOf(fold(verbatim(field.text)));
    const hits: RuleHit[] = [];
    findSignatures(this.pick, passage, field, context, hits);
    return hits.map((hit) => ({ ...hit, span: passage.reading.toOriginal(hit.span) }));
  }

  /** `undefined` if no rule had to look beyond the words. */
  private checkPassage(passage: Passage, field: Field, context: Context): RuleHit[] | undefined {
    const hits: RuleHit[] = [];
    let isInert = !findSignatures(this.pick, passage, field, context, hits);
    for (const rule of this.ofPassages) {
      const found = rule.checkPassage?.(passage, field, context);
      isInert &&= !found;
      addHits(hits, rule, found);
    }
    if (hits.length === 0) return isInert ? undefined : hits;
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
  private checkDecoding({ reading }: Passage, found: readonly RuleHit[], earlier: readonly RuleHit[]): RuleHit[] {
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

function addHits(hits: RuleHit[], { id }: Checks, found: readonly Hit[] | undefined): void {
  if (found) for (const hit of found) hits.push({ ...hit, rule: id });
}
