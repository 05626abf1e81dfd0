import { modelName } from '../../core/encode/model';
import type { JsonObject } from '../../core/json';
import type { ListedKind } from '../../core/listing/item';
import { errorReply, INVALID_PARAMS, statelessRevisionOf, type RequestId } from '../../host/wire/rpc';
import { storedName, type Grounds } from './grounds';
import type { Parts } from '../relay/parts';

const KEPT_REFUSALS = 50;

export const HOW_TO_REVIEW =
  'Only the user can review this: in the Toolvet view of VS Code, or with "toolvet review" in a terminal.';

/** Tells the log, the editor and `toolvet review`. `what` reads before the name, as in "the tool x". */
export function recordRefusal(
  { options, ends, terms }: Parts,
  what: string,
  name: string,
  grounds: readonly Grounds[],
): void {
  const [time, tool] = [new Date().toISOString(), storedName(name)];
  const refusals = grounds.map(({ rules: [rule], text, detail, allowable }) => ({
    time,
    rule,
    tool,
    message: detail ?? text,
    allowable,
  }));
  for (const { message, rule } of refusals)
    ends.warn(`${options.observe ? 'Would refuse' : 'Refused'} the ${what} ${tool}. ${message} [${rule}]`);
  terms.update((record) => ({ ...record, refusals: [...record.refusals, ...refusals].slice(-KEPT_REFUSALS) }));
}

/** A model reads this, so it holds nothing that the server wrote, and none of the arguments. */
export function refusalOf(
  request: JsonObject,
  kind: ListedKind,
  name: string,
  grounds: readonly Grounds[],
): JsonObject {
  const id = request.id as RequestId;
  const why = grounds.map(({ text, rules }) => `${text} [${rules.join(', ')}]`).join(' ');
  const text = `Toolvet refused this use of the ${kind} "${modelName(name)}", and the server did not receive it. ${why} ${HOW_TO_REVIEW}`;
  if (kind !== 'tool') return errorReply(id, INVALID_PARAMS, text);
  const result = { content: [{ type: 'text', text }], isError: true };
  return { jsonrpc: '2.0', id, result: statelessRevisionOf(request) ? { ...result, resultType: 'complete' } : result };
}
