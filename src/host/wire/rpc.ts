import { isJsonObject, valueAt, type Json, type JsonObject } from '../../core/json';

export type RequestId = string | number;

export const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;
export const METHOD_NOT_FOUND = -32601;
export const INVALID_PARAMS = -32602;
export const INTERNAL_ERROR = -32603;

/** The 2026-07-28 revision has no handshake: each request carries these keys in its `_meta`. */
export const META = {
  protocolVersion: 'io.modelcontextprotocol/protocolVersion',
  clientCapabilities: 'io.modelcontextprotocol/clientCapabilities',
  clientInfo: 'io.modelcontextprotocol/clientInfo',
  serverInfo: 'io.modelcontextprotocol/serverInfo',
  subscriptionId: 'io.modelcontextprotocol/subscriptionId',
} as const;

/** The error that a server answered with. */
export class RpcError extends Error {
  readonly code: Json | undefined;

  constructor(readonly error: Json) {
    const { code, message } = isJsonObject(error) ? error : { code: undefined, message: error };
    super(
      `The server answered with error ${JSON.stringify(code) ?? '(no code)'}: ${JSON.stringify(message) ?? '(no message)'}.`,
    );
    this.code = code;
  }
}

export function isRequestId(id: unknown): id is RequestId {
  return typeof id === 'string' || typeof id === 'number';
}

/** The revision that a request names, from 2026-07-28 on. */
export function statelessRevisionOf(request: JsonObject): string | undefined {
  const revision = valueAt(request, ['params', '_meta', META.protocolVersion]);
  return typeof revision === 'string' ? revision : undefined;
}

export function isSubscription({ method }: JsonObject): boolean {
  return method === 'subscriptions/listen';
}

/** `tools`, `prompts` or `resources`, if `method` announces a change to them. */
export function changedListOf(method: string): string | undefined {
  return /^notifications\/(tools|prompts|resources)\/list_changed$/.exec(method)?.[1];
}

export function errorReply(id: RequestId | null, code: number, message: string): JsonObject {
  return { jsonrpc: '2.0', id, error: { code, message } };
}
