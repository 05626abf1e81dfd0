import type { Finding, ServerId } from '../findings/finding';
import type { RuleInfo } from '../findings/rule';
import { worstFirst } from '../findings/severity';
import type { Json } from '../json';
import type { Item } from '../listing/item';
import { pathOf } from '../text/fields';
import { argumentsOf } from './arguments';
import { injectedResult } from './injected-result';
import { outOfScope } from './out-of-scope';
import { pathTraversal } from './path-traversal';
import type { CallHit, CallRule, Surroundings } from './rule';
import { secretEgress } from './secret-egress';
import { sensitiveRead } from './sensitive-read';

export const ARGUMENT_RULES: readonly CallRule[] = [sensitiveRead, secretEgress, pathTraversal, outOfScope];
export const CALL_RULES: readonly RuleInfo[] = [...ARGUMENT_RULES, injectedResult];

/** The worst finding of each rule in a call's arguments. */
export function judgeCall(server: ServerId, tool: string, input: Json, surroundings: Surroundings): Finding[] {
  const item: Item = { kind: 'call', name: tool, definition: input };
  const hits = new Map<CallRule, CallHit | undefined>();
  for (const args of argumentsOf(input)) {
    for (const rule of ARGUMENT_RULES)
      hits.set(rule, [hits.get(rule) ?? [], rule.check(args, surroundings)].flat().sort(worstFirst)[0]);
  }
  return ARGUMENT_RULES.flatMap((rule) => {
    const worst = hits.get(rule);
    return worst ? { server, item, rule: rule.id, ...detailsOf(worst) } : [];
  });
}

function detailsOf({ field, reading, span, severity, message }: CallHit): Omit<Finding, 'server' | 'item' | 'rule'> {
  const { start, end } = (span && (reading?.toOriginal(span) ?? span)) ?? { start: 0, end: field.text.length };
  const decoded = span && reading?.via.length ? reading.text.slice(span.start, span.end) : undefined;
  return {
    path: pathOf(field),
    inKey: field.inKey,
    span: { start: field.offset + start, end: field.offset + end },
    severity,
    message,
    decoded,
  };
}
