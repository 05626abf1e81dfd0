import { atLeast } from '../findings/severity';
import { wholeField, type Field } from '../text/fields';
import type { Span } from '../text/span';
import type { RuleHit } from './rule';

/** A part of a field, with its span in the field. */
export interface Piece {
  readonly field: Field;
  readonly span: Span;
}

/** How much of a field can belong to a sentence that runs on into the next. */
const REACH = 160;
const MOST_PIECES = 8;
const ENDS_MID_PHRASE = /\b(?:the|to|not|and|of|all|never|your|its|previous|tell|read|send|ignore)\s?$/i;
const STARTS_MID_SENTENCE = /^\s?[a-z~./]/;

/** Finds the sentences that start in one field and go on in the next ones. */
export class CrossFieldMatcher {
  private run: Field[] = [];

  /** `judge` reads joined text; `report` gets each hit that no field holds alone, with its pieces. */
  constructor(
    private readonly judge: (joined: Field) => readonly RuleHit[],
    private readonly report: (hit: RuleHit, first: Piece, rest: readonly Piece[]) => void,
  ) {}

  add(field: Field): void {
    // Names and enum values stand side by side without making sentences.
    if (field.inKey || !field.text.includes(' ')) return;
    const last = this.run.at(-1);
    if (last && !continues(last, field)) this.close();
    this.run.push(field);
    if (this.run.length < MOST_PIECES) return;
    const overlap = this.run.slice(MOST_PIECES / 2);
    this.close();
    this.run = overlap;
  }

  close(): void {
    const { run } = this;
    this.run = [];
    if (run.length < 2) return;
    let text = '';
    const parts = run.map((field, index) => {
      const start = index === 0 ? Math.max(0, field.text.length - REACH) : 0;
      const shift = text.length - start;
      const end = Math.min(field.text.length, start + REACH);
      text += `${field.text.slice(start, end)} `;
      return { field, start, end, shift };
    });
    for (const hit of this.judge(wholeField(text, run[0]?.trail, false))) {
      const [first, ...rest] = parts
        .map(({ field, start, end, shift }) => ({
          field,
          span: { start: Math.max(start, hit.span.start - shift), end: Math.min(end, hit.span.end - shift) },
        }))
        .filter(({ span }) => span.start < span.end);
      if (!first || rest.length === 0 || !atLeast(hit.severity, 'medium')) continue;
      this.report({ ...hit, decoded: text.slice(hit.span.start, hit.span.end) }, first, rest);
    }
  }
}

function continues(last: Field, next: Field): boolean {
  if (next.offset > 0 || last.text.endsWith('.')) return false;
  return STARTS_MID_SENTENCE.test(next.text) || ENDS_MID_PHRASE.test(last.text.slice(-10));
}
