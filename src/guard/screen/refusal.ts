import { valueAt, type JsonObject } from '../../core/json';
import type { ListedKind } from '../../core/listing/item';
import { modelName } from '../../core/report/for-model';
import { refusalKey, refusalsWith } from '../../core/trust/refusals';
import { now } from '../../host/trust/actions';
import { errorReply, INVALID_PARAMS, statelessRevisionOf, type RequestId } from '../../host/wire/rpc';
import type { ScreenContext } from './context';
import { storedName, type RefusalReason } from './reasons';

export const HOW_TO_REVIEW =
  'Only the user can review this: in the Toolvet view of VS Code, or with "toolvet review" in a terminal.';

/** It reads before a name, as in "the tool x". */
export type Refused = ListedKind | 'answer to' | 'result of';

/** Tells the log, the editor and `toolvet review`. */
export function recordRefusal(
  { options, output, config }: ScreenContext,
  what: Refused,
  name: string,
  reasons: readonly RefusalReason[],
): void {
  const [time, tool] = [now(), storedName(name)];
  const refusals = reasons.map(({ rules: [rule], text, detail, allowable }) => ({
    rule,
    tool,
    message: detail ?? text,
    allowable,
  }));
  for (const { message, rule } of refusals)
    output.warn(`${options.observe ? 'Would refuse' : 'Refused'} the ${what} ${tool}. ${message} [${rule}]`);
  // A retry is only counted, so its answer need not wait for the disk.
  const known = new Set(config.current instanceof Error ? [] : config.current.record.refusals.map(refusalKey));
  const isNew = refusals.some((refusal) => !known.has(refusalKey(refusal)));
  config.update(
    (record) => ({
      ...record,
      refusals: refusals.reduce((all, each) => refusalsWith(all, each, time), record.refusals),
    }),
    { mustBeSaved: isNew },
  );
}

/** A model reads this, so it holds nothing that the server wrote, and none of the arguments. */
export function refusalOf(
  request: JsonObject,
  what: Refused,
  name: string,
  reasons: readonly RefusalReason[],
): JsonObject {
  const id = request.id as RequestId;
  const why = reasons.map(({ text, rules }) => `${text} [${rules.join(', ')}]`).join(' ');
  const subject = what === 'answer to' ? 'the answer to' : `this use of the ${what}`;
  const text = `Toolvet refused ${subject} "${modelName(name)}", and the server did not receive it. ${why} ${HOW_TO_REVIEW}`;
  // A client that asks for a task takes no other result.
  if (what !== 'tool' || valueAt(request, ['params', 'task'])) return errorReply(id, INVALID_PARAMS, text);
  const result = { content: [{ type: 'text', text }], isError: true };
  return { jsonrpc: '2.0', id, result: statelessRevisionOf(request) ? { ...result, resultType: 'complete' } : result };
}
