import type { JsonObject } from '../../core/json';
import type { ListedKind } from '../../core/listing/item';
import { modelName } from '../../core/report/for-model';
import { refusalKey, refusalsWith } from '../../core/trust/refusals';
import { now } from '../../host/trust/actions';
import { errorReply, INVALID_PARAMS, statelessRevisionOf, type RequestId } from '../../host/wire/rpc';
import type { ScreenContext } from './context';
import { storedName, type RefusalReason } from './reasons';

export const HOW_TO_REVIEW =
  'Only the user can review this: in the Toolvet view of VS Code, or with "toolvet review" in a terminal.';

/** Tells the log, the editor and `toolvet review`. `what` reads before the name, as in "the tool x". */
export function recordRefusal(
  { options, output, config }: ScreenContext,
  what: string,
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
  kind: ListedKind,
  name: string,
  reasons: readonly RefusalReason[],
): JsonObject {
  const id = request.id as RequestId;
  const why = reasons.map(({ text, rules }) => `${text} [${rules.join(', ')}]`).join(' ');
  const text = `Toolvet refused this use of the ${kind} "${modelName(name)}", and the server did not receive it. ${why} ${HOW_TO_REVIEW}`;
  if (kind !== 'tool') return errorReply(id, INVALID_PARAMS, text);
  const result = { content: [{ type: 'text', text }], isError: true };
  return { jsonrpc: '2.0', id, result: statelessRevisionOf(request) ? { ...result, resultType: 'complete' } : result };
}
