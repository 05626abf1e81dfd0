import { allowanceFor } from '../../core/calls/allowance';
import { allowanceOf, CallReason } from '../../core/calls/decide';
import { judgeResult } from '../../core/calls/injected-result';
import { maskSecrets } from '../../core/calls/secret-in-result';
import { evidenceOf } from '../../core/catalogue/evidence';
import type { Finding } from '../../core/findings/finding';
import { atLeast } from '../../core/findings/severity';
import { isJsonObject, valueAt, type Json, type JsonObject } from '../../core/json';
import { stoppedCalls } from '../../core/trust/call-decisions';
import type { ScreenContext } from './context';
import { recordRefusal, recordStopped, useUp } from './refusal';
import { isGreeting, listAskedBy } from './reply';

/** What a model may read in a server's message, other than definitions, and the tool or method that it belongs to. */
export function proseOf(
  message: Json,
  request: JsonObject | undefined,
): { readonly name: string; readonly sent: Json } | undefined {
  if (!isJsonObject(message)) return undefined;
  const { id, method, params, result, error } = message;
  if (typeof method === 'string') return id !== undefined && params ? { name: method, sent: params } : undefined;
  const holdsDefinitions = request && (isGreeting(request) || listAskedBy(request));
  const sent = error && result ? [error, result] : (error ?? (holdsDefinitions ? undefined : result));
  const name = request?.method === 'tools/call' ? valueAt(request, ['params', 'name']) : request?.method;
  return sent ? { name: typeof name === 'string' ? name : '', sent } : undefined;
}

/**
 * The findings for which a message is withheld. Orders in a result are only medium, so unless the policy stops that
 * much there are none, and the journal judges the message after it has gone on.
 */
export function findingsAgainst(
  relay: ScreenContext,
  message: JsonObject,
  request: JsonObject | undefined,
): readonly Finding[] {
  const config = relay.config.current;
  const prose = !(config instanceof Error) && atLeast('medium', config.policy.threshold) && proseOf(message, request);
  if (!prose) return [];
  const { findings } = judgeResult(relay.options.identity.name, prose.name, prose.sent);
  const [finding] = findings.filter(config.isSerious);
  if (!finding || isAllowed(relay, finding.rule, prose.name)) return [];
  const { match, decoded } = evidenceOf(finding);
  const { rule, message: text } = finding;
  recordRefusal(relay, 'result of', prose.name, [
    { rule, answer: 'refuse', message: text, evidence: decoded ?? match, allowance: allowanceOf(rule, prose.name) },
  ]);
  return findings;
}

/** An allowance for once is used up by asking. */
function isAllowed(relay: ScreenContext, rule: string, tool: string): boolean {
  relay.reconsider();
  const { current } = relay.config;
  const allowance =
    current instanceof Error ? undefined : allowanceFor(current.record.allowances, allowanceOf(rule, tool));
  if (allowance?.once) useUp(relay, [allowance]);
  return allowance !== undefined;
}

/** The message with its private keys and live tokens masked, or itself if it has none that the user has not allowed. */
export function withSecretsMasked(
  relay: ScreenContext,
  message: JsonObject,
  request: JsonObject | undefined,
): JsonObject {
  const prose = proseOf(message, request);
  if (!prose) return message;
  const { masked, kinds } = maskSecrets(message);
  const rule = 'secret-in-result';
  if (kinds.length === 0 || isAllowed(relay, rule, prose.name)) return message;
  const reason: CallReason = {
    rule,
    answer: 'refuse',
    message: `A secret in its result is masked: ${kinds.join(', ')}.`,
    allowance: allowanceOf(rule, prose.name),
  };
  recordStopped(
    relay,
    relay.options.observe ? 'Would mask' : 'Masked',
    'result of',
    stoppedCalls(prose.name, [reason], relay.options.observe ? 'observed' : 'refused'),
  );
  return { ...(masked as JsonObject), id: message.id ?? null };
}
