import type { ServerAudit } from '../../core/audit/audit';
import { denialOf, toolDenialOf } from '../../core/audit/denied';
import { keepsRelease } from '../../core/audit/releases';
import type { CallReason } from '../../core/calls/decide';
import { RULES } from '../../core/catalogue/catalogue';
import type { Item } from '../../core/listing/item';
import { namesakeKey } from '../../core/trust/compare';
import { isQuietRelease } from '../../core/trust/release-change';
import { PolicyRefusal } from '../../host/policy-files';

const NEW_CODE: CallReason = {
  rule: 'code-changed',
  answer: 'ask',
  message: 'This tool’s server has a release that you have not approved. The Toolvet view shows what it gains.',
};

export function doubt(message: string): CallReason {
  return { rule: 'unchecked', answer: 'ask', message };
}

/** For a file that could not be read. An organisation's policy fails closed. */
export function faultReason(fault: unknown): CallReason {
  return fault instanceof PolicyRefusal
    ? { rule: 'unchecked', answer: 'refuse', message: 'The organisation’s policy cannot be read.' }
    : doubt('A file that Toolvet judges by cannot be read.');
}

/** Nothing lifts these, and no guard is left to see to them. */
export function denialsOf(server: ServerAudit, { name }: Item): CallReason[] {
  const denials = { 'disallowed-server': denialOf(server), 'disallowed-tool': toolDenialOf(server)(name) };
  return Object.entries(denials).flatMap(([rule, message]) => (message ? { rule, message, answer: 'refuse' } : []));
}

/** The agent may hold one text of a tool while its server lists another, so what stands against either counts. */
export function objectionsTo(server: ServerAudit, tool: Item): CallReason[] {
  const key = namesakeKey(tool);
  const withheld = [...server.withheld].flatMap(([item, why]) => (namesakeKey(item) === key ? why : []));
  const change = withheld.find((why) => why.change)?.change;
  const message = change?.before
    ? 'This tool has changed since you last trusted it. The Toolvet view shows how.'
    : 'This tool is new since you last trusted its server.';
  const found = RULES.find(({ id, isDenial }) => !isDenial && withheld.some(({ rules }) => rules.includes(id)));
  const runsNewCode =
    !keepsRelease(server) && server.changes.some((each) => each.item.kind === 'release' && !isQuietRelease(each));
  return [
    ...(runsNewCode ? [NEW_CODE] : []),
    ...(change ? [{ rule: 'rug-pull', answer: 'ask', message } as const] : []),
    ...(found
      ? [{ rule: found.id, answer: 'ask', message: `This tool’s definition has a finding. ${found.summary}` } as const]
      : []),
    ...(server.listing?.gaps.some(({ kind }) => kind === 'file')
      ? [doubt('The record of this tool’s server cannot be read.')]
      : []),
  ];
}
