import { isJsonArray, isJsonObject, valueAt, type Json, type JsonObject } from '../../core/json';
import { argumentHeadersOf, type ArgumentHeader } from './argument-headers';
import { statelessRevisionOf } from './rpc';

/** An HTTP request names its revision. From 2026-07-28 on it also repeats parts of its body, and the server compares. */
export class ProtocolHeaders {
  private readonly argumentHeaders = new Map<Json | undefined, readonly ArgumentHeader[]>();
  private negotiated: Json | undefined;
  /** Notifications do not name it themselves. */
  private statelessRevision: string | undefined;

  learnFrom(request: JsonObject, reply: Json): void {
    if (request.method === 'initialize') this.negotiated = valueAt(reply, ['result', 'protocolVersion']);
    const tools =
      request.method === 'tools/list' && statelessRevisionOf(request) && valueAt(reply, ['result', 'tools']);
    for (const tool of isJsonArray(tools) ? tools : [])
      this.argumentHeaders.set(valueAt(tool, ['name']), argumentHeadersOf(tool) ?? []);
  }

  for(message: JsonObject): Record<string, string> {
    if (message.method === 'initialize') this.negotiated = undefined;
    const inherited = message.method === 'initialize' || this.negotiated ? undefined : this.statelessRevision;
    this.statelessRevision = statelessRevisionOf(message) ?? inherited;
    const values: [string, Json | undefined][] = [['mcp-protocol-version', this.statelessRevision ?? this.negotiated]];
    if (this.statelessRevision !== undefined) {
      const params = isJsonObject(message.params) ? message.params : {};
      values.push(['mcp-method', message.method], ['mcp-name', params.name ?? params.uri ?? params.taskId]);
      for (const { name, path } of (message.method === 'tools/call' && this.argumentHeaders.get(params.name)) || [])
        values.push([`mcp-param-${name}`, valueAt(params, ['arguments', ...path])]);
    }
    return Object.fromEntries(
      values.flatMap(([name, value]) =>
        value === undefined || typeof value === 'object' ? [] : [[name, headerValue(String(value))]],
      ),
    );
  }
}

function headerValue(text: string): string {
  const isPlain = /^[ -~]+$/.test(text) && text === text.trim() && !text.startsWith('=?base64?');
  return isPlain ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`;
}
