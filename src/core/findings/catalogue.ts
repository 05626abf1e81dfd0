import { CALL_RULES } from '../calls/judge';
import { CONFIG_RULES } from '../config/rules';
import { PIN_RULES } from '../pins/rules';
import { DEFINITION_RULES } from '../rules';
import type { RuleId, RuleInfo } from './rule';

export const RULES: readonly RuleInfo[] = [...DEFINITION_RULES, ...PIN_RULES, ...CONFIG_RULES, ...CALL_RULES];

export function ruleInfo(id: RuleId): RuleInfo {
  const rule = RULES.find((candidate) => candidate.id === id);
  if (!rule) throw new Error(`The rule ${id} is missing from the catalogue.`);
  return rule;
}
