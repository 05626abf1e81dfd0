import { groupBy } from '../collections';
import type { Finding, ServerId } from '../findings/finding';
import type { RuleInfo } from '../findings/rule';
import { worstFirst } from '../findings/severity';
import type { Json } from '../json';
import type { Item } from '../listing/item';
import { pathOf } from '../text/fields';
import { callOf, type Call } from './call';
import { injectedResult } from './injected-result';
import { outOfScope } from './out-of-scope';
import { pathTraversal } from './path-traversal';
import { privateEgress } from './private-egress';
import type { CallHit, CallRule } from './rule';
import { secretEgress } from './secret-egress';
import { secretInResult } from './secret-in-result';
import { sensitiveRead } from './sensitive-read';
import { sensitiveWrite } from './sensitive-write';
import type { SessionMemory } from './session/memory';
import type { Surroundings } from './surroundings';
import { toolNamed } from './tool-use';

export const ARGUMENT_RULES: readonly CallRule[] = [
  sensitiveRead,
  secretEgress,
  sensitiveWrite,
  privateEgress,
  secretInResult,
  pathTraversal,
  outOfScope,
];
export const CALL_RULES: readonly RuleInfo[] = [...ARGUMENT_RULES, injectedResult];

export interface Breach {
  readonly rule: CallRule;
  readonly hit: CallHit;
}

/** The worst hit of each rule on each subject, in the order of the rules. */
export function hitsIn(call: Call, surroundings: Surroundings, memory?: SessionMemory): Breach[] {
  const hits: Breach[] = [];
  for (const rule of ARGUMENT_RULES) {
    const all = rule.check(call, surroundings, memory);
    if (all.length === 0) continue;
    const seen = new Set<string>();
    for (const hit of all.sort((a, b) => worstFirst(a, b) || Number(a.isDoubtful ?? 0) - Number(b.isDoubtful ?? 0))) {
      if (!seen.has(hit.subject)) hits.push({ rule, hit });
      seen.add(hit.subject);
    }
  }
  return hits;
}

/** The worst finding of each rule in a call's arguments, for a caller that knows only the tool's name. */
export function judgeCall(server: ServerId, tool: string, input: Json, surroundings: Surroundings): Finding[] {
  const item: Item = { kind: 'call', name: tool, definition: input };
  const hits = hitsIn(callOf(toolNamed(tool), input), surroundings);
  return worstOfEachRule(hits.map((hit) => findingOf(server, item, hit)));
}

export function worstOfEachRule(findings: readonly Finding[]): Finding[] {
  return [...groupBy(findings, ({ rule }) => rule).values()].flatMap((group) => group.sort(worstFirst).slice(0, 1));
}

export function findingOf(server: ServerId, item: Item, { rule, hit }: Breach): Finding {
  return { server, item, rule: rule.id, ...detailsOf(hit) };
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
