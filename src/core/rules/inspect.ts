import type { Finding } from '../findings/finding';
import type { Item } from '../listing/item';
import { finish, type Steps } from '../steps';
import { fieldsOf, pathOf } from '../text/fields';
import { passagesOf } from '../text/passages';
import { Context, type Directory } from './engine/context';
import type { Subject } from './engine/rule';
import { findSigns, pickByCue, signsOf, type RuleHit } from './engine/signs';
import { DEFINITION_RULES } from './index';

export type { Subject };
export type TextFinding = RuleHit;

const pick = pickByCue(signsOf(DEFINITION_RULES));

function* inspectItem(item: Item, directory: Directory): Steps<(RuleHit & Pick<Finding, 'path' | 'inKey'>)[]> {
  const context = new Context(item, directory);
  const found = [];
  for (const field of fieldsOf(item.definition)) {
    for (const passage of passagesOf(field.text)) {
      const hits = findSigns(pick, passage, field, context);
      for (const rule of DEFINITION_RULES) {
        for (const hit of rule.checkPassage?.(passage, field, context) ?? []) hits.push({ ...hit, rule: rule.id });
      }
      for (const hit of hits) {
        const { start, end } = passage.reading.toOriginal(hit.span);
        found.push({ ...hit, path: pathOf(field), inKey: field.inKey, span: { start: start + field.offset, end: end + field.offset } });
      }
    }
    yield;
  }
  return found;
}

/** Judges `subjects` together. `known` are only their neighbours, for checks of names and shadowing. */
export function* inspect(subjects: readonly Subject[], known: readonly Subject[] = []): Steps<Finding[]> {
  const namesOf = ({ items }: Subject): string[] => items.filter(({ kind }) => kind === 'tool').map(({ name }) => name);
  const everywhere = new Set([...subjects, ...known].flatMap(namesOf));
  const findings: Finding[] = [];
  for (const subject of subjects) {
    const own = new Set(namesOf(subject));
    const directory: Directory = (name) => (own.has(name) ? 'sibling' : everywhere.has(name) ? 'foreign' : undefined);
    for (const item of subject.items) {
      for (const hit of yield* inspectItem(item, directory)) findings.push({ ...hit, server: subject.id, item });
    }
  }
  return findings;
}

/** Judges free text, such as a tool's result. */
export function inspectText(text: string): TextFinding[] {
  return finish(inspectItem({ kind: 'call', name: '', definition: text }, () => undefined));
}
