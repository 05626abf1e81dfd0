import { CALL_RULES } from '../calls/judge';
import { CONFIG_RULES } from '../config/rules';
import type { RuleId, RuleInfo } from '../findings/rule';
import { DEFINITION_RULES } from '../rules';
import { TRUST_RULES } from './trust-rules';

export const RULES: readonly RuleInfo[] = [...DEFINITION_RULES, ...TRUST_RULES, ...CONFIG_RULES, ...CALL_RULES];

export function ruleInfo(id: RuleId): RuleInfo {
  const rule = RULES.find((candidate) => candidate.id === id);
  if (!rule) throw new Error(`The rule ${id} is missing from the catalogue.`);
  return rule;
}
