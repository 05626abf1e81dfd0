import { judgeResult } from '../../core/calls/injected-result';
import type { Finding } from '../../core/findings/finding';
import { atLeast } from '../../core/findings/severity';
import { isJsonObject, valueAt, type Json, type JsonObject } from '../../core/json';
import type { ScreenContext } from './context';
import { reasonsIn } from './reasons';
import { recordRefusal } from './refusal';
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
  const reasons = reasonsIn(findings, config, relay.options.secrets);
  if (reasons.length === 0) return [];
  recordRefusal(relay, 'result of', prose.name, reasons);
  return findings;
}
