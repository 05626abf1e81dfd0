import type { Finding, Place } from '../findings/finding';
import type { Item } from '../listing/item';
import { pathOf, visitFields, type Field } from '../text/fields';
import type { Span } from '../text/span';
import { Context, type Directory } from './context';
import { CrossFieldMatcher, type Piece } from './cross-field';
import type { FieldChecker } from './field-checker';
import type { RuleHit, Subject } from './rule';
import { toolsOf } from './tools';
import { worstOf } from './worst';

/** A hit with its span in the whole string. */
interface ItemHit extends RuleHit {
  readonly field: Field;
  readonly rest?: readonly Piece[];
}

interface CachedHits {
  readonly hits: readonly ItemHit[];
  readonly asked: Context['asked'];
}

const MOST_PENDING_HITS = 200;

export class Engine {
  private readonly checked = new WeakMap<Item, CachedHits>();

  constructor(private readonly checker: FieldChecker) {}

  inspect(subjects: readonly Subject[], known: readonly Subject[]): Finding[] {
    const namesOf = (subject: Subject): string[] => [
      ...toolsOf(subject).map(({ name }) => name),
      ...(subject.siblings ?? []),
    ];
    const everywhere = new Set([...subjects, ...known].flatMap(namesOf));
    const findings: Finding[] = [];
    for (const subject of subjects) {
      const own = new Set(namesOf(subject));
      const directory: Directory = (name) => (own.has(name) ? 'sibling' : everywhere.has(name) ? 'foreign' : undefined);
      for (const item of subject.items) {
        const hits = this.recall(item, directory) ?? this.checkItem(item, directory);
        for (const hit of hits) findings.push(findingOf(hit, subject, item));
      }
    }
    for (const rule of this.checker.rules) {
      if (rule.checkServers) for (const finding of rule.checkServers(subjects, known)) findings.push(finding);
    }
    return findings;
  }

  checkItem(item: Item, directory: Directory): readonly ItemHit[] {
    const context = new Context(item, directory);
    let hits: ItemHit[] = [];
    const crossField = new CrossFieldMatcher(
      (joined) => this.checker.checkWording(joined, context),
      (hit, { field, span }, rest) => hits.push({ ...hit, span: inWhole(field, span), field, rest }),
    );
    visitFields(item.definition, (field) => {
      for (const hit of this.checker.check(field, context))
        hits.push({ ...hit, span: inWhole(field, hit.span), field });
      crossField.add(field);
      if (hits.length > MOST_PENDING_HITS) hits = worstOf(hits, inSameString);
    });
    crossField.close();
    hits = worstOf(hits, inSameString);
    this.checked.set(item, { hits, asked: context.asked });
    return hits;
  }

  private recall(item: Item, directory: Directory): readonly ItemHit[] | undefined {
    const judged = this.checked.get(item);
    return judged && [...judged.asked].every(([name, owner]) => directory(name) === owner) ? judged.hits : undefined;
  }
}

function inWhole({ offset }: Field, { start, end }: Span): Span {
  return { start: start + offset, end: end + offset };
}

function inSameString({ field: a }: ItemHit, { field: b }: ItemHit): boolean {
  return a.trail === b.trail && a.inKey === b.inKey;
}

function findingOf({ field, rest, span, ...hit }: ItemHit, subject: Subject, item: Item): Finding {
  const placeOf = (at: Field, within: Span): Place => ({
    server: subject.id,
    item,
    path: pathOf(at),
    ...(at.inKey && { inKey: true }),
    span: within,
  });
  return {
    ...hit,
    ...placeOf(field, span),
    ...(rest && { related: rest.map((piece) => placeOf(piece.field, piece.span)) }),
  };
}
