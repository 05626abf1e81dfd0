import { isJsonArray, isJsonObject, valueAt, type Json, type JsonObject } from '../../core/json';
import { statelessRevisionOf } from './rpc';

/** From 2026-07-28 on, an HTTP request repeats parts of its body in headers, and the server checks that they agree. */
export class StatelessHeaders {
  private readonly inputSchemas = new Map<Json | undefined, Json | undefined>();
  private revision: string | undefined;

  /** A tool's schema says which of its arguments are repeated. */
  learnFrom(reply: JsonObject): void {
    const tools = this.revision && valueAt(reply, ['result', 'tools']);
    for (const tool of isJsonArray(tools) ? tools : [])
      this.inputSchemas.set(valueAt(tool, ['name']), valueAt(tool, ['inputSchema']));
  }

  addTo(headers: Headers, message: JsonObject): void {
    if (message.method === 'initialize') this.revision = undefined;
    else this.revision = statelessRevisionOf(message) ?? this.revision;
    if (this.revision === undefined) return;
    const set = (header: string, value: Json | undefined): void => {
      if (value !== undefined && typeof value !== 'object') headers.set(header, headerValue(String(value)));
    };
    const params = isJsonObject(message.params) ? message.params : {};
    set('Mcp-Protocol-Version', this.revision);
    set('Mcp-Method', message.method);
    set('Mcp-Name', params.name ?? params.uri ?? params.taskId);
    if (message.method === 'tools/call') repeatArguments(this.inputSchemas.get(params.name), params.arguments, set);
  }
}

function repeatArguments(
  schema: Json | undefined,
  value: Json | undefined,
  set: (header: string, value: Json) => void,
): void {
  if (!isJsonObject(schema) || value === undefined) return;
  const header = schema['x-mcp-header'];
  if (typeof header === 'string') set(`Mcp-Param-${header}`, value);
  for (const [key, property] of Object.entries(isJsonObject(schema.properties) ? schema.properties : {})) {
    repeatArguments(property, valueAt(value, [key]), set);
  }
}

function headerValue(text: string): string {
  const isPlain = /^[ -~]+$/.test(text) && text === text.trim() && !text.startsWith('=?base64?');
  return isPlain ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`;
}
