import { Engine } from '../engine/engine';
import { FieldChecker } from '../engine/field-checker';
import type { RuleHit, Subject } from '../engine/rule';
import type { Finding } from '../findings/finding';
import { DEFINITION_RULES } from './index';

export type { Subject };

let shared: Engine | undefined;
const engine = (): Engine => (shared ??= new Engine(new FieldChecker(DEFINITION_RULES)));

/** Judges `subjects` together. `known` are only their neighbours, for checks of names and shadowing. */
export function inspect(subjects: readonly Subject[], known: readonly Subject[] = []): Finding[] {
  return engine().inspect(subjects, known);
}

/** Judges free text, such as a tool's result. */
export function inspectText(text: string): RuleHit[] {
  const hits = engine().checkItem({ kind: 'call', name: '', definition: text }, () => undefined);
  return hits.map(({ rule, severity, span, message, decoded }) => ({
    rule,
    severity,
    span,
    message,
    ...(decoded && { decoded }),
  }));
}
