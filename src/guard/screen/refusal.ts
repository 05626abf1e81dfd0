import { Allowance } from '../../core/calls/allowance';
import { CallReason } from '../../core/calls/decide';
import { valueAt, type JsonObject } from '../../core/json';
import type { ListedKind } from '../../core/listing/item';
import { modelName } from '../../core/report/for-model';
import { withStopped, stoppedCalls } from '../../core/trust/call-decisions';
import { refusalKey, RefusedCall, revoke } from '../../core/trust/refusals';
import { now } from '../../host/trust/actions';
import { errorReply, INVALID_PARAMS, statelessRevisionOf, type RequestId } from '../../host/wire/rpc';
import type { ScreenContext } from './context';
import { sentenceOf } from './reasons';

export const HOW_TO_REVIEW =
  'Only the user can review this: in the Toolvet view of VS Code, or with "toolvet review" in a terminal.';
const AFTER_FAILURE = 'The server may be out of reach. Try again later, and tell the user if this goes on.';

/** It reads before a name, as in "the tool x". */
export type Refused = ListedKind | 'answer to' | 'result of';

/** Tells the log, the editor and `toolvet review`. `outcome` is for the log, such as "Refused". */
export function recordStopped(
  { output, config }: ScreenContext,
  outcome: string,
  what: Refused,
  calls: readonly RefusedCall[],
): void {
  for (const { tool, message, rule } of calls) output.warn(`${outcome} the ${what} ${tool}. ${message} [${rule}]`);
  // A retry is only counted, so its answer need not wait for the disk.
  const known = new Set(config.current instanceof Error ? [] : config.current.record.refusals.map(refusalKey));
  const time = now();
  config.update((record) => withStopped(record, calls, time), {
    mustBeSaved: calls.some((call) => !known.has(refusalKey(call))),
  });
}

export function recordRefusal(
  relay: ScreenContext,
  what: Refused,
  name: string,
  reasons: readonly CallReason[],
  isObserved = relay.options.observe,
): void {
  recordStopped(
    relay,
    isObserved ? 'Would refuse' : 'Refused',
    what,
    stoppedCalls(name, reasons, isObserved ? 'observed' : 'refused', relay.options.secrets),
  );
}

export function useUp({ config }: ScreenContext, spent: readonly Allowance[]): void {
  if (spent.length > 0) config.update((record) => revoke(record, spent), { mustBeSaved: true });
}

/** A model reads this, so it holds nothing that the server wrote, and none of the arguments. */
export function refusalOf(
  request: JsonObject,
  what: Refused,
  name: string,
  reasons: readonly CallReason[],
): JsonObject {
  const id = request.id as RequestId;
  const why = [...new Set(reasons.map(sentenceOf))].join(' ');
  const subject = what === 'answer to' ? 'the answer to' : `this use of the ${what}`;
  const next = reasons.every(({ rule }) => rule === 'unchecked') ? AFTER_FAILURE : HOW_TO_REVIEW;
  const text = `Toolvet refused ${subject} "${modelName(name)}", and the server did not receive it. ${why} ${next}`;
  // A client that asks for a task takes no other result.
  if (request.method !== 'tools/call' || valueAt(request, ['params', 'task']))
    return errorReply(id, INVALID_PARAMS, text);
  const result = { content: [{ type: 'text', text }], isError: true };
  return { jsonrpc: '2.0', id, result: statelessRevisionOf(request) ? { ...result, resultType: 'complete' } : result };
}
